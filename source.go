package main

import "embed"

// source is Takt's own, which takt new copies into a game.
//
//go:embed go.mod go.sum LICENSE README.md CHANGELOG.md main.go source.go docs engine examples gl input internal loop scene shaders tools window
var source embed.FS
