//go:build !linux && !windows

package card

func prepare() error { return nil }
