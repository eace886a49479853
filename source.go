package main

import "embed"

// source is Takt's own, which takt new copies into a game.
//
//go:embed go.mod go.sum LICENSE main.go source.go engine gl input internal loop scene shaders window examples/starters
var source embed.FS
