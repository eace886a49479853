// Prints the size and the hot spot of the cursor that the X server shows, and the sum of its pixels.
#include <X11/extensions/Xfixes.h>
#include <stdio.h>

int main(void) {
  Display *display = XOpenDisplay(NULL);
  XFixesCursorImage *cursor = display ? XFixesGetCursorImage(display) : NULL;
  if (!cursor) return 1;

  unsigned sum = 0;
  for (int i = 0; i < cursor->width * cursor->height; i++) sum += cursor->pixels[i] * (i + 1);
  printf("%d %d %d %d %u\n", cursor->width, cursor->height, cursor->xhot, cursor->yhot, sum);
  return 0;
}
