#include "takt/surface.glsl"

void main() {
    surface(); // for its cut-out: only depth is drawn
}
