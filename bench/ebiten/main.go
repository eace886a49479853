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
	side     int
}

func (g *game) Layout(_, _ int) (width, height int) { return 1280, g.height }

func (g *game) Update() error {
	g.ticks++
	if ebiten.IsKeyPressed(ebiten.KeyRight) {
		g.steered += 20
	}
	if ebiten.IsKeyPressed(ebiten.KeyLeft) {
		g.steered -= 20
	}
	for i := range g.things {
		t := &g.things[i]
		if t.x += t.vx / 60; t.x < 0 || t.x > 1280 {
			t.x, t.vx = min(max(t.x, 0), 1280), -t.vx
		}
		if t.y += t.vy / 60; t.y < 0 || t.y > 720 {
			t.y, t.vy = min(max(t.y, 0), 720), -t.vy
		}
		if g.workload == "counters" {
			t.text = "score " + strconv.Itoa(g.ticks+i)
		}
	}
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	var options text.DrawOptions
	place := func(x, y float64) *ebiten.DrawImageOptions {
		options.GeoM.Reset()
		options.GeoM.Translate(x, y)
		return &options.DrawImageOptions
	}
	if g.workload == "motion" {
		screen.DrawImage(g.disc, place(float64(g.ticks%64*20), 24))
	}
	if g.workload == "steer" {
		screen.DrawImage(g.disc, place(400+g.steered, 24))
	}
	if g.workload == "tiles" { // only those in view
		scroll := g.ticks * 3 % (16*g.side - 1296)
		for y := range 45 {
			for x := scroll / 16; x <= scroll/16+80; x++ {
				if g.tiles[y*g.side+x] != 0 {
					screen.DrawImage(g.disc, place(float64(16*x-scroll), float64(16*y)))
				}
			}
		}
	}
	options.Filter = ebiten.FilterLinear
	for i := range g.things {
		t := &g.things[i]
		place(-8, -8)
		if g.workload == "rotated" {
			options.GeoM.Rotate(float64(g.ticks+i) / 60)
		}
		options.GeoM.Translate(t.x, t.y)
		options.ColorScale.Reset()
		options.ColorScale.Scale(float32(t.tint.R)/300, float32(t.tint.G)/300, float32(t.tint.B)/300, 0.85)
		if g.workload == "labels" || g.workload == "counters" {
			text.Draw(screen, t.text, g.face, &options)
		} else {
			screen.DrawImage(g.disc, &options.DrawImageOptions)
		}
	}
}

func main() {
	g, count := &game{workload: os.Args[1], height: 64}, 0
	picture := image.NewNRGBA(image.Rect(0, 0, 16, 16))
	for i := range 16 * 16 {
		inside := min(max(8-math.Hypot(float64(i%16)-7.5, float64(i/16)-7.5), 0), 1)
		picture.SetNRGBA(i%16, i/16, color.NRGBA{255, 255, 255, uint8(255 * inside)})
	}
	g.disc = ebiten.NewImageFromImage(picture)
	if g.workload == "motion" || g.workload == "steer" {
		ebiten.SetWindowPosition(0, 0)
		g.disc.Fill(color.White)
	} else {
		g.height = 720
		count, _ = strconv.Atoi(os.Args[2])
		ebiten.SetVsyncEnabled(false)
		ebiten.SetTPS(ebiten.SyncWithFPS)
	}
	if g.workload == "tiles" {
		g.side, g.tiles, count = count, bytes.Repeat([]byte{1}, count*count), 0
	}
	for i := range count {
		tint := color.NRGBA{uint8(60 + rand.N(195)), uint8(90 + rand.N(110)), uint8(85 + rand.N(170)), 255}
		g.things = append(g.things, thing{
			1280 * rand.Float64(), 720 * rand.Float64(), 400*rand.Float64() - 200, 400*rand.Float64() - 200,
			tint, "label " + strconv.Itoa(i),
		})
	}
	source, err := text.NewGoTextFaceSource(bytes.NewReader(gomedium.TTF))
	if err == nil {
		g.face = &text.GoTextFace{Source: source, Size: 18}
		ebiten.SetWindowSize(1280, g.height)
		err = ebiten.RunGame(g)
	}
	if err != nil {
		log.Fatal(err)
	}
}
