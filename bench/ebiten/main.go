// Ebiten does the workloads in Ebitengine: motion, steer, or one of sprites, rotated, labels,
// counters and tiles with a count.
package main

import (
	"bytes"
	"image"
	"image/color"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"strconv"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/gomedium"
)

// Sizes are in pixels.
const (
	windowWidth = 1280
	fullHeight  = 720
	stripHeight = 64 // of the window for motion and steer
	spriteSide  = 16

	squareTop  = (stripHeight - spriteSide) / 2
	squareStep = 20 // in each tick

	tickRate = 60
)

type thing struct {
	x, y, vx, vy float64
	tint         color.NRGBA
	text         string
}

type game struct {
	workload string
	height   int
	ticks    int
	steered  float64 // how far the keys have moved the square
	disc     *ebiten.Image
	face     text.Face
	things   []thing
	tiles    []uint8
	side     int // of the tile map, in tiles
}

func (g *game) Layout(_, _ int) (width, height int) { return windowWidth, g.height }

func (g *game) Update() error {
	g.ticks++
	if ebiten.IsKeyPressed(ebiten.KeyRight) {
		g.steered += squareStep
	}
	if ebiten.IsKeyPressed(ebiten.KeyLeft) {
		g.steered -= squareStep
	}
	for i := range g.things {
		t := &g.things[i]
		t.x += t.vx / tickRate
		if t.x < 0 || t.x > windowWidth {
			t.x = min(max(t.x, 0), windowWidth)
			t.vx = -t.vx
		}
		t.y += t.vy / tickRate
		if t.y < 0 || t.y > fullHeight {
			t.y = min(max(t.y, 0), fullHeight)
			t.vy = -t.vy
		}
		if g.workload == "counters" {
			t.text = "score " + strconv.Itoa(g.ticks+i)
		}
	}
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	switch g.workload {
	case "motion":
		g.drawDisc(screen, float64(g.ticks*squareStep%windowWidth), squareTop)
	case "steer":
		g.drawDisc(screen, 400+g.steered, squareTop)
	case "tiles":
		g.drawTiles(screen)
	default:
		g.drawThings(screen)
	}
}

func (g *game) drawDisc(screen *ebiten.Image, x, y float64) {
	var options ebiten.DrawImageOptions
	options.GeoM.Translate(x, y)
	screen.DrawImage(g.disc, &options)
}

// drawTiles draws only those in view.
func (g *game) drawTiles(screen *ebiten.Image) {
	const pixelsPerTick = 3
	maxScroll := spriteSide*(g.side-1) - windowWidth
	scroll := g.ticks * pixelsPerTick % maxScroll
	firstColumn := scroll / spriteSide

	for y := range fullHeight / spriteSide {
		for x := firstColumn; x <= firstColumn+windowWidth/spriteSide; x++ {
			if g.tiles[y*g.side+x] != 0 {
				g.drawDisc(screen, float64(spriteSide*x-scroll), float64(spriteSide*y))
			}
		}
	}
}

func (g *game) drawThings(screen *ebiten.Image) {
	var options text.DrawOptions
	options.Filter = ebiten.FilterLinear
	for i := range g.things {
		t := &g.things[i]
		options.GeoM.Reset()
		options.GeoM.Translate(-spriteSide/2, -spriteSide/2)
		if g.workload == "rotated" {
			options.GeoM.Rotate(float64(g.ticks+i) / tickRate)
		}
		options.GeoM.Translate(t.x, t.y)

		const alpha = 0.85
		const full = 255 / alpha // since the colour is premultiplied
		options.ColorScale.Reset()
		options.ColorScale.Scale(float32(t.tint.R)/full, float32(t.tint.G)/full, float32(t.tint.B)/full, alpha)

		if g.workload == "labels" || g.workload == "counters" {
			text.Draw(screen, t.text, g.face, &options)
		} else {
			screen.DrawImage(g.disc, &options.DrawImageOptions)
		}
	}
}

func newDisc() *ebiten.Image {
	const radius = spriteSide / 2
	pixels := image.NewNRGBA(image.Rect(0, 0, spriteSide, spriteSide))
	for y := range spriteSide {
		for x := range spriteSide {
			fromCenter := math.Hypot(float64(x)+0.5-radius, float64(y)+0.5-radius)
			coverage := min(max(radius-fromCenter, 0), 1)
			pixels.SetNRGBA(x, y, color.NRGBA{R: 255, G: 255, B: 255, A: uint8(255 * coverage)})
		}
	}
	return ebiten.NewImageFromImage(pixels)
}

// fill makes that many things, or a tile map with that many along a side.
func (g *game) fill(count int) {
	if g.workload == "tiles" {
		g.side = count
		g.tiles = bytes.Repeat([]byte{1}, count*count)
		return
	}
	for i := range count {
		g.things = append(g.things, thing{
			x:  windowWidth * rand.Float64(),
			y:  fullHeight * rand.Float64(),
			vx: 400*rand.Float64() - 200,
			vy: 400*rand.Float64() - 200,
			tint: color.NRGBA{
				R: uint8(60 + rand.N(195)),
				G: uint8(90 + rand.N(110)),
				B: uint8(85 + rand.N(170)),
				A: 255,
			},
			text: "label " + strconv.Itoa(i),
		})
	}
}

func main() {
	font, err := text.NewGoTextFaceSource(bytes.NewReader(gomedium.TTF))
	if err != nil {
		log.Fatal(err)
	}
	g := &game{workload: os.Args[1], disc: newDisc(), face: &text.GoTextFace{Source: font, Size: 18}}

	if g.workload == "motion" || g.workload == "steer" {
		g.height = stripHeight
		g.disc.Fill(color.White) // the square that the meter watches for
		ebiten.SetWindowPosition(0, 0)
	} else {
		count, err := strconv.Atoi(os.Args[2])
		if err != nil {
			log.Fatal(err)
		}
		g.height = fullHeight
		g.fill(count)
		ebiten.SetVsyncEnabled(false)
		ebiten.SetTPS(ebiten.SyncWithFPS)
	}

	ebiten.SetWindowSize(windowWidth, g.height)
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}
