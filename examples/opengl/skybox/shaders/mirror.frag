#version 410 core

uniform samplerCube uSky;
uniform vec3 uEye, uTint;

in vec3 vPosition;
in vec3 vNormal;

out vec4 fragColor;

void main() {
    vec3 way = reflect(vPosition - uEye, normalize(vNormal));
    vec3 light = texture(uSky, way).rgb * uTint;
    fragColor = vec4(pow(light, vec3(1.0 / 2.2)), 1.0);
}
