// Preloaded into a program, this stands in for the kernel's driver of a pad with four buttons and one stick.
// The folder that TAKT_PAD names takes the place of /dev/input, and its event0 is a named pipe.
#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <linux/input.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static int pad = -1;

DIR *opendir(const char *path) {
  DIR *(*real)(const char *) = dlsym(RTLD_NEXT, "opendir");
  return real(strcmp(path, "/dev/input") == 0 ? getenv("TAKT_PAD") : path);
}

int open(const char *path, int flags, ...) {
  if (strcmp(path, "/dev/input/event0") == 0) {
    char pipe[4096];
    snprintf(pipe, sizeof pipe, "%s/event0", getenv("TAKT_PAD"));
    pad = openat(AT_FDCWD, pipe, O_RDWR | O_NONBLOCK); // being a writer too, it never reads an end
    return pad;
  }
  va_list rest;
  va_start(rest, flags);
  int mode = va_arg(rest, int);
  va_end(rest);
  return openat(AT_FDCWD, path, flags, mode);
}

static void set_bits(unsigned char *bits, int first, int count) {
  for (int bit = first; bit < first + count; bit++) bits[bit / 8] |= 1 << bit % 8;
}

int ioctl(int file, unsigned long request, ...) {
  va_list rest;
  va_start(rest, request);
  void *answer = va_arg(rest, void *);
  va_end(rest);
  if (file != pad) return syscall(SYS_ioctl, file, request, answer);

  int size = _IOC_SIZE(request);
  memset(answer, 0, size);
  if (request == EVIOCGID) *(struct input_id *)answer = (struct input_id){BUS_USB, 0xabcd, 0x1234, 1};
  if (request == EVIOCGBIT(0, size)) set_bits(answer, EV_KEY, EV_ABS - EV_KEY + 1);
  if (request == EVIOCGBIT(EV_KEY, size)) set_bits(answer, BTN_GAMEPAD, 4);
  if (request == EVIOCGBIT(EV_ABS, size)) set_bits(answer, ABS_X, 2);
  return 0;
}
