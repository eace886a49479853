#version 410 core

flat in vec3 vColor;

out vec4 fragColor;

const float brightness = 30.0; // times white, which only a floating target can hold

void main() {
    fragColor = vec4(vColor * brightness, 1.0);
}
