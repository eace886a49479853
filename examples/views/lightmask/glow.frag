#version 410 core
#include "takt/sprite.glsl"

void main() {
    float strength = 1.0 - smoothstep(0.0, 1.0, length(vDisc));
    // An alpha of 0 covers nothing, so lights that overlap add up.
    fragColor = vec4(vTint.rgb * strength, 0.0);
}
