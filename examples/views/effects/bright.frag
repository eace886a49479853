#version 410 core
#include "takt/effect.glsl"

void main() {
    // Only light that is too bright for the screen spills over.
    fragColor = vec4(max(texture(uFrame, vUV).rgb - 1.0, 0.0), 1.0);
}
