#version 410 core
#include "takt/lighting.glsl"

uniform float uTime;

const float bandDensity = 28.0; // radians a metre
const float bandSpeed = 4.0;    // radians a second
const float leastGlow = 0.3;
const float bandGlow = 3.0; // above 1, so that it blooms

// Bands of light rise through the orb, and its rim glows.
void main() {
    Surface s = surface();

    vec3 toEye = normalize(uEye.xyz - s.position * uEye.w);
    float rim = 1.0 - abs(dot(s.normal, toEye));

    float wave = sin(bandDensity * s.position.y - bandSpeed * uTime);
    float band = smoothstep(0.2, 0.9, wave);

    s.emissive = s.color * (leastGlow + bandGlow * band) + vec3(rim * rim * rim);
    fragColor = lit(s);
}
