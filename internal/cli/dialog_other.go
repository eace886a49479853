//go:build !windows

package cli

// showIfUnseen has nothing to do: only Windows starts programs with no standard error.
func showIfUnseen(string) {}
