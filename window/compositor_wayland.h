//go:build linux && wayland

// The part of compositor_wayland.go that has to be C: libwayland's calls take varying arguments, and
// deliver events to C functions.
#include <stdbool.h>
#include <stdint.h>
#include <time.h>
#include <wayland-client.h>

// How many swaps may await their report. Without vsync, many are made while one goes to the screen.
enum { MAX_AWAITED = 256 };

struct swap {
  struct line *line;
  struct wl_proxy *feedback; // until the compositor has answered
  int64_t shown_ns;          // on its clock; zero if the frame was discarded
};

struct line {
  struct wl_display *display;
  struct wl_event_queue *queue;       // of its own, so that reading it delivers no input
  struct wl_proxy *glfw_surface;
  struct wl_surface *surface;         // the same, wrapped so that answers go to that queue
  struct wl_callback *frame_callback; // until the compositor wants another frame
  struct wl_proxy *presentation;      // null if the compositor makes no reports
  struct wl_output *output;           // GLFW's, where the last frame was shown; only ever compared
  uint32_t period_ns;                 // of that output; zero if it varies
  clockid_t clock;

  struct swap swaps[MAX_AWAITED]; // a ring
  int64_t announced, reported;
};

struct report {
  bool found, discarded;
  int swaps_ago;
  int64_t age_ns;
};

// line_open returns null if there is no memory.
struct line *line_open(struct wl_display *display, struct wl_surface *surface);
void line_close(struct line *line);

// line_read handles the events that come within the time. It returns false if the connection is lost.
bool line_read(struct line *line, int timeout_ms);

// line_announce_swap asks for a frame callback and a report, which the next swap's commit carries.
void line_announce_swap(struct line *line);

// line_next_report returns the reports in the order of the swaps.
struct report line_next_report(struct line *line);
