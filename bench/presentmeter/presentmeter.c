// presentmeter asks a Wayland compositor when each frame of an EGL program reached the screen.
// See README.md beside this file.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "presentation-time.h"

enum { MAX_FRAMES = 1 << 18, MAX_WIDTH = 8192 };

typedef struct {
  double polled, shown; // in seconds; shown is 0 while unknown, and NAN if the frame never was
  double marker;        // in pixels
} frame;

static frame frames[MAX_FRAMES];
static int count;
static double polled, refresh;
static struct wl_display *display;
static struct wl_surface *surface;
static struct wl_event_queue *queue;
static struct wp_presentation *presentation;
static clockid_t compositor_clock = CLOCK_MONOTONIC;

static double setting(const char *name, double fallback) {
  const char *text = getenv(name);
  return text && *text ? atof(text) : fallback;
}

static double seconds(clockid_t clock) {
  struct timespec t;
  clock_gettime(clock, &t);
  return t.tv_sec + t.tv_nsec * 1e-9;
}

static void *real_dlsym(void *handle, const char *name) {
  static void *(*next)(void *, const char *);
  if (!next) next = dlvsym(RTLD_NEXT, "dlsym", "GLIBC_2.34");
  return next(handle, name);
}

static void *real(const char *library, const char *name) { return real_dlsym(dlopen(library, RTLD_LAZY), name); }

static void *gl(const char *name) { return ((void *(*)(const char *))real("libEGL.so.1", "eglGetProcAddress"))(name); }

// marker_position is the mean x of the bright pixels on the back buffer's middle row, or NAN.
static double marker_position(void *egl, void *drawable) {
  enum { EGL_HEIGHT = 0x3056, EGL_WIDTH, READ_FRAMEBUFFER = 0x8CA8, READ_BINDING = 0x8CAA, RGBA = 0x1908, BYTES = 0x1401 };
  static uint8_t row[4 * MAX_WIDTH];
  unsigned (*query)(void *, void *, int, int *) = real("libEGL.so.1", "eglQuerySurface");
  void (*get)(unsigned, int *) = gl("glGetIntegerv");
  void (*bind)(unsigned, unsigned) = gl("glBindFramebuffer");
  void (*pixels)(int, int, int, int, unsigned, unsigned, void *) = gl("glReadPixels");
  int width = 0, height = 0, bound = 0;
  query(egl, drawable, EGL_WIDTH, &width);
  query(egl, drawable, EGL_HEIGHT, &height);
  if (width > MAX_WIDTH) width = MAX_WIDTH;
  get(READ_BINDING, &bound);
  bind(READ_FRAMEBUFFER, 0);
  pixels(0, height / 2, width, 1, RGBA, BYTES, row);
  bind(READ_FRAMEBUFFER, bound);
  double sum = 0, bright = 0;
  for (int x = 0; x < width; x++)
    if (row[4 * x] > 200 && row[4 * x + 1] > 200 && row[4 * x + 2] > 200) sum += x, bright++;
  return bright ? sum / bright : NAN;
}

static void on_output(void *f, struct wp_presentation_feedback *feedback, struct wl_output *output) {}

static void on_presented(void *f, struct wp_presentation_feedback *feedback, uint32_t high, uint32_t low, uint32_t ns,
                         uint32_t period, uint32_t sequence_high, uint32_t sequence_low, uint32_t flags) {
  ((frame *)f)->shown = ((uint64_t)high << 32 | low) + ns * 1e-9;
  refresh = period * 1e-9;
  wp_presentation_feedback_destroy(feedback);
}

static void on_discarded(void *f, struct wp_presentation_feedback *feedback) {
  ((frame *)f)->shown = NAN;
  wp_presentation_feedback_destroy(feedback);
}

static void on_clock(void *data, struct wp_presentation *p, uint32_t clock) { compositor_clock = clock; }

static void on_global(void *data, struct wl_registry *registry, uint32_t name, const char *interface, uint32_t version) {
  static const struct wp_presentation_listener listener = {on_clock};
  if (strcmp(interface, "wp_presentation")) return;
  presentation = wl_registry_bind(registry, name, &wp_presentation_interface, 1);
  wp_presentation_add_listener(presentation, &listener, NULL);
}

static void on_global_gone(void *data, struct wl_registry *registry, uint32_t name) {}

static void subscribe(void) {
  static const struct wl_registry_listener listener = {on_global, on_global_gone};
  struct wl_display *wrapper = wl_proxy_create_wrapper(display);
  wl_proxy_set_queue((struct wl_proxy *)wrapper, queue = wl_display_create_queue(display));
  wl_registry_add_listener(wl_display_get_registry(wrapper), &listener, NULL);
  wl_display_roundtrip_queue(display, queue);
  wl_display_roundtrip_queue(display, queue);
  if (!presentation) fputs("presentmeter: this compositor has no wp_presentation\n", stderr), _exit(1);
}

