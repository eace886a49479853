#version 410 core

uniform vec3 uColor;

in vec3 vNormal;

out vec4 fragColor;

const vec3 toLight = normalize(vec3(-0.5, 0.8, 0.6));
const vec3 shade = vec3(0.25, 0.25, 0.4);

void main() {
    float facing = max(dot(normalize(vNormal), toLight), 0.0);
    float sheen = 0.25 * pow(facing, 40.0);
    fragColor = vec4(uColor * mix(shade, vec3(1.0), facing) + sheen, 1.0);
}
