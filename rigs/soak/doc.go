// Package soak abuses a running game, and checks that nothing it holds grows. See scripts/soak.
package soak
