package gl_test

import (
	"cmp"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	bindingsImport = regexp.MustCompile(`\t(\w*) ?"github.com/go-gl/gl/v4.1-core/gl"`)
	// bindingsHelpers belong to the bindings, and not to OpenGL.
	bindingsHelpers = []string{"Init", "Str", "Strs", "GoStr", "Ptr"}
)

// symbolsUsed returns each use that a Go file makes of the bindings.
func symbolsUsed(text string) []string {
	imported := bindingsImport.FindStringSubmatch(text)
	if imported == nil {
		return nil
	}
	use := regexp.MustCompile(`\b` + cmp.Or(imported[1], "gl") + `\.([A-Z]\w+)`)
	var symbols []string
	for _, match := range use.FindAllStringSubmatch(text, -1) {
		symbols = append(symbols, strings.TrimSuffix(match[1], "WithOffset"))
	}
	return symbols
}

// The bindings also expose newer functions, which work on Mesa and are missing on macOS.
func TestEveryCallIsInOpenGL41Core(t *testing.T) {
	header, err := os.ReadFile("/usr/include/GL/glcorearb.h")
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("Khronos's header is not installed")
	}
	core, _, found := strings.Cut(string(header), "#endif /* GL_VERSION_4_1 */")
	if !found {
		t.Fatal("the header does not mark the end of 4.1: ", err)
	}

	root := os.DirFS("..")
	uses := 0
	err = fs.WalkDir(root, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") {
			return err
		}
		text, err := fs.ReadFile(root, name)
		for _, symbol := range symbolsUsed(string(text)) {
			uses++
			isFunction := strings.Contains(core, " gl"+symbol+" (")
			isConstant := strings.Contains(core, "#define GL_"+symbol+" ")
			if !isFunction && !isConstant && !slices.Contains(bindingsHelpers, symbol) {
				t.Errorf("%s uses %s", name, symbol)
			}
		}
		return err
	})
	if err != nil || uses < 200 {
		t.Errorf("only %d uses were found: %v", uses, err)
	}
}
