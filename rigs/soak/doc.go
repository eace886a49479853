// Package soak checks that nothing which a process holds grows, and abuses a running game to that end.
// See scripts/soak.
package soak
