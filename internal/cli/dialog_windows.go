package cli

import "golang.org/x/sys/windows"

// showIfUnseen puts a message in a dialog when the program was started with nowhere to print it.
func showIfUnseen(message string) {
	if kind, _ := windows.GetFileType(windows.Stderr); kind != windows.FILE_TYPE_UNKNOWN {
		return
	}
	text, _ := windows.UTF16PtrFromString(message)
	title, _ := windows.UTF16PtrFromString(Program())
	_, _ = windows.MessageBox(0, text, title, windows.MB_OK|windows.MB_ICONERROR)
}
