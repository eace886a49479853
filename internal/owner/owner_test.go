package owner_test

import (
	"os/exec"
	"strings"
	"testing"
)

func TestAnInlinedClosureBelongsToWhoeverWroteIt(t *testing.T) {
	const want = "matrix.go library\nowner.go engine\nmain.go game\niter.go library\nmain.go game\nproc.go library\n"
	for _, paths := range []string{"-trimpath=false", "-trimpath"} {
		out, err := exec.CommandContext(t.Context(), "go", "run", paths, "./testdata/game/main.go").CombinedOutput()
		if err != nil || !strings.HasPrefix(string(out), want) {
			t.Errorf("with %s: %v\n%s\nwant\n%s", paths, err, out, want)
		}
	}
}
