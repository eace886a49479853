package window

/*
#cgo LDFLAGS: -lm
#include <math.h>
#include <string.h>

// These are GLFW's own, which its Go bindings link in.
typedef struct { unsigned char buttons[15]; float axes[6]; } pad_state;
int glfwGetGamepadState(int stick, pad_state *state);
double glfwGetTime(void);
void glfwWaitEventsTimeout(double timeout);

enum { STICKS = 16 };
static const double pad_interval = 0.04; // seconds: shorter than a quick tap
static const float pad_noise = 0.05;     // by which the axes of a pad that lies still may wander

static int pad_changed(int stick, const pad_state *before) {
	pad_state now;
	glfwGetGamepadState(stick, &now); // all zero if there is none
	for (int axis = 0; axis < 6; axis++) {
		if (fabsf(now.axes[axis] - before->axes[axis]) > pad_noise) return 1;
	}
	return memcmp(now.buttons, before->buttons, sizeof now.buttons) != 0;
}

static void wait_watching_pads(double timeout) {
	pad_state before[STICKS];
	for (int stick = 0; stick < STICKS; stick++) glfwGetGamepadState(stick, &before[stick]);

	for (double left = timeout; left > 0; left -= pad_interval) {
		double wait = fmin(left, pad_interval);
		double start = glfwGetTime();
		glfwWaitEventsTimeout(wait);
		if (glfwGetTime() - start < wait) return; // something has come
		for (int stick = 0; stick < STICKS; stick++) {
			if (pad_changed(stick, &before[stick])) return;
		}
	}
}
*/
import "C"

import "time"

// waitWatchingPads waits for events, and reads the pads now and then, since no system wakes a window for them.
// It stays in C meanwhile: each return to Go wakes more of the runtime's threads, at several times the cost.
func waitWatchingPads(timeout time.Duration) { C.wait_watching_pads(C.double(timeout.Seconds())) }
