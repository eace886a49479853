#version 410 core
#include "takt/effect.glsl"

uniform vec3 uFogColor;
uniform float uHalfHiddenAt;

void main() {
    // The straight distance, unlike the depth, stays the same when the camera turns.
    float away = length(cameraPositionAt(vUV)) / uHalfHiddenAt;
    float seen = exp2(-away * away); // squared, to keep what is near clear
    fragColor = vec4(mix(uFogColor, texture(uFrame, vUV).rgb, seen), 1.0);
}
