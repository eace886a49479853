package render

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/shaders"
)

// stages names Takt's own vertex and fragment shader for one kind of drawing.
type stages struct {
	sources func() (vertex, fragment *shaders.Source)
	values  string // the array of uniforms that changes from draw to draw
}

func newStages(vertex, fragment, values string) *stages {
	return &stages{sync.OnceValues(func() (_, _ *shaders.Source) { return shaders.Builtin(vertex), shaders.Builtin(fragment) }), values}
}

var (
	spriteStages = newStages("sprite.vert", "sprite.frag", "uLayer")
	meshStages   = newStages("mesh.vert", "mesh.frag", "uMaterial")
	shadowStages = newStages("mesh.vert", "shadow.frag", "uMaterial")
	passStages   = newStages("pass.vert", "pass.frag", "")
)

// features is a set of the #defines that shaders are compiled with.
type features uint32

const (
	colorMap features = 1 << iota // the five maps are in the order of scene.Material.Maps
	_
	_
	_
	_
	mapTransforms
	normals
	colors
	skin
	unlit
	matte
	cutout
	blend
	shadows
	lights
	shadowPass
	fancy
)

var featureNames = []string{
	"COLOR_MAP", "ROUGHNESS_MAP", "NORMAL_MAP", "OCCLUSION_MAP", "EMISSIVE_MAP", "MAP_TRANSFORMS", "NORMALS", "COLORS", "SKIN",
	"UNLIT", "MATTE", "CUTOUT", "BLEND", "SHADOWS", "LIGHTS", "SHADOW_PASS", "FANCY",
}

func (f features) when(condition bool) features {
	if condition {
		return f
	}
	return 0
}

func (f features) defines() []string {
	var names []string
	for i, name := range featureNames {
		if f&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return names
}

type variant struct {
	stages   *stages
	features features
	shader   uint64
}

// A program is one variant, compiled.
type program struct {
	*gl.Program
	compiling     upload // in the background
	first, values gl.Uniform
	version       int   // of the shader that was compiled last
	problem       error // why that failed
	misuse        error // of a uniform, by the version in use
	reloaded      bool
	words         []string // of a user's shader, sorted
}

type programs struct {
	assets         *assets
	built          map[variant]*program
	background     func(func())
	openBackground func() (func(func()), error)
}

// get returns a program, compiling it if need be. If a reloaded shader fails, the old one stays.
func (ps *programs) get(st *stages, f features, shader *scene.Shader) (*program, error) {
	key, version := variant{st, f, 0}, 1
	var vertex, fragment *shaders.Source
	if shader != nil {
		key.shader = shader.ID()
		vertex, fragment, version = shader.Sources()
	}
	p := ps.built[key]
	if p == nil {
		p = &program{}
		if ps.built[key] = p; shader != nil {
			own(ps.assets, shader, key.shader, func() { p.delete(); delete(ps.built, key) })
			ps.assets.reloader.watch(shader.Files())
		}
	}
	if p.compiling.step(true); p.version != version {
		ownVertex, ownFragment := st.sources()
		if shader != nil {
			p.words = word.FindAllString(cmp.Or(vertex, fragment).Text()+cmp.Or(fragment, vertex).Text(), -1)
			slices.Sort(p.words)
			ps.forgive(key.shader, version)
		}
		if st == shadowStages {
			fragment = nil
		}
		p.version, p.reloaded = version, version > 1
		p.adopt(gl.Link(gl.Stages{Vertex: cmp.Or(vertex, ownVertex), Fragment: cmp.Or(fragment, ownFragment)}, f.defines()...).Program, st)
	}
	if p.Program == nil && p.reloaded { // a variant with no good version yet
		return ps.get(st, f, nil)
	}
	if p.Program == nil {
		return nil, p.problem
	}
	return p, nil
}

var word = regexp.MustCompile(`\w+`)

// forgive drops the failures of a shader's older versions, in variants that are no longer drawn.
func (ps *programs) forgive(shader uint64, version int) {
	for key, p := range ps.built {
		if key.shader == shader && p.version < version {
			p.problem, p.misuse = nil, nil
		}
	}
}

func (ps *programs) hasBackground() bool {
	if ps.openBackground != nil {
		ps.background, _ = ps.openBackground() // a driver may have only one context to give
		ps.openBackground = nil
	}
	return ps.background != nil
}

// start has one of Takt's own variants compiled in the background.
func (ps *programs) start(st *stages, f features) {
	key := variant{st, f, 0}
	if ps.built[key] != nil {
		return
	}
	prepared := make(chan []func(), 1)
	p := &program{version: 1, compiling: upload{prepared: prepared}}
	ps.built[key] = p
	ps.assets.stream(&p.compiling)
	ps.background(func() {
		vertex, fragment := st.sources()
		linked := gl.Link(gl.Stages{Vertex: vertex, Fragment: fragment}, f.defines()...).Program
		prepared <- []func(){func() { p.adopt(linked, st) }}
	})
}

// started reports whether get would have to wait for the background.
func (ps *programs) started(st *stages, f features) bool {
	p := ps.built[variant{st, f, 0}]
	return p != nil && !p.compiling.done()
}

func (p *program) adopt(linked func() (*gl.Program, error), st *stages) {
	built, err := linked()
	if p.problem = err; err != nil {
		return
	}
	p.delete()
	p.Program, p.first, p.values = built, built.Uniform("uFirst"), built.Uniform(st.values)
	p.misuse = nil
	built.BindBlock("World", 0)
	for name, unit := range samplerUnits {
		if u := built.Uniform(name); strings.Contains(u.Type(), "sampler") {
			u.SetUnit(unit)
		}
	}
}

func (p *program) delete() {
	if p.Program != nil {
		p.Delete()
	}
}

// problem returns the failure of the oldest shader that has one.
func (ps *programs) problem() error {
	var found error
	oldest := ^uint64(0)
	for key, p := range ps.built {
		err := cmp.Or(p.problem, p.misuse)
		if err != nil && (key.shader < oldest || key.shader == oldest && err.Error() < found.Error()) {
			found, oldest = err, key.shader
		}
	}
	return found
}

func (ps *programs) delete() {
	for _, p := range ps.built {
		p.compiling.step(true)
		p.delete()
	}
}
