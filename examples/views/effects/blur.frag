#version 410 core
#include "takt/effect.glsl"

uniform vec2 uDirection;
uniform vec2 uResolution; // this effect's own

const int reach = 6;      // in pixels, either way
const float spread = 2.2; // of the bell curve

void main() {
    vec3 sum = vec3(0.0);
    float total = 0.0;
    for (int i = -reach; i <= reach; i++) {
        float weight = exp(-float(i * i) / (2.0 * spread * spread));
        sum += weight * texture(uFrame, vUV + float(i) * uDirection / uResolution).rgb;
        total += weight;
    }
    fragColor = vec4(sum / total, 1.0);
}
