#version 410 core

uniform vec3 uAlbedo;

in vec3 vPosition;
in vec3 vNormal;

layout(location = 0) out vec4 position; // its w stays 0 where there is no surface
layout(location = 1) out vec4 normal;
layout(location = 2) out vec4 albedo;

void main() {
    position = vec4(vPosition, 1.0);
    normal = vec4(normalize(vNormal), 0.0);
    albedo = vec4(uAlbedo, 1.0);
}
