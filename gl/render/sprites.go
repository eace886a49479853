package render

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/internal/tables"
	"github.com/takt-engine/takt/scene"
)

// This file draws one layer that has been prepared.

// layerValues is the struct uLayer of spritetables.glsl.
type layerValues struct {
	toPixels                mgl32.Mat3
	pixelToClip, atlasTexel mgl32.Vec2
	tint                    mgl32.Vec4
	back                    float32
}

// layerUniforms is where a program has those, and what they hold.
type layerUniforms struct {
	toPixels, pixelToClip, atlasTexel, tint, back gl.Uniform
	held                                          layerValues
}

func findLayerUniforms(p *gl.Program) layerUniforms {
	return layerUniforms{
		toPixels:    p.Uniform("uLayer.toPixels"),
		pixelToClip: p.Uniform("uLayer.pixelToClip"),
		atlasTexel:  p.Uniform("uLayer.atlasTexel"),
		tint:        p.Uniform("uLayer.tint"),
		back:        p.Uniform("uLayer.back"),
	}
}

// set sends only what differs.
func (u *layerUniforms) set(values *layerValues) {
	if values.toPixels != u.held.toPixels {
		u.toPixels.SetMat3(values.toPixels)
	}
	if values.pixelToClip != u.held.pixelToClip {
		u.pixelToClip.SetVec2(values.pixelToClip)
	}
	if values.atlasTexel != u.held.atlasTexel {
		u.atlasTexel.SetVec2(values.atlasTexel)
	}
	if values.tint != u.held.tint {
		u.tint.SetVec4(values.tint)
	}
	if values.back != u.held.back {
		u.back.SetFloat(values.back)
	}
	u.held = *values
}

// eachSpritesBlend keeps as much of what is there as sprite.glsl says.
var eachSpritesBlend = gl.Blend{Source: gl.One, Destination: gl.SecondColor}

// drawLayer draws on the surface, given the matrix from the layer to its pixels.
func (r *Renderer) drawLayer(v *view, placed *placedLayer, toPixels mgl32.Mat3, viewport image.Rectangle) error {
	l := r.assets.layer(placed.Sprites)
	if len(l.runs) == 0 {
		return nil
	}
	settings := placed.Layer
	p, err := r.programs.get(spriteKind, l.compiled, settings.Shader)
	if err != nil {
		return err
	}
	r.use(p, shading{shader: settings.Shader, own: &settings.Uniforms, view: v, viewport: viewport})
	state := gl.State{Blend: gl.PremultipliedBlend}
	if p.blendsEachSprite() {
		state.Blend = eachSpritesBlend
	}
	r.setState(state)
	r.bindLayer(l, settings.Shader != nil)

	pixels := tables.Vector(r.surface.area.Size())
	values := layerValues{
		toPixels:    toPixels,
		pixelToClip: mgl32.Vec2{2 / pixels[0], 2 / pixels[1]},
		tint:        asStored(settings.Color),
		back:        1 - r.current.Blend,
	}
	filters := l.compiled&filtering != 0
	quads := r.shapes.quads(l.quadCount())
	for _, run := range l.runs {
		atlas := run.page.texture
		r.assets.bind(unitImage, atlas, gl.Sampling{
			Nearest: l.isHard && !filters,
			Mipmaps: atlas.Levels() > 1 && l.features&filtering != 0,
			WrapU:   gl.Clamp,
			WrapV:   gl.Clamp,
		})
		values.atlasTexel = mgl32.Vec2{1 / float32(atlas.Size().X), 1 / float32(atlas.Size().Y)}
		p.layer.set(&values)
		r.drawQuads(p, quads, run)
	}
	return nil
}

func (r *Renderer) drawQuads(p *program, quads *gl.VertexArray, run run) {
	r.draws++
	for done := 0; done < run.count; {
		count := r.feeder.takeFor(p, run.count-done, len(quadIndices))
		p.startAt(run.first + done)
		quads.Draw(gl.Triangles, count*len(quadIndices))
		done += count
	}
}

// asStored returns a colour's four numbers, from 0 to 1, still in sRGB.
func asStored(c scene.Color) mgl32.Vec4 {
	return mgl32.Vec4{float32(c.R), float32(c.G), float32(c.B), float32(c.A)}.Mul(1.0 / 255)
}

func (r *Renderer) bindLayer(l *layer, hasOwnShader bool) {
	if l.features&mosaics != 0 {
		l.quadOrder.bind(unitOrder)
	} else {
		l.order.bind(unitOrder)
	}
	l.removed.bind(unitRemoved)
	l.appearances.bind(unitAppearances)
	l.images.bind(unitImages)
	l.positions.bind(unitPositions)
	l.shapes.bind(unitShapes)
	if r.current.Blend < 1 {
		l.positionsBefore.bind(unitPositionsBefore)
		l.shapesBefore.bind(unitShapesBefore)
	} else { // the past has not been uploaded, and does not count
		l.positions.bind(unitPositionsBefore)
		l.shapes.bind(unitShapesBefore)
	}

	if l.compiled&mosaics != 0 {
		l.mosaicTexels.bindOr(unitMosaics, r.assets.zeros())
		l.scales.bindOr(unitScales, r.assets.zeros())
		l.scalesBefore.bindOr(unitScalesBefore, r.assets.zeros())
	}
	if l.compiled&carriers != 0 {
		l.carriers.bindOr(unitCarriers, r.assets.zeros())
	}
	if hasOwnShader {
		l.data.bindOr(unitData, r.assets.zeros())
	}
}
