package render

import (
	"cmp"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/internal/tables"
	"github.com/takt-engine/takt/scene"
)

// A variant says which program is wanted.
type variant struct {
	kind     *programKind
	features features
	shader   *scene.Shader // nil for Takt's own
}

// A programKey is a variant that does not keep its shader alive.
type programKey struct {
	kind     *programKind
	features features
	shader   tables.ID
}

// A program is one variant, compiled.
type program struct {
	*gl.Program
	key     programKey
	owner   *programs
	pending chan gl.Linked // from the background, until it has come

	version int   // of the shader that was compiled last
	problem error // why that failed
	misuse  error // of a uniform, by the version in use

	first                 gl.Uniform // where a draw starts in its list
	heldFirst             int
	leastAlpha, bothSides gl.Uniform
	heldChoice            pixelChoice
	layer                 layerUniforms
	readsMap              [mapCount]bool
	needsMaterial         bool
	own                   *ownUniforms // nil unless it has a game's shader
}

// programs compiles each variant when it is first needed.
type programs struct {
	assets *assets
	built  map[programKey]*program

	// The first program that has a block tells its layout, which serves all.
	worldLayout    worldLayout
	materialLayout materialLayout

	background     func(job func())
	openBackground func() (func(job func()), error)
}

func newPrograms(a *assets, openBackground func() (func(job func()), error)) *programs {
	return &programs{assets: a, built: map[programKey]*program{}, openBackground: openBackground}
}

// get returns a program, compiling it if need be. If a reloaded shader fails, the old one stays.
func (ps *programs) get(kind *programKind, f features, shader *scene.Shader) (*program, error) {
	data := &builtinShader
	if shader != nil {
		data = private.Of(shader)
	}
	key := programKey{kind: kind, features: f, shader: data.ID}
	p := ps.built[key]
	if p == nil {
		p = ps.add(key)
		if shader != nil {
			own(ps.assets, data, data.ID, p)
			ps.assets.reloader.watch(data.Files)
		}
	}
	ps.assets.uploader.finish(p)
	if p.version != data.Version {
		ps.compile(p, data)
	}

	switch {
	case p.Program != nil:
		return p, nil
	case p.isReloaded(): // a variant with no good version yet
		return ps.get(kind, f&^ownFragment, nil)
	}
	return nil, p.problem
}

// builtinShader stands for none of the game's.
var builtinShader = tables.Shader{Version: 1}

func (ps *programs) add(key programKey) *program {
	p := &program{key: key, owner: ps}
	ps.built[key] = p
	return p
}

func (ps *programs) compile(p *program, shader *tables.Shader) {
	ps.forgive(shader)
	stages := p.key.kind.stages()
	stages.Vertex = cmp.Or(shader.Vertex, stages.Vertex)
	if p.key.kind != shadowKind {
		stages.Fragment = cmp.Or(shader.Fragment, stages.Fragment)
	}
	p.version = shader.Version
	p.adopt(gl.Link(stages, p.key.features.defines()...))
	if p.own != nil && p.problem == nil {
		p.own.declarations = readDeclarations(stages)
	}
}

// forgive drops the failures of a shader's older versions, in variants that are no longer drawn.
func (ps *programs) forgive(shader *tables.Shader) {
	if shader.Version == 1 {
		return
	}
	for key, p := range ps.built {
		if key.shader == shader.ID && p.version < shader.Version {
			p.problem = nil
			p.misuse = nil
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

// compileInBackground starts on one of Takt's own variants.
func (ps *programs) compileInBackground(v variant) {
	key := programKey{kind: v.kind, features: v.features}
	if ps.built[key] != nil {
		return
	}
	linked := make(chan gl.Linked, 1)
	p := ps.add(key)
	p.version = builtinShader.Version
	p.pending = linked
	ps.assets.uploader.stream(p)
	ps.background(func() { linked <- gl.Link(key.kind.stages(), key.features.defines()...) })
}

// has reports whether one of Takt's own variants has been compiled.
func (ps *programs) has(v variant) bool {
	return ps.built[programKey{kind: v.kind, features: v.features}] != nil
}

// isCompiling reports whether get would have to wait for the background.
func (ps *programs) isCompiling(v variant) bool {
	p := ps.built[programKey{kind: v.kind, features: v.features}]
	return p != nil && !p.done()
}

// problem returns the failure of the oldest shader that has one.
func (ps *programs) problem() error {
	var found error
	var oldest tables.ID
	for key, p := range ps.built {
		err := cmp.Or(p.problem, p.misuse)
		if err == nil {
			continue
		}
		if found == nil || key.shader < oldest || key.shader == oldest && err.Error() < found.Error() {
			found = err
			oldest = key.shader
		}
	}
	return found
}

func (ps *programs) delete() {
	for _, p := range ps.built {
		ps.assets.uploader.finish(p)
		p.delete()
	}
}

func (p *program) isReloaded() bool { return p.version > 1 }

// startAt has the next draw start at that place in its list.
func (p *program) startAt(first int) {
	if first != p.heldFirst {
		p.first.SetInt(first)
		p.heldFirst = first
	}
}

// A pixelChoice is which of a blended mesh's pixels are drawn, and in what order.
type pixelChoice struct{ solidOnly, bothSides bool }

func (p *program) choosePixels(choice pixelChoice) {
	const justBelowSolid = (solidAlpha - 0.5) / 255
	if choice != p.heldChoice {
		p.leastAlpha.SetFloat(justBelowSolid * oneIf(choice.solidOnly))
		p.bothSides.SetBool(choice.bothSides)
		p.heldChoice = choice
	}
}

func (p *program) done() bool { return p.pending == nil }

func (p *program) step(wait bool) bool {
	if !wait && len(p.pending) == 0 {
		return false
	}
	p.adopt(<-p.pending)
	p.pending = nil
	return true
}

// adopt takes a newly linked program in place of any old one, unless it has failed.
func (p *program) adopt(linked gl.Linked) {
	built, err := linked.Program()
	p.problem = err
	if err != nil {
		return
	}
	p.delete()
	p.Program = built
	p.misuse = nil

	p.first = built.Uniform("uFirst")
	p.heldFirst = 0
	p.leastAlpha = built.Uniform("taktLeastAlpha")
	p.bothSides = built.Uniform("taktBothSides")
	p.heldChoice = pixelChoice{}
	p.layer = findLayerUniforms(built)
	for i, name := range mapSamplers {
		p.readsMap[i] = built.Uniform(name).Used()
	}
	isPlainCaster := p.key.kind == shadowKind && p.key.features&(cutout|blend) == 0 && p.key.shader == 0
	p.needsMaterial = !isPlainCaster
	for name, unit := range p.key.kind.units {
		if u := built.Uniform(name); isSampler(u) {
			u.SetUnit(unit)
		}
	}
	if p.key.shader != 0 {
		p.own = findOwnUniforms(built, p.key.kind)
	}
	if p.key.kind == meshKind || p.key.kind == shadowKind {
		p.owner.joinBlocks(built)
	}
}

func (ps *programs) joinBlocks(p *gl.Program) {
	p.BindBlock(worldBlock, worldBinding)
	p.BindBlock(materialBlock, materialBinding)
	if p.BlockSize(worldBlock) > ps.worldLayout.size { // one with lights has more
		ps.worldLayout = findWorldLayout(p)
	}
	if ps.materialLayout.size == 0 {
		ps.materialLayout = findMaterialLayout(p)
	}
}

func (p *program) delete() {
	if p.Program != nil {
		p.Delete()
	}
}

func (p *program) free(*assets) {
	p.delete()
	delete(p.owner.built, p.key)
}
