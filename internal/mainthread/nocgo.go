//go:build !cgo

package mainthread

// Without cgo the build must fail, and this makes its first message say why.
import _ "Takt-needs-a-C-compiler/install-gcc-clang-or-MinGW/and-set-CGO_ENABLED-to-1"
