#version 410 core

layout(location = 0) in vec2 aCorner;

uniform vec2 uOffset;

void main() {
    gl_Position = vec4(aCorner + uOffset, 0.0, 1.0);
}
