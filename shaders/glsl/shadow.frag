#include "takt/surface.glsl"

void main() {
    surface(); // for its holes: only depth is drawn
}
