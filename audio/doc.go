// Package audio plays effects and music in step with a game's ticks. Only a game that imports it links it.
//
//	shot, err = audio.Load(assets, "shot.wav") // or Stream, for music
//	if err != nil {
//		return err
//	}
//	audio.Of(t).Music.Play(song).SetLoop(true)    // in Start
//	audio.Of(t).Effects.Play(shot).SetPitch(1.2)  // in Update
//
// A sound starts at the time of its tick, a fixed delay later. What a tick can ask of a [Voice] is worked out
// from the ticks, and never read from the card: it is the same with no card, and in a replay.
//
// The loaders may be called on any goroutine, and all else on the loop's.
package audio
