#include "takt/lighting.glsl"

void main() {
    fragColor = lit(surface());
}
