package memory

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
)

// A Need is the memory that a job takes, in bytes.
type Need struct {
	Resident int64 // the most that is in use at one time, which is what a control group counts
	Mapped   int64 // the same with what Go has freed by then, which ulimit goes on counting
}

// A Shortage is the error for a need that is more than a cap leaves.
type Shortage struct{ need, left, limit int64 }

func (s Shortage) Error() string {
	return fmt.Sprintf("it needs about %d MiB more memory, and this program has %d left of its cap of %d",
		s.need>>20, s.left>>20, s.limit>>20)
}

// Check returns a [Shortage] if the need is more than a cap leaves. The program counts as using at least
// leastUse. The root is that of the file system.
func Check(root fs.FS, need, leastUse Need) error {
	for _, c := range readCaps(root) {
		needed := c.count(need)
		left := max(c.limit-max(c.used, c.count(leastUse)), 0)
		if needed > left {
			return Shortage{need: needed, left: left, limit: c.limit}
		}
	}
	return nil
}

// A ceiling is one of the caps, and how much of it is used.
type ceiling struct {
	limit, used  int64
	countsMapped bool
}

func (c ceiling) count(need Need) int64 {
	if c.countsMapped {
		return need.Mapped
	}
	return need.Resident
}

// readCaps returns those that are set.
func readCaps(root fs.FS) []ceiling {
	const kibibyte = 1 << 10
	status := read(root, "proc/self/status")
	limits := read(root, "proc/self/limits")
	usage := func(label string) int64 { return kibibyte * numberAfter(status, label) }
	all := []ceiling{
		{limit: groupLimit(root), used: usage("VmRSS:")},
		{limit: numberAfter(limits, "Max data size"), used: usage("VmData:"), countsMapped: true},
		{limit: numberAfter(limits, "Max address space"), used: usage("VmSize:"), countsMapped: true},
	}
	return slices.DeleteFunc(all, func(c ceiling) bool { return c.limit == 0 })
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
