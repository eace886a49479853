package main

import (
	"image"
	"testing"
	"testing/fstest"

	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/examples/opengl/stage"
	"github.com/takt-engine/takt/examples/opengl/stage/stagetest"
	"github.com/takt-engine/takt/gl"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

var (
	upperRightSky = image.Rect(370, 0, 480, 110)
	// The upper quarters of the ball's middle, which reflects what is behind the camera.
	ballLeft  = image.Rect(200, 110, 240, 150)
	ballRight = image.Rect(240, 110, 280, 150)
)

func hasSun(picture *image.NRGBA, area image.Rectangle) bool {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if pixel := picture.NRGBAAt(x, y); pixel.R == 255 && pixel.G > 240 {
				return true
			}
		}
	}
	return false
}

func TestTheBallShowsTheSunWhenItIsBehindTheCamera(t *testing.T) {
	facing := stagetest.Photograph(t, show, 0)
	if !hasSun(facing, upperRightSky) || hasSun(facing, ballLeft.Union(ballRight)) {
		t.Error("facing the sun, it is not in the sky alone")
	}
	// What was ahead on the right is now behind on the left.
	turned := stagetest.Photograph(t, show, orbitSeconds/2)
	if !hasSun(turned, ballLeft) || hasSun(turned, ballRight) || hasSun(turned, upperRightSky) {
		t.Error("facing away, the sun is not on the ball's left alone")
	}
	if top := turned.NRGBAAt(240, 100); top.B < 130 || top.R > 90 {
		t.Errorf("the top of the ball is %v, and not the blue overhead", top)
	}
	stagetest.Publish(t, "skybox", stagetest.Photograph(t, show, orbitSeconds-1.2))
}

var compassShaders = fstest.MapFS{
	"ways.frag": {Data: []byte(`
		uniform mat3 uFace; in vec2 vUV; out vec4 color;
		void main() { color = vec4(normalize(uFace * vec3(vUV * 2.0 - 1.0, 1.0)), 1.0); }`)},
	"error.frag": {Data: []byte(`
		uniform samplerCube uCube; in vec2 vUV; out vec4 color;
		void main() {
			vec2 angles = vUV * vec2(6.2832, 3.1416);
			vec3 way = vec3(sin(angles.y) * cos(angles.x), cos(angles.y), sin(angles.y) * sin(angles.x));
			color = vec4(distance(texture(uCube, way).xyz, way));
		}`)},
}

// compass paints each direction on a cube, and shows how far from it a look in that direction lands.
func compass(play stage.Play) error {
	programs := stage.Programs{Files: compassShaders}
	defer programs.Delete()
	painter := programs.Load(stage.FullScreen, "ways.frag")
	viewer := programs.Load(stage.FullScreen, "error.frag")
	if programs.Err != nil {
		return programs.Err
	}
	triangle := gl.NewVertexArray()
	defer triangle.Delete()
	cube := gl.NewCubeTexture(64, gl.RGBA16F, 1)
	defer cube.Delete()
	if err := paint(cube, painter, triangle); err != nil {
		return err
	}
	return play(func(screen *gl.Target, _ float32) error {
		screen.Bind()
		cube.Bind(0)
		viewer.Use()
		triangle.Draw(gl.Triangles, 3)
		return nil
	})
}

func TestEachFaceIsPaintedTheRightWayRound(t *testing.T) {
	picture := stagetest.Photograph(t, compass, 0)
	for y := range stagetest.Size.Y {
		for x := range stagetest.Size.X {
			if miss := picture.NRGBAAt(x, y).R; miss > 5 {
				t.Fatalf("the look at %d,%d misses by %d in 255", x, y, miss)
			}
		}
	}
}

func TestSteadyFramesAllocateNothing(t *testing.T) { stagetest.CheckSteadyFrames(t, show) }
