// The loop that most programs have, on SDL2: poll, move by the time that passed, draw, swap.
// Its workloads are motion and steer.
#include <SDL.h>
#include <SDL_opengl.h>
#include <stdbool.h>
#include <string.h>

enum { WIDTH = 1280, HEIGHT = 64, SIDE = 16, SPEED = 1200 };

static bool pump(void) {
  for (SDL_Event event; SDL_PollEvent(&event);)
    if (event.type == SDL_QUIT) return false;
  return true;
}

static void draw(double x) {
  glDisable(GL_SCISSOR_TEST);
  glClearColor(0, 0, 0, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  glEnable(GL_SCISSOR_TEST);
  glScissor(SDL_lround(x), (HEIGHT - SIDE) / 2, SIDE, SIDE);
  glClearColor(1, 1, 1, 1);
  glClear(GL_COLOR_BUFFER_BIT);
}

int main(int argc, char **argv) {
  if (argc != 2 || (strcmp(argv[1], "motion") && strcmp(argv[1], "steer"))) return 2;
  bool steered = !strcmp(argv[1], "steer");

  SDL_Init(SDL_INIT_VIDEO);
  SDL_Window *window = SDL_CreateWindow("SDL2", 0, 0, WIDTH, HEIGHT, SDL_WINDOW_OPENGL);
  if (!window || !SDL_GL_CreateContext(window)) {
    SDL_Log("%s", SDL_GetError());
    return 1;
  }
  SDL_GL_SetSwapInterval(1);

  const Uint8 *keys = SDL_GetKeyboardState(NULL);
  double x = steered ? 400 : 0;
  for (Uint64 last = SDL_GetPerformanceCounter(); pump();) {
    Uint64 now = SDL_GetPerformanceCounter();
    double passed = (double)(now - last) / SDL_GetPerformanceFrequency();
    last = now;
    int direction = steered ? keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT] : 1;
    x += direction * SPEED * passed;
    if (!steered && x > WIDTH - SIDE) x = 0;
    draw(x);
    SDL_GL_SwapWindow(window);
  }
}
