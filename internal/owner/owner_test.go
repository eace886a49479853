package owner_test

import (
	"os/exec"
	"path"
	"runtime"
	"strings"
	"testing"

	"github.com/takt-engine/takt/internal/owner"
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

func TestAllThatAGameBuildsOnIsTheEngines(t *testing.T) {
	_, self, _, _ := runtime.Caller(0)
	for pkg, want := range map[string]owner.Owner{
		"audio":              owner.Engine,
		"audio/internal/mix": owner.Engine,
		"engine/tweak":       owner.Engine,
		"scene/gltf":         owner.Engine,
		"examples/arena":     owner.Game,
	} {
		file := path.Join(self, "../../..", pkg, "file.go")
		if got := owner.Of(owner.Takt+pkg+".Function", file); got != want {
			t.Errorf("the owner of %s is %v, want %v", pkg, got, want)
		}
	}
}
