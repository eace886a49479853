#version 410 core
#include "takt/lighting.glsl"

uniform float uTime;
uniform vec3 uStripe;

void main() {
    Surface s = surface();
    float wave = sin(6.2832 * (8.0 * vUV.x + 4.0 * vUV.y) - 3.0 * uTime);
    s.color = mix(s.color, uStripe, smoothstep(-0.1, 0.1, wave));
    fragColor = lit(s);
}
