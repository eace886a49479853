#version 410 core

// Paints one face of the sky: an evening over a lake, in linear light.

uniform mat3 uFace;

in vec2 vUV;

out vec4 fragColor;

const vec3 toSun = normalize(vec3(0.45, 0.2, -1.0));

float random(vec2 cell) {
    uvec2 bits = uvec2(ivec2(cell)) * uvec2(1597334673u, 3812015801u);
    return float((bits.x ^ bits.y) * 1597334673u >> 8) / 16777216.0;
}

float noise(vec2 at) {
    vec2 cell = floor(at);
    vec2 within = smoothstep(0.0, 1.0, at - cell);
    float low = mix(random(cell), random(cell + vec2(1, 0)), within.x);
    float high = mix(random(cell + vec2(0, 1)), random(cell + vec2(1, 1)), within.x);
    return mix(low, high, within.y);
}

// Noise with ever finer detail, from 0 to 1.
float rough(vec2 at) {
    float sum = 0.0;
    for (float scale = 1.0; scale < 32.0; scale *= 2.0) {
        sum += noise(at * scale + scale) / (2.0 * scale);
    }
    return sum;
}

// What is seen in a direction at or above the horizon.
vec3 above(vec3 way) {
    float sunward = max(dot(way, toSun), 0.0);
    vec3 haze = mix(vec3(0.55, 0.3, 0.38), vec3(1.0, 0.42, 0.12), sunward * sunward);
    vec3 color = mix(vec3(0.02, 0.09, 0.36), haze, exp(-6.0 * way.y));
    color += vec3(0.9, 0.5, 0.15) * pow(sunward, 150.0);

    float cloud = smoothstep(0.5, 0.85, rough(2.0 * way.xz / (way.y + 0.15)));
    color = mix(color, haze * 0.8 + 0.15, cloud * smoothstep(0.05, 0.3, way.y));
    color += vec3(9.0, 7.0, 4.0) * smoothstep(0.9992, 0.9996, sunward);

    for (float range = 3.0; range > 0.0; range--) { // of mountains, from the farthest
        float ridge = 0.075 * range * (rough(way.xz * 3.5 + 7.0 * range) - 0.15);
        vec3 rock = mix(vec3(0.01, 0.015, 0.04), haze, 0.04 * range * range);
        color = mix(rock, color, smoothstep(0.0, 0.003, way.y - ridge));
    }
    return color;
}

vec3 lake(vec3 way) {
    vec2 onWater = way.xz / (0.02 - way.y);
    float ripple = (noise(onWater * vec2(5.0, 14.0)) - 0.5) * 0.15;
    vec3 mirrored = normalize(vec3(way.x, -way.y * (1.0 + ripple), way.z));
    return mix(vec3(0.003, 0.025, 0.04), min(above(mirrored), vec3(2.4, 1.6, 0.7)), 0.75 * exp(3.0 * way.y));
}

void main() {
    vec3 way = normalize(uFace * vec3(vUV * 2.0 - 1.0, 1.0));
    fragColor = vec4(way.y >= 0.0 ? above(way) : lake(way), 1.0);
}
