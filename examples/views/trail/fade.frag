#version 410 core
#include "takt/pass.glsl"

uniform sampler2D uBefore;
uniform float uHalfLife;
uniform float uFrameTime;

void main() {
    // Two short frames keep as much as one long one, so the frame rate does not matter.
    float kept = exp2(-uFrameTime / uHalfLife);
    vec4 tail = texture(uBefore, vImageUV) * kept;
    // A sum would grow with the number of frames. The brighter of the two does not.
    fragColor = max(texture(uFrame, vUV), tail);
}
