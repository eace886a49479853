package render_test

import (
	"fmt"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/takt-engine/takt/scene"
)

// probe returns a shader that shows a GLSL expression of the Surface s as its colour, with no light.
func (st *stage) probe(expression string) *scene.Shader {
	st.t.Helper()
	const source = `
#include "takt/surface.glsl"

void main() {
    Surface s = surface();
    fragColor = vec4(vec3(%s), 1.0);
}`
	return st.shader("probe.frag", fmt.Sprintf(source, expression))
}

// probed is the colour that a probe shows for three numbers from 0 to 1.
func probed(x, y, z float64) scene.Color {
	code := func(value float64) uint8 { return uint8(math.Round(255 * value)) }
	return scene.Color{R: code(x), G: code(y), B: code(z), A: 255}
}

// cellCenter is the middle of one of the 4 by 4 cells of a card whose side is 8.
func cellCenter(column, row int) image.Point { return image.Pt(20+20*column, 20+20*row) }

// The channels, and how each combines with its factor, are those of glTF's material.
func TestEachMapIsReadFromItsOwnChannels(t *testing.T) {
	// As plain numbers, the channels are 0.2, 0.8 and 0.4.
	data := picture(1, scene.Color{R: 51, G: 204, B: 102, A: 255})
	// Here those are amounts of light, stored as sRGB.
	light := picture(1, scene.Color{R: grey(0.2).R, G: grey(0.8).G, B: grey(0.4).B, A: 255})

	// As a normal, each channel runs from -1 to 1: right, up and out of the surface.
	bump := picture(1, scene.Color{R: 51, G: 153, B: 255, A: 255})
	const showNormal = "0.5 + 0.5 * s.normal"
	normal := func(x, y, z float64) scene.Color {
		length := math.Sqrt(x*x + y*y + z*z)
		return probed(0.5+0.5*x/length, 0.5+0.5*y/length, 0.5+0.5*z/length)
	}

	tests := []struct {
		name     string
		material scene.Material
		show     string
		want     scene.Color
	}{
		{
			name:     "colour is sRGB, times the material's",
			material: scene.Material{Color: grey(0.5), ColorMap: scene.Map{Image: light}},
			show:     "s.color",
			want:     probed(0.5*0.2, 0.5*0.8, 0.5*0.4),
		},
		{
			name:     "roughness is green and metal is blue",
			material: scene.Material{Roughness: 0.9, Metallic: 0.5, RoughnessMap: scene.Map{Image: data}},
			show:     "s.roughness, s.metallic, 0.0",
			want:     probed(0.9*0.8, 0.5*0.4, 0),
		},
		{
			name:     "red tilts the normal sideways and green upwards",
			material: scene.Material{NormalMap: scene.Map{Image: bump}},
			show:     showNormal,
			want:     normal(-0.6, 0.2, 1),
		},
		{
			name:     "strength scales the tilt",
			material: scene.Material{NormalMap: scene.Map{Image: bump, Strength: 2}},
			show:     showNormal,
			want:     normal(-1.2, 0.4, 1),
		},
		{
			name:     "occlusion is red",
			material: scene.Material{OcclusionMap: scene.Map{Image: data}},
			show:     "s.occlusion",
			want:     probed(0.2, 0.2, 0.2),
		},
		{
			name:     "strength eases occlusion towards none",
			material: scene.Material{OcclusionMap: scene.Map{Image: data, Strength: 0.5}},
			show:     "s.occlusion",
			want:     probed(0.6, 0.6, 0.6),
		},
		{
			name:     "emission is sRGB, times the material's",
			material: scene.Material{Emissive: scene.White, Glow: 0.5, EmissiveMap: scene.Map{Image: light}},
			show:     "s.emissive",
			want:     probed(0.5*0.2, 0.5*0.8, 0.5*0.4),
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			st := newStage(t)
			test.material.Shader = st.probe(test.show)
			st.card(&test.material, 8)
			st.shows(pixels{middle: test.want})
		})
	}
}

