// Package examples holds the tutorial, the smallest programs, the starter games and the demo's scenes.
package examples
