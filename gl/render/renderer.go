// Package render draws a scene at a blend factor.
//
//	r, err := render.New(render.Config{}) // after window.Open
//	if err != nil {
//		return err
//	}
//	defer r.Close()
//	screen := gl.Screen(w.Pixels())
//	s.Resize(w.Size(), w.Density())
//	err = r.Draw(s, render.Frame{Target: &screen, Blend: 1})
//
// The engine does this for a game. A scene can be drawn by one renderer at a time.
package render

import (
	"cmp"
	"image"

	ogl "github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/scene"
)

// Config sets up a renderer.
type Config struct {
	Samples int  // a pixel, in the targets that passes read
	Reload  bool // images and shaders are loaded again when their files are saved

	// Background is the window's method of that name. The shaders of models that are placed during
	// play are compiled there. Without it, that holds up a frame.
	Background func() (queue func(job func()), err error)
}

// A Frame says how to draw a scene once.
type Frame struct {
	Target *gl.Target
	Blend  float32
	Cursor mgl32.Vec2 // in the target's pixels from the top left, for shaders

	// Complete finishes every upload first, rather than spreading them over frames.
	Complete bool
	// Raw, if set, draws with OpenGL after the nodes and before the layers. It finds the default
	// state, but for the viewport, the scissor and the depth test, and may leave any.
	Raw func(View) error
}

// A View is the camera of a frame, for raw drawing.
type View struct {
	ToClip   mgl32.Mat4      // from the 3D world
	Viewport image.Rectangle // from the bottom left
	Blend    float32
}

// A Renderer owns all that scenes need on the GPU.
type Renderer struct {
	info     gl.Info
	config   Config
	shot     scene.Snapshot
	frame    Frame
	draws    int
	assets   *assets
	programs programs
	reloader *reloader
	nodes    *nodes
	sprites  sprites
	passes   passes
}

// New returns a renderer for the current context.
func New(config Config) (*Renderer, error) {
	info, err := gl.Init()
	if err != nil {
		return nil, err
	}
	r := &Renderer{info: info, config: config}
	if config.Reload {
		if r.reloader, err = newReloader(); err != nil {
			return nil, err
		}
	}
	r.assets = newAssets(info.MaxTextureSize, r.reloader)
	r.programs = programs{assets: r.assets, built: map[variant]*program{}, openBackground: config.Background}
	r.sprites = sprites{layers: map[uint64]*layer{}, atlas: atlas{cells: map[uint64]*cell{}}}
	return r, nil
}

// Info describes the driver.
func (r *Renderer) Info() gl.Info { return r.info }

// Draws returns the number of draw calls since [Renderer.Draw] last began.
func (r *Renderer) Draws() int { return r.draws }

// Problem returns what is wrong with a file that was reloaded, until it is mended. The last good
// version is drawn meanwhile.
func (r *Renderer) Problem() error {
	if r.reloader == nil {
		return nil
	}
	return cmp.Or(r.reloader.problem(), r.programs.problem())
}

// Draw draws a whole frame. It fails if a shader has a mistake or an image is too large for the GPU.
func (r *Renderer) Draw(s *scene.Scene, frame Frame) error {
	r.reloader.poll()
	r.assets.collect()
	r.frame, r.draws = frame, 0
	s.Snapshot(&r.shot, frame.Blend)
	if r.nodes == nil || r.nodes.data != r.shot.Nodes { // a new scene is loaded, not yet played
		r.nodes.delete()
		r.nodes, r.frame.Complete = newNodes(r.shot.Nodes), true
	}
	if err := r.serve(s); err != nil {
		return err
	}
	r.assets.upload(r.frame.Complete)
	if err := r.prepareNodes(s); err != nil {
		return err
	}
	if r.frame.Complete && len(r.nodes.groups) > 0 {
		r.programs.hasBackground() // a game that has 3D opens it while loading, and no other ever does
	}
	target, err := r.passes.first(s, frame.Target, r.config.Samples)
	if err != nil {
		return err
	}
	r.begin(target, s.Background)
	r.drawNodes()
	if frame.Raw != nil {
		resetState()
		ogl.Enable(ogl.DEPTH_TEST)
		r.confine(target)
		err = frame.Raw(View{r.nodes.world.toClip, r.viewport(target), frame.Blend})
		resetState()
		r.confine(target)
	}
	if err == nil {
		err = r.drawLayers()
	}
	ogl.Disable(ogl.SCISSOR_TEST)
	if err != nil {
		return err
	}
	return r.drawPasses(s.Passes)
}

// DrawOver draws only the layers of another scene, over the last frame.
func (r *Renderer) DrawOver(s *scene.Scene) error {
	s.Snapshot(&r.shot, 1)
	r.confine(r.frame.Target)
	defer ogl.Disable(ogl.SCISSOR_TEST)
	return r.drawLayers()
}

// viewport is the snapshot's, counted from the bottom as OpenGL does.
func (r *Renderer) viewport(target *gl.Target) image.Rectangle {
	area, height := r.shot.Viewport, target.Size().Y
	return image.Rect(area.Min.X, height-area.Max.Y, area.Max.X, height-area.Min.Y)
}

// confine keeps drawing within the view.
func (r *Renderer) confine(target *gl.Target) {
	target.Bind()
	if area := r.viewport(target); area.Size() != target.Size() {
		gl.Viewport(area)
		ogl.Enable(ogl.SCISSOR_TEST)
		ogl.Scissor(int32(area.Min.X), int32(area.Min.Y), int32(area.Dx()), int32(area.Dy()))
	}
}

func (r *Renderer) begin(target *gl.Target, background scene.Color) {
	if r.shot.Viewport.Size() != target.Size() {
		target.Bind()
		gl.Clear(0, 0, 0)
	}
	r.confine(target)
	buffers := uint32(ogl.COLOR_BUFFER_BIT)
	if len(r.nodes.groups) > 0 || r.frame.Raw != nil {
		buffers |= ogl.DEPTH_BUFFER_BIT | ogl.STENCIL_BUFFER_BIT
	}
	ogl.ClearColor(float32(background.R)/255, float32(background.G)/255, float32(background.B)/255, 1)
	ogl.Clear(buffers)
}

// serve carries out the scene's requests to preload and release.
func (r *Renderer) serve(s *scene.Scene) error {
	for _, request := range r.shot.Requests {
		if request.Release {
			r.assets.release(request.Asset)
			continue
		}
		var err error
		switch asset := request.Asset.(type) {
		case *scene.Image:
			_, err = r.cell(asset)
		case *scene.Material:
			err = r.preloadMaps(asset, ^features(0))
		case *scene.Mesh:
			r.assets.stream(&r.assets.mesh(asset).upload)
		case *scene.Model:
			err = r.preload(s, asset)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Close frees all that the renderer has on the GPU.
func (r *Renderer) Close() {
	r.reloader.close()
	r.nodes.delete()
	r.sprites.delete()
	r.passes.delete()
	r.programs.delete()
	r.assets.delete()
}
