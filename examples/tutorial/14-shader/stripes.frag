#version 410 core
#include "takt/lighting.glsl"

uniform float uTime;
uniform vec3 uStripe;

const float fullTurn = 6.2832;
const vec2 stripes = vec2(8.0, 4.0); // round the ball, and from pole to pole
const float speed = 3.0;             // radians a second

void main() {
    Surface s = surface();
    float wave = sin(fullTurn * dot(stripes, vUV) - speed * uTime);
    float inStripe = smoothstep(-0.1, 0.1, wave);
    s.color = mix(s.color, uStripe, inStripe);
    fragColor = lit(s);
}
