// The workloads in SFML: pacing HZ, uneven, motion, sprites N, sprites-kept N.
#include <SFML/Graphics.hpp>
#include <algorithm>
#include <chrono>
#include <cmath>
#include <random>
#include <string>
#include <vector>

static std::mt19937 generator(1);
static float uniform(float low, float high) { return std::uniform_real_distribution<float>(low, high)(generator); }

static bool pump(sf::RenderWindow &window) {
  for (sf::Event event; window.pollEvent(event);)
    if (event.type == sf::Event::Closed) return false;
  return true;
}

static void pacing(unsigned hz, bool uneven) {
  sf::RenderWindow window({320, 240}, "SFML");
  window.setFramerateLimit(hz);
  while (pump(window)) {
    if (uneven) {
      auto until = std::chrono::steady_clock::now() + std::chrono::duration<double, std::milli>(uniform(1, 5));
      while (std::chrono::steady_clock::now() < until) {}
    }
    window.clear();
    window.display();
  }
}

// SFML has no loop of its own, so this is the catch-up loop that its books teach.
static void motion() {
  sf::RenderWindow window({1280, 64}, "SFML");
  window.setVerticalSyncEnabled(true);
  sf::RectangleShape square({16, 16});
  const sf::Time tick = sf::seconds(1.f / 60);
  sf::Clock clock;
  sf::Time owed;
  for (float x = 0; pump(window);) {
    for (owed += clock.restart(); owed >= tick; owed -= tick) x = x + 20 > 1280 - 16 ? 0 : x + 20;
    square.setPosition(x, 24);
    window.clear();
    window.draw(square);
    window.display();
  }
}

// One vertex array. It is built anew each frame, as a game whose sprites come and go must, or it is
// kept, with only the positions written. It stays in the program's memory either way, so the no-op
// driver never reads it: unlike Takt's, this engine cost holds no upload.
static void sprites(size_t count, bool kept) {
  sf::RenderWindow window({1280, 720}, "SFML");
  sf::Image picture;
  picture.create(16, 16);
  for (unsigned y = 0; y < 16; y++)
    for (unsigned x = 0; x < 16; x++)
      picture.setPixel(x, y, sf::Color(255, 255, 255, 255 * std::clamp(8 - std::hypot(x - 7.5, y - 7.5), 0., 1.)));
  sf::Texture disc;
  disc.loadFromImage(picture);
  disc.setSmooth(true);

  const sf::Vector2f corners[] = {{0, 0}, {16, 0}, {16, 16}, {0, 16}};
  std::vector<sf::Vector2f> positions(count), velocities(count);
  std::vector<sf::Color> tints;
  sf::VertexArray array(sf::Quads, 4 * count);
  sf::Vertex *vertices = &array[0];
  for (size_t i = 0; i < count; i++) {
    positions[i] = {uniform(0, 1280), uniform(0, 720)};
    velocities[i] = {uniform(-200, 200), uniform(-200, 200)};
    tints.emplace_back(uniform(60, 255), uniform(90, 200), uniform(85, 255), 217);
    for (int k = 0; k < 4; k++) vertices[4 * i + k] = sf::Vertex({}, tints[i], corners[k]);
  }
  while (pump(window)) {
    if (!kept) array.clear();
    for (size_t i = 0; i < count; i++) {
      sf::Vector2f &p = positions[i], &v = velocities[i];
      p += v * (1.f / 60);
      if (p.x < 0 || p.x > 1280) p.x = std::clamp(p.x, 0.f, 1280.f), v.x = -v.x;
      if (p.y < 0 || p.y > 720) p.y = std::clamp(p.y, 0.f, 720.f), v.y = -v.y;
      for (int k = 0; k < 4; k++) {
        sf::Vector2f at = p + corners[k] - sf::Vector2f(8, 8);
        if (kept) vertices[4 * i + k].position = at;
        else array.append(sf::Vertex(at, tints[i], corners[k]));
      }
    }
    window.clear();
    window.draw(array, &disc);
    window.display();
  }
}

int main(int argc, char **argv) {
  std::string workload = argc > 1 ? argv[1] : "";
  if (workload == "pacing" && argc == 3) pacing(std::stoi(argv[2]), false);
  else if (workload == "uneven") pacing(60, true);
  else if (workload == "motion") motion();
  else if (workload.rfind("sprites", 0) == 0 && argc == 3) sprites(std::stoul(argv[2]), workload == "sprites-kept");
  else return 2;
}
