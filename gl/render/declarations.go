package render

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/internal/tables"
)

// declarations is what only a shader's text can tell: a compiler may trim the unused end of an array.
type declarations struct {
	lengths                         map[string]int // by name; 1 for what is not an array
	includesSurface, includesSprite bool
}

var (
	// uniformStatement has what follows the type.
	uniformStatement = regexp.MustCompile(`\buniform\s+(?:\w+p\s+)?\w+\s+([^;{]*;)`)
	declaredName     = regexp.MustCompile(`(\w+)\s*(?:(\[)([^\]]*)\]\s*)?[,;=]`)
)

func readDeclarations(stages gl.Stages) declarations {
	d := declarations{
		lengths:         map[string]int{},
		includesSurface: slices.Contains(stages.Fragment.Files(), "takt/surface.glsl"),
		includesSprite:  slices.Contains(stages.Fragment.Files(), "takt/sprite.glsl"),
	}
	for _, statement := range uniformStatement.FindAllStringSubmatch(stages.Vertex.Text()+stages.Fragment.Text(), -1) {
		for _, declared := range declaredName.FindAllStringSubmatch(statement[1], -1) {
			name, isArray, size := declared[1], declared[2] != "", declared[3]
			length, err := strconv.Atoi(strings.TrimSpace(size))
			switch {
			case !isArray:
				length = 1
			case err != nil: // a constant, which is taken on trust
				length = math.MaxInt
			}
			d.lengths[name] = max(d.lengths[name], length)
		}
	}
	return d
}

// checkLength finds a value that reaches beyond the end of its uniform.
func (d *declarations) checkLength(u gl.Uniform, value *tables.Uniform) error {
	name, indexed, isElement := strings.Cut(value.Name, "[")
	length, known := d.lengths[name]
	if !known {
		return nil
	}
	first := 0
	if isElement {
		index, _, _ := strings.Cut(indexed, "]")
		first, _ = strconv.Atoi(index) // no uniform has any other index
	}
	count := 1
	isField := strings.Contains(value.Name, ".")
	if value.Type == tables.AnyFloats && u.Used() && !isField {
		count = len(value.Floats) / floatsIn[u.Type()]
	}
	if first+count > length {
		return fmt.Errorf("uniform %s is given %d elements, but is declared with %d", name, first+count, length)
	}
	return nil
}
