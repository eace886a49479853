// Package inflight checks, from outside a running program, that it never writes to a buffer that the GPU
// may still be reading: some drivers would wait there.
package inflight
