#version 410 core
#include "takt/sprite.glsl"

void main() {
    float strength = 1.0 - smoothstep(0.0, 1.0, length(vDisc));
    fragColor = vTint * strength;
}
