package render

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/internal/tables"
)

// This file draws the layers that have been prepared.

// layerValues is the struct uLayer of sprite.vert.
type layerValues struct {
	toPixels                mgl32.Mat3
	pixelToClip, atlasTexel mgl32.Vec2
	blend                   float32
}

// layerUniforms is where a program has those, and what they hold.
type layerUniforms struct {
	toPixels, pixelToClip, atlasTexel, blend gl.Uniform
	held                                     layerValues
}

func findLayerUniforms(p *gl.Program) layerUniforms {
	return layerUniforms{
		toPixels:    p.Uniform("uLayer.toPixels"),
		pixelToClip: p.Uniform("uLayer.pixelToClip"),
		atlasTexel:  p.Uniform("uLayer.atlasTexel"),
		blend:       p.Uniform("uLayer.blend"),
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
	if values.blend != u.held.blend {
		u.blend.SetFloat(values.blend)
	}
	u.held = *values
}

func isShown(placed *placedLayer) bool {
	return len(placed.Sprites.Order.Values) > 0 && !placed.Layer.Hidden
}

// drawLayers draws a view's layers, and the stages that come after them.
func (r *Renderer) drawLayers(v *view, to surface) error {
	pixels := tables.Vector(to.area.Size())
	viewToPixels := mgl32.Scale2D(pixels[0]/v.resolved.Size[0], pixels[1]/v.resolved.Size[1])
	layers := v.resolved.Layers
	for len(layers) > 0 {
		first := &layers[0]
		toPixels := viewToPixels.Mul3(first.ToView)
		count := 1
		var err error
		switch {
		case !isShown(first):
		case v.PixelSize*toPixels.Col(0).Len() >= 1: // smaller ones would only be lost again
			for count < len(layers) && layers[count].ToView == first.ToView {
				count++
			}
			err = r.drawAtLowResolution(v, layers[:count], to)
		default:
			r.drawOn(to)
			err = r.drawLayer(v, first, toPixels, to.area)
		}
		if err != nil {
			return err
		}
		layers = layers[count:]
	}
	return r.runStages(AfterLayers, v, to)
}

// drawLayer draws on the surface, given the matrix from the layer to its pixels.
func (r *Renderer) drawLayer(v *view, placed *placedLayer, toPixels mgl32.Mat3, viewport image.Rectangle) error {
	l := r.assets.layer(placed.Sprites)
	settings := placed.Layer
	p, err := r.programs.get(spriteKind, l.featuresWith(settings), settings.Shader)
	if err != nil {
		return err
	}
	r.use(p, shading{shader: settings.Shader, own: &settings.Uniforms, view: v, viewport: viewport})
	r.setState(gl.State{Blend: gl.PremultipliedBlend})
	l.bind(r.current.Blend)

	pixels := tables.Vector(r.surface.area.Size())
	values := layerValues{
		toPixels:    toPixels,
		pixelToClip: mgl32.Vec2{2 / pixels[0], 2 / pixels[1]},
		blend:       r.current.Blend,
	}
	quads := r.shapes.quads(len(placed.Sprites.Order.Values))
	for _, run := range l.runs {
		if run.page == nil { // it is still being uploaded
			continue
		}
		atlas := run.page.texture
		r.assets.bind(unitImage, atlas, gl.Sampling{
			Nearest: run.nearest,
			Mipmaps: atlas.Levels() > 1,
			WrapU:   gl.Clamp,
			WrapV:   gl.Clamp,
		})
		values.atlasTexel = mgl32.Vec2{1 / float32(atlas.Size().X), 1 / float32(atlas.Size().Y)}
		p.layer.set(&values)
		p.startAt(run.first)
		quads.Draw(gl.Triangles, len(quadIndices)*run.count)
		r.draws++
	}
	return nil
}

func (l *layer) bind(blend float32) {
	l.order.bind(unitOrder)
	l.removed.bind(unitRemoved)
	l.appearances.bind(unitAppearances)
	l.images.bind(unitImages)
	l.positions.bind(unitPositions)
	l.shapes.bind(unitShapes)
	if blend < 1 {
		l.positionsBefore.bind(unitPositionsBefore)
		l.shapesBefore.bind(unitShapesBefore)
	} else { // the past has not been uploaded, and does not count
		l.positions.bind(unitPositionsBefore)
		l.shapes.bind(unitShapesBefore)
	}
}

// drawAtLowResolution draws layers that move as one on a grid of their own large pixels, and then lays
// that where the camera puts it. So the sprites keep to the grid, and the camera need not.
func (r *Renderer) drawAtLowResolution(v *view, layers []placedLayer, to surface) error {
	const nudge = 1.0 / 512 // of a pixel, so that one on the very edge of two falls the same way everywhere
	low, high := layers[0].Seen(v.resolved.Size)
	perUnit := 1 / v.PixelSize
	seen := tables.Point(high.Sub(low).Mul(perUnit))
	grid, err := r.targets.borrow(image.Pt(gridSide(seen.X), gridSide(seen.Y)), v.format())
	if err != nil {
		return err
	}
	defer r.targets.giveBack(grid)

	left := float32(math.Floor(float64(low[0] * perUnit)))
	top := float32(math.Floor(float64(low[1] * perUnit)))
	toGrid := mgl32.Translate2D(nudge-left, nudge-top).Mul3(mgl32.Scale2D(perUnit, perUnit))
	viewport := image.Rect(0, grid.Size().Y-seen.Y, seen.X, grid.Size().Y) // to within one of its pixels
	r.drawOn(whole(grid))
	r.clear(gl.ColorBuffer, mgl32.Vec4{})
	for i := range layers {
		if !isShown(&layers[i]) {
			continue
		}
		if err := r.drawLayer(v, &layers[i], toGrid, viewport); err != nil {
			return err
		}
	}

	toLayer := layers[0].ToView.Inv().Mul3(uvToPixels(v.resolved.Size))
	toSource := uvToPixels(tables.Vector(grid.Size())).Inv().Mul3(toGrid.Mul3(toLayer))
	return r.copy(copying{from: grid.Texture(), to: to, toSource: toSource, nearest: true, blends: true})
}

// gridSide leaves room for a part of a pixel at each end, and keeps to a few sizes while the camera zooms.
func gridSide(seen int) int {
	const step, margin = 32, 2
	pixels := seen + margin
	return (pixels + step - 1) / step * step
}

// uvToPixels takes coordinates from the bottom left of a picture to its pixels, from the top left.
func uvToPixels(size mgl32.Vec2) mgl32.Mat3 {
	return mgl32.Translate2D(0, size[1]).Mul3(mgl32.Scale2D(size[0], -size[1]))
}
