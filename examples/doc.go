// Package examples holds the tutorial, the smallest programs and the starter games.
package examples
