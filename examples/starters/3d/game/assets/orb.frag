#version 410 core
#include "takt/lighting.glsl"

uniform float uTime;

// Bands of light rise through the orb, and its rim glows.
void main() {
    Surface s = surface();
    float rim = 1.0 - abs(dot(s.normal, normalize(uEye.xyz - s.position)));
    float band = smoothstep(0.2, 0.9, sin(28.0 * s.position.y - 4.0 * uTime));
    s.emissive = s.color * (0.3 + band) + vec3(rim * rim * rim);
    fragColor = lit(s);
}
