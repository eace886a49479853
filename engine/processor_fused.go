//go:build amd64.v3

package engine

// From this level on the compiler fuses a multiplication with an addition, which rounds once less.
const processor = "amd64 with GOAMD64=v3"
