#version 410 core

#include "lamps.glsl"

uniform sampler2D uPositions, uNormals, uAlbedos;
uniform vec3 uEye;

out vec4 fragColor;

const vec3 ambient = vec3(0.004, 0.005, 0.012);
const float reach = 4.0; // of a lamp
const float shininess = 60.0;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 position = texelFetch(uPositions, pixel, 0);
    if (position.w == 0.0) {
        fragColor = vec4(ambient, 1.0);
        return;
    }
    vec3 normal = normalize(texelFetch(uNormals, pixel, 0).xyz);
    vec3 albedo = texelFetch(uAlbedos, pixel, 0).rgb;
    vec3 mirrored = reflect(normalize(position.xyz - uEye), normal);

    vec3 light = ambient;
    for (int i = 0; i < lampCount; i++) {
        vec3 toLamp = uLampPositions[i] - position.xyz;
        float away = max(length(toLamp), 0.01);
        toLamp /= away;
        float strength = (1.0 - smoothstep(0.0, reach, away)) / (0.1 + away * away);
        float gloss = pow(max(dot(mirrored, toLamp), 0.0), shininess);
        light += uLampColors[i] * strength * max(dot(normal, toLamp), 0.0) * (albedo + gloss);
    }
    fragColor = vec4(light, 1.0);
}
