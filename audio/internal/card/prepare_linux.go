package card

/*
#cgo pkg-config: alsa
#include <alsa/asoundlib.h>

static void say_nothing(const char *file, int line, const char *function, int err, const char *format, ...) {}

static int try_default(void) {
	snd_lib_error_set_handler(say_nothing);
	snd_pcm_t *pcm;
	int err = snd_pcm_open(&pcm, "default", SND_PCM_STREAM_PLAYBACK, SND_PCM_NONBLOCK);
	if (err >= 0) snd_pcm_close(pcm);
	return err;
}
*/
import "C"

import "fmt"

// prepare keeps ALSA from printing, and tries the default device. If that fails, oto would go on to every other one,
// where libraries that are not ALSA print, and the sound could come out of any.
func prepare() error {
	if code := C.try_default(); code < 0 {
		return fmt.Errorf("cannot open the default sound card (%s)", C.GoString(C.snd_strerror(code)))
	}
	return nil
}
