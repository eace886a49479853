// Package headroom tells whether a job fits under the caps that Linux has on the process's memory. Go cannot
// recover from running out, so the time to ask is before. On other systems it finds no cap.
package headroom

import (
	"fmt"
	"io/fs"
	"path"
	"strconv"
	"strings"
)

// A Need is the memory that a job takes, in bytes.
type Need struct {
	Resident int64 // the most that is in use at one time, which is what a control group counts
	Mapped   int64 // the same with what Go has freed by then, which ulimit goes on counting
}

// leastUse is about what a program takes once it has a window, which it may have yet to open.
const leastUse = 192 << 20

// Check returns an error if the need is more than a cap leaves. The root is that of the file system.
func Check(root fs.FS, need Need) error {
	status := read(root, "proc/self/status")
	limits := read(root, "proc/self/limits")
	for _, c := range []struct {
		limit, need int64
		usage       string
	}{
		{limit: groupLimit(root), need: need.Resident, usage: "VmRSS:"},
		{limit: numberAfter(limits, "Max data size"), need: need.Mapped, usage: "VmData:"},
		{limit: numberAfter(limits, "Max address space"), need: need.Mapped, usage: "VmSize:"},
	} {
		const kibibyte = 1 << 10
		left := max(c.limit-max(kibibyte*numberAfter(status, c.usage), leastUse), 0)
		if c.limit > 0 && c.need > left {
			return fmt.Errorf("it needs about %d MiB of memory, and this program has %d left of its cap of %d",
				c.need>>20, left>>20, c.limit>>20)
		}
	}
	return nil
}

// groupLimit returns the least of the limits on the process's control group and those around it, or zero.
func groupLimit(root fs.FS) (least int64) {
	for line := range strings.Lines(read(root, "proc/self/cgroup")) {
		_, line, _ = strings.Cut(strings.TrimSpace(line), ":")
		controller, group, _ := strings.Cut(line, ":")
		file, countsMemory := limitFiles[controller]
		for group = path.Join("/", group); countsMemory; group = path.Dir(group) {
			limit := numberAfter(read(root, path.Join("sys/fs/cgroup", controller, group, file)), "")
			if limit > 0 && (least == 0 || limit < least) {
				least = limit
			}
			if group == "/" {
				break
			}
		}
	}
	return least
}

// limitFiles is by controller. The second version of control groups names none.
var limitFiles = map[string]string{"": "memory.max", "memory": "memory.limit_in_bytes"}

func read(root fs.FS, name string) string {
	text, _ := fs.ReadFile(root, name) // a file that is not there sets no cap
	return string(text)
}

// numberAfter returns zero if no number follows the label, as for "unlimited".
func numberAfter(text, label string) int64 {
	_, rest, _ := strings.Cut(text, label)
	for word := range strings.FieldsSeq(rest) {
		number, _ := strconv.ParseInt(word, 10, 64)
		return number
	}
	return 0
}
