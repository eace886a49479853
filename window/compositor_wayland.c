//go:build linux && wayland

#include "compositor_wayland.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>

// The messages of the presentation-time protocol, version 1, by name and signature.

enum { PRESENTATION_DESTROY, PRESENTATION_FEEDBACK };

static const struct wl_interface feedback_interface;
static const struct wl_interface *no_objects[7];
static const struct wl_interface *an_output[] = {&wl_output_interface};
static const struct wl_interface *surface_and_feedback[] = {&wl_surface_interface, &feedback_interface};

static const struct wl_interface presentation_interface = {
    .name = "wp_presentation",
    .version = 1,
    .method_count = 2,
    .methods = (const struct wl_message[]){{"destroy", "", no_objects}, {"feedback", "on", surface_and_feedback}},
    .event_count = 1,
    .events = (const struct wl_message[]){{"clock_id", "u", no_objects}},
};

static const struct wl_interface feedback_interface = {
    .name = "wp_presentation_feedback",
    .version = 1,
    .event_count = 3,
    .events = (const struct wl_message[]){
        {"sync_output", "o", an_output}, {"presented", "uuuuuuu", no_objects}, {"discarded", "", no_objects}},
};

typedef void (*handler)(void);

static int64_t nanoseconds(int64_t seconds, int64_t rest) { return seconds * 1000000000 + rest; }

static void forget_feedback(struct swap *swap) {
  if (swap->feedback) wl_proxy_destroy(swap->feedback);
  swap->feedback = NULL;
}

// This comes once for each time that the program has bound the output. GLFW tags its own.
static void on_sync_output(struct swap *swap, struct wl_proxy *feedback, struct wl_output *output) {
  const char *const *tag = output ? wl_proxy_get_tag((struct wl_proxy *)output) : NULL;
  if (tag && tag == wl_proxy_get_tag(swap->line->glfw_surface)) swap->line->output = output;
}

static void on_presented(struct swap *swap, struct wl_proxy *feedback, uint32_t seconds_high, uint32_t seconds_low,
                         uint32_t rest, uint32_t period, uint32_t count_high, uint32_t count_low, uint32_t flags) {
  swap->line->period_ns = period;
  swap->shown_ns = nanoseconds((int64_t)seconds_high << 32 | seconds_low, rest);
  forget_feedback(swap);
}

static void on_discarded(struct swap *swap, struct wl_proxy *feedback) { forget_feedback(swap); }

static void on_clock(struct line *line, struct wl_proxy *presentation, uint32_t clock) { line->clock = clock; }

static void on_frame_wanted(void *data, struct wl_callback *callback, uint32_t time) {
  struct line *line = data;
  wl_callback_destroy(callback);
  line->frame_callback = NULL;
}

static void on_global(void *data, struct wl_registry *registry, uint32_t name, const char *interface, uint32_t version) {
  static handler handlers[] = {(handler)on_clock};
  struct line *line = data;
  if (strcmp(interface, presentation_interface.name) != 0) return;
  line->presentation = wl_registry_bind(registry, name, &presentation_interface, 1);
  wl_proxy_add_listener(line->presentation, handlers, line);
}

static void on_global_removed(void *data, struct wl_registry *registry, uint32_t name) {}

// on_queue returns a stand-in for an object, whose requests are answered on that queue.
static void *on_queue(void *object, struct wl_event_queue *queue) {
  struct wl_proxy *wrapper = wl_proxy_create_wrapper(object);
  wl_proxy_set_queue(wrapper, queue);
  return wrapper;
}

struct line *line_open(struct wl_display *display, struct wl_surface *surface) {
  static const struct wl_registry_listener listener = {on_global, on_global_removed};
  struct line *line = calloc(1, sizeof *line);
  if (!line) return NULL;
  line->display = display;
  line->queue = wl_display_create_queue(display);
  line->glfw_surface = (struct wl_proxy *)surface;
  line->surface = on_queue(surface, line->queue);

  struct wl_display *wrapper = on_queue(display, line->queue);
  struct wl_registry *registry = wl_display_get_registry(wrapper);
  wl_registry_add_listener(registry, &listener, line);
  wl_display_roundtrip_queue(display, line->queue); // for the globals
  wl_display_roundtrip_queue(display, line->queue); // and then the clock
  wl_registry_destroy(registry);
  wl_proxy_wrapper_destroy(wrapper);
  return line;
}

void line_close(struct line *line) {
  for (int i = 0; i < MAX_AWAITED; i++) forget_feedback(&line->swaps[i]);
  if (line->frame_callback) wl_callback_destroy(line->frame_callback);
  if (line->presentation) {
    wl_proxy_marshal(line->presentation, PRESENTATION_DESTROY);
    wl_proxy_destroy(line->presentation);
  }
  wl_proxy_wrapper_destroy(line->surface);
  wl_event_queue_destroy(line->queue);
  free(line);
}

bool line_read(struct line *line, int timeout_ms) {
  // This fails if events are waiting already. Otherwise no other reader can take ours meanwhile.
  if (wl_display_prepare_read_queue(line->display, line->queue) == 0) {
    struct pollfd socket = {.fd = wl_display_get_fd(line->display), .events = POLLIN};
    wl_display_flush(line->display);
    if (poll(&socket, 1, timeout_ms) > 0) {
      wl_display_read_events(line->display);
    } else {
      wl_display_cancel_read(line->display);
    }
  }
  return wl_display_dispatch_queue_pending(line->display, line->queue) >= 0;
}

void line_announce_swap(struct line *line) {
  static const struct wl_callback_listener listener = {on_frame_wanted};
  static handler handlers[] = {(handler)on_sync_output, (handler)on_presented, (handler)on_discarded};
  if (!line->frame_callback) {
    line->frame_callback = wl_surface_frame(line->surface);
    wl_callback_add_listener(line->frame_callback, &listener, line);
  }
  if (!line->presentation) return;

  struct swap *swap = &line->swaps[line->announced % MAX_AWAITED];
  line->announced++;
  if (line->announced - line->reported > MAX_AWAITED) line->reported++; // nobody has asked for the oldest
  forget_feedback(swap);
  *swap = (struct swap){.line = line};
  swap->feedback =
      wl_proxy_marshal_constructor(line->presentation, PRESENTATION_FEEDBACK, &feedback_interface, line->surface, NULL);
  wl_proxy_add_listener(swap->feedback, handlers, swap);
}

struct report line_next_report(struct line *line) {
  struct swap *swap = &line->swaps[line->reported % MAX_AWAITED];
  if (swap->feedback) line_read(line, 0);
  if (line->reported == line->announced || swap->feedback) return (struct report){.found = false};
  line->reported++;

  struct report report = {.found = true, .discarded = !swap->shown_ns, .swaps_ago = line->announced - line->reported};
  if (!report.discarded) {
    struct timespec now;
    clock_gettime(line->clock, &now);
    report.age_ns = nanoseconds(now.tv_sec, now.tv_nsec) - swap->shown_ns;
  }
  return report;
}
