// Package limits tests the loaders with files that ask for much, some under a cap on memory. It makes them itself.
package limits