func TestEachMapIsLaidByItsOwnCoordinates(t *testing.T) {
	// The image is 4 by 4 and black, but for one white texel at the left of the third row.
	texels := slices.Repeat([]scene.Color{scene.Black}, 16)
	texels[8] = scene.White
	marked := picture(4, texels...).WithFilter(scene.Nearest)

	// The mesh's second coordinates are its first with u and v exchanged.
	geometry := *scene.Plane().Geometry()
	for _, uv := range geometry.UVs {
		geometry.SecondUVs = append(geometry.SecondUVs, vec2{uv[1], uv[0]})
	}
	mesh, err := scene.NewMesh(geometry)
	if err != nil {
		t.Fatal(err)
	}

	// In the order of Material.Maps, each with what holds only where its map is white.
	maps := []struct{ name, isWhite string }{
		{name: "colour", isWhite: "s.color.r > 0.5"},
		{name: "roughness", isWhite: "s.roughness > 0.5"},
		{name: "normal", isWhite: "s.normal.z > 0.0"},
		{name: "occlusion", isWhite: "s.occlusion > 0.5"},
		{name: "emissive", isWhite: "s.emissive.r > 0.5"},
	}
	layouts := []struct {
		name string
		laid scene.Map
		want [4]string // the card's rows from the top, with # where the white texel lands
	}{
		{
			name: "as it is",
			want: [4]string{"....", "....", "#...", "...."},
		},
		{
			name: "by the second coordinates",
			laid: scene.Map{SecondUVs: true},
			want: [4]string{"..#.", "....", "....", "...."},
		},
		{
			name: "offset",
			laid: scene.Map{Offset: vec2{0.25, 0.5}},
			want: [4]string{"...#", "....", "....", "...."},
		},
		{
			name: "scaled",
			laid: scene.Map{Scale: vec2{0.5, 1}},
			want: [4]string{"....", "....", "##..", "...."},
		},
		{
			// Coordinates that turn anticlockwise turn the image clockwise.
			name: "rotated",
			laid: scene.Map{Rotation: math.Pi / 2},
			want: [4]string{".#..", "....", "....", "...."},
		},
		{
			// The example of KHR_texture_transform: the image's lower left quarter, turned clockwise.
			name: "scaled, rotated and offset",
			laid: scene.Map{Scale: vec2{0.5, 0.5}, Rotation: math.Pi / 2, Offset: vec2{0, 1}},
			want: [4]string{"..##", "..##", "....", "...."},
		},
		{
			// The scale comes first, so it stretches along the card's u and not the image's.
			name: "scaled unevenly and then rotated",
			laid: scene.Map{Scale: vec2{0.5, 1}, Rotation: math.Pi / 2},
			want: [4]string{"..##", "....", "....", "...."},
		},
	}
	for i, kind := range maps {
		t.Run(kind.name, func(t *testing.T) {
			st := newStage(t)
			material := &scene.Material{Roughness: 1, Emissive: scene.White, Glow: 1, Shader: st.probe(kind.isWhite)}
			st.card(material, 8).SetMesh(mesh)
			for _, layout := range layouts {
				layout.laid.Image = marked
				*material.Maps()[i] = layout.laid
				got := whiteCells(st.Picture())
				if got != layout.want {
					t.Errorf("%s: got %q, want %q", layout.name, got, layout.want)
				}
			}
		})
	}
}

// whiteCells returns the rows of a card's cells, with # for each white one.
func whiteCells(shown *image.NRGBA) (rows [4]string) {
	for row := range 4 {
		for column := range 4 {
			at := cellCenter(column, row)
			if apart(shown.NRGBAAt(at.X, at.Y), scene.White) <= 1 {
				rows[row] += "#"
			} else {
				rows[row] += "."
			}
		}
	}
	return rows
}

func TestAMapWrapsEachWayByItself(t *testing.T) {
	texels := []scene.Color{red, green, blue, scene.White}
	material := &scene.Material{Unlit: true}
	material.ColorMap = scene.Map{Image: picture(2, texels...).WithFilter(scene.Nearest), Scale: vec2{2, 2}}
	st := newStage(t)
	st.card(material, 8)

	// The card spans the image twice. These are the texels that its four cells read.
	wraps := []struct {
		name  string
		wrap  scene.Wrap
		reads [4]int
	}{
		{name: "repeat", wrap: scene.Repeat, reads: [4]int{0, 1, 0, 1}},
		{name: "clamp", wrap: scene.Clamp, reads: [4]int{0, 1, 1, 1}},
		{name: "mirror", wrap: scene.Mirror, reads: [4]int{0, 1, 1, 0}},
	}
	for _, across := range wraps {
		for _, down := range wraps {
			material.ColorMap.WrapU = across.wrap
			material.ColorMap.WrapV = down.wrap
			shown := st.Picture()
			for row, y := range down.reads {
				for column, x := range across.reads {
					at := cellCenter(column, row)
					got := shown.NRGBAAt(at.X, at.Y)
					want := texels[2*y+x]
					if apart(got, want) > 1 {
						wraps := across.name + " across and " + down.name + " down"
						t.Errorf("%s: pixel %v is %v, want %v", wraps, at, got, want)
					}
				}
			}
		}
	}
}

func TestAFarMapIsAveragedUnlessItHasNoMipmaps(t *testing.T) {
	black, white := scene.Black, scene.White
	stripe := picture(8, black, black, white, white, white, white, black, black)
	tests := []struct {
		name      string
		filter    scene.Filter
		noMipmaps bool
		want      scene.Color
	}{
		{name: "smooth", filter: scene.Linear, want: grey(0.5)},
		{name: "hard", filter: scene.Nearest, want: grey(0.5)},
		{name: "smooth with no mipmaps", filter: scene.Linear, noMipmaps: true, want: white},
		{name: "hard with no mipmaps", filter: scene.Nearest, noMipmaps: true, want: white},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			st := newStage(t)
			// The card is 80 pixels wide, so each pixel covers the whole image once, and its
			// centre lies in the middle of the white stripe.
			laid := scene.Map{
				Image:     stripe.WithFilter(test.filter),
				NoMipmaps: test.noMipmaps,
				Scale:     vec2{80, 1},
			}
			st.card(&scene.Material{Unlit: true, ColorMap: laid}, 8)
			st.shows(pixels{middle: test.want})
		})
	}
}
