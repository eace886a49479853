package files

import "os"

// OpenPath is [ReadPath] for a file that may be too large to hold at once. The caller closes it.
func OpenPath(name string, limit int64) (*Asset, error) {
	opened, err := os.Open(name)
	if err != nil {
		return nil, readError(name, err)
	}
	return checkOpened(opened, name, limit)
}
