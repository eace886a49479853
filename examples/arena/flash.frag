#version 410 core
#include "takt/sprite.glsl"

// A sprite's first number is how white it flashes.
void main() {
    vec4 color = spriteColor();
    fragColor = mix(color, vec4(color.a), vData.x);
}
