#include "takt/sprite.glsl"

void main() {
    fragColor = spriteColor();
}
