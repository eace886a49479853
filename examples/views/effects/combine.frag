#version 410 core
#include "takt/effect.glsl"

const float strength = 0.6;

void main() {
    // uFrame is the small blur by now. uFullFrame is still what the fog left.
    fragColor = vec4(texture(uFullFrame, vUV).rgb + strength * texture(uFrame, vUV).rgb, 1.0);
}
