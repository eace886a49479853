#version 410 core

uniform samplerCube uSky;

in vec3 vWay;

out vec4 fragColor;

void main() {
    vec3 light = texture(uSky, vWay).rgb;
    fragColor = vec4(pow(light, vec3(1.0 / 2.2)), 1.0);
}
