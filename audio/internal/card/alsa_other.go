//go:build !linux

package card

func prepare() error { return nil }
