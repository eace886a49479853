package headroom_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/takt-engine/takt/scene/internal/headroom"
)

func TestANeedIsHeldAgainstEachCap(t *testing.T) {
	const (
		status = "VmSize:\t  307200 kB\nVmRSS:\t  102400 kB\nVmData:\t  204800 kB\n"
		groups = "4:memory:/a/b\n2:cpu,cpuacct:/\n0::/c/d\n"
		limits = "proc/self/limits"
	)
	for _, c := range []struct{ file, text, want string }{
		{limits, "Max data size  unlimited  unlimited  bytes\nMax stack size  8388608  unlimited  bytes\n", ""},
		{limits, "Max data size  1073741824  unlimited  bytes\n", "900 MiB more memory, and this program has 824 left"},
		{limits, "Max data size  1153433600  unlimited  bytes\n", ""},
		{limits, "Max address space  1153433600  unlimited  bytes\n", "800 left of its cap of 1100"},
		{"sys/fs/cgroup/c/d/memory.max", "max\n", ""},
		{"sys/fs/cgroup/c/d/memory.max", "943718400\n", ""},
		{"sys/fs/cgroup/c/memory.max", "536870912\n", "700 MiB more memory, and this program has 320 left"},
		{"sys/fs/cgroup/memory.max", "536870912\n", "cap of 512"},
		{"sys/fs/cgroup/memory/a/b/memory.limit_in_bytes", "536870912\n", "cap of 512"},
		{"sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n", ""},
	} {
		root := fstest.MapFS{
			"proc/self/status": {Data: []byte(status)},
			"proc/self/cgroup": {Data: []byte(groups)},
			c.file:             {Data: []byte(c.text)},
		}
		err := headroom.Check(root, headroom.Need{Resident: 700 << 20, Mapped: 900 << 20})
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s with %q: got %v, want %q", c.file, c.text, err, c.want)
		}
	}
	if err := headroom.Check(fstest.MapFS{}, headroom.Need{Resident: 1 << 50, Mapped: 1 << 50}); err != nil {
		t.Errorf("with none of Linux's files: %v", err)
	}
}
