#version 410 core

layout(location = 0) in vec2 aCorner;
layout(location = 1) in vec3 aColor;

uniform mat4 uMatrix;

out vec3 vColor;

void main() {
    vColor = aColor;
    gl_Position = uMatrix * vec4(aCorner, 0.0, 1.0);
}