static int ascending(const void *a, const void *b) {
  double d = *(const double *)a - *(const double *)b;
  return (d > 0) - (d < 0);
}

static double percentile(double *values, int n, double p) {
  qsort(values, n, sizeof *values, ascending);
  return n ? values[(int)ceil(p * n) - 1] : NAN;
}

static void report(double cpu, double wall) {
  static double latency[MAX_FRAMES], judder[MAX_FRAMES], interval[MAX_FRAMES];
  double speed = setting("PRESENTMETER_MARKER_SPEED", 0);
  int shown = 0, steps = 0, discarded = 0;
  FILE *rows = getenv("PRESENTMETER_CSV") ? fopen(getenv("PRESENTMETER_CSV"), "w") : NULL;
  if (rows) fputs("polled_s,shown_s,marker_px\n", rows);
  for (frame *f = frames, *last = NULL; f < frames + count; f++) {
    if (rows) fprintf(rows, "%.6f,%.6f,%.1f\n", f->polled, f->shown, f->marker);
    discarded += isnan(f->shown);
    if (!(f->shown > 0)) continue;
    if (last) {
      latency[shown] = (f->shown - f->polled) * 1e3, interval[shown++] = (f->shown - last->shown) * 1e3;
      if (f->marker >= last->marker) // not NAN, and not the jump back to the left edge
        judder[steps++] = fabs((f->marker - last->marker) / speed - (f->shown - last->shown)) * 1e3;
    }
    last = f;
  }
  if (rows) fclose(rows);
  int long_frames = 0;
  double usual = percentile(interval, shown, .5);
  double total = 0;
  for (int i = 0; i < shown; i++) long_frames += interval[i] > 1.5 * usual, total += interval[i];
  printf("presentmeter shown=%d discarded=%d long=%d refresh_ms=%.3f interval_p50_ms=%.3f interval_p99_ms=%.3f "
         "latency_p50_ms=%.2f latency_p90_ms=%.2f cpu_percent=%.1f", shown, discarded, long_frames, refresh * 1e3, usual,
         percentile(interval, shown, .99), percentile(latency, shown, .5), percentile(latency, shown, .9), cpu / wall * 100);
  printf(" fps=%.3f", shown / total * 1e3);
  if (speed > 0)
    printf(" judder_p50_ms=%.3f judder_p90_ms=%.3f judder_p99_ms=%.3f", percentile(judder, steps, .5),
           percentile(judder, steps, .9), percentile(judder, steps, .99));
  puts("");
  fflush(stdout);
}

unsigned eglSwapBuffers(void *egl, void *drawable) {
  static const struct wp_presentation_feedback_listener listener = {on_output, on_presented, on_discarded};
  static unsigned (*swap)(void *, void *);
  static double first, start, cpu_at_start;
  double now = seconds(CLOCK_MONOTONIC);
  if (!swap) swap = real("libEGL.so.1", "eglSwapBuffers"), first = now;
  if (!display || !surface || now - first < setting("PRESENTMETER_WARMUP_S", 2)) return swap(egl, drawable);
  if (!queue) return subscribe(), swap(egl, drawable);
  if (!count) start = now, cpu_at_start = seconds(CLOCK_PROCESS_CPUTIME_ID);

  frame *f = &frames[count++];
  *f = (frame){polled, 0, setting("PRESENTMETER_MARKER_SPEED", 0) > 0 ? marker_position(egl, drawable) : NAN};
  wp_presentation_feedback_add_listener(wp_presentation_feedback(presentation, surface), &listener, f);
  unsigned swapped = swap(egl, drawable);
  wl_display_dispatch_queue_pending(display, queue);
  if (count == MAX_FRAMES || now - start >= setting("PRESENTMETER_S", 5)) {
    report(seconds(CLOCK_PROCESS_CPUTIME_ID) - cpu_at_start, now - start);
    _exit(0);
  }
  return swapped;
}

// A program that is about to read its input calls this. A frame's latency counts from the last call.
int wl_display_prepare_read(struct wl_display *d) {
  static int (*prepare)(struct wl_display *);
  if (!prepare) prepare = real("libwayland-client.so.0", "wl_display_prepare_read");
  display = d, polled = seconds(compositor_clock);
  return prepare(d);
}

void *wl_egl_window_create(struct wl_surface *s, int width, int height) {
  if (!surface) surface = s;
  return ((void *(*)(struct wl_surface *, int, int))real("libwayland-egl.so.1", "wl_egl_window_create"))(s, width, height);
}

// GLFW and SDL look these up at run time, so the look-up is answered here too.
void *dlsym(void *handle, const char *name) {
  if (!strcmp(name, "eglSwapBuffers")) return eglSwapBuffers;
  if (!strcmp(name, "wl_egl_window_create")) return wl_egl_window_create;
  if (!strcmp(name, "wl_display_prepare_read")) return wl_display_prepare_read;
  return real_dlsym(handle, name);
}
