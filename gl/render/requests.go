package render

import (
	"slices"

	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/scene"
)

// serveRequests carries out a scene's calls of Preload and Release.
func (r *Renderer) serveRequests(w *world) error {
	for _, origin := range w.tables.Watch {
		r.reloader.watch(origin)
	}
	w.tables.Watch = nil

	requests := w.tables.Requests
	defer func() { w.tables.Requests = slices.Delete(requests, 0, len(requests)) }()
	for _, request := range requests {
		if request.Release {
			r.release(w, request.Asset)
		} else if err := r.preload(w, request.Asset); err != nil {
			return err
		}
	}
	return nil
}

// release waits with an environment that shines, until the one that has replaced it does.
func (r *Renderer) release(w *world, asset scene.Asset) {
	l := &w.lighting
	if l.environment != nil && asset == l.environment && w.scene.Environment != l.environment {
		l.isReleased = true
		return
	}
	r.assets.release(asset)
}

func (a *assets) release(asset scene.Asset) {
	switch asset := asset.(type) {
	case *scene.Image:
		a.freePicture(pictureOf(private.Of(asset)))
	case *scene.Mesh:
		a.free(private.Of(asset).ID)
	case *scene.Environment:
		a.free(private.Of(asset).ID)
	case *scene.Material:
		for _, laid := range asset.Maps() {
			if laid.Image != nil {
				a.free(private.Of(laid.Image).ID)
			}
		}
	case *scene.Model:
		for _, node := range asset.Nodes {
			for _, surface := range node.Surfaces {
				a.release(surface.Mesh)
				a.release(materialOr(surface.Material))
			}
		}
	}
}

func (r *Renderer) preload(w *world, asset scene.Asset) error {
	switch asset := asset.(type) {
	case *scene.Image:
		return r.preloadImage(asset)
	case *scene.Mesh:
		return r.preloadMesh(asset)
	case *scene.Environment:
		r.assets.environment(asset)
	case *scene.Material:
		return r.preloadMaps(asset, ^features(0))
	case *scene.Model:
		for _, node := range asset.Nodes {
			for _, surface := range node.Surfaces {
				skinned := node.Skin != nil && surface.Mesh.JointCount() > 0
				if err := r.preloadPart(w, &part{Surface: surface, Skinned: skinned}); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (r *Renderer) preloadImage(source *scene.Image) error {
	data := private.Of(source)
	if canvas := data.Bitmap.Canvas; canvas != nil {
		_, err := r.canvas(canvas)
		return err
	}
	r.assets.watch(data)
	c, err := r.assets.cell(data.Bitmap, cellUse{})
	if err == nil {
		c.kept = true
	}
	return err
}

func (r *Renderer) preloadMesh(source *scene.Mesh) error {
	m, err := r.mesh(source)
	if err != nil {
		return err
	}
	m.preloaded = m.preloaded || !m.done()
	r.assets.uploader.stream(m)
	return nil
}

func (r *Renderer) preloadPart(w *world, p *part) error {
	lighting := w.lightingFeatures()
	m := materialOr(p.Surface.Material)
	f := surfaceFeatures(p, lighting)
	if err := r.preloadMesh(p.Surface.Mesh); err != nil {
		return err
	}

	modes := w.modes
	if lighting&anyShadows != 0 {
		modes.add(shadowMode)
	}
	for mode := range modes.all {
		if err := r.compileAhead(mode.variant(f, m.Shader)); err != nil {
			return err
		}
	}
	return r.preloadMaps(m, f)
}

// compileAhead uses the background during play. A game's shader is compiled at once, so that any
// mistake in it is reported.
func (r *Renderer) compileAhead(v variant) error {
	if v.shader == nil && !r.current.Complete && r.programs.hasBackground() {
		r.programs.compileInBackground(v)
		return nil
	}
	_, err := r.programs.get(v.kind, v.features, v.shader)
	return err
}

// preloadMaps streams those of a material's maps that are among the features.
func (r *Renderer) preloadMaps(m *scene.Material, f features) error {
	for i, laid := range m.Maps() {
		if f&mapFeature(i) == 0 || laid.Image == nil || private.Of(laid.Image).Bitmap.Canvas != nil {
			continue
		}
		t, err := r.assets.texture(private.Of(laid.Image), mapEncoding(m, i))
		if err != nil {
			return err
		}
		r.assets.uploader.stream(t)
	}
	return nil
}
