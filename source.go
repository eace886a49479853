package main

import "embed"

// source is Takt's own, which takt new copies into a game. It has the takt program, for go tool takt,
// and leaves out rigs, bench and scripts, which only serve work on Takt itself.
//
//go:embed go.mod go.sum LICENSE README.md CHANGELOG.md docs
//go:embed main.go dispatch.go source.go tools examples
//go:embed audio engine gl input internal loop scene shaders window
var source embed.FS
