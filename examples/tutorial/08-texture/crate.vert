#version 410 core

layout(location = 0) in vec3 aPosition;
layout(location = 1) in vec2 aUV;

uniform vec2 uOffset;

out vec2 vUV;

void main() {
    gl_Position = vec4(aPosition.xy + uOffset, 0.0, 1.0);
    vUV = aUV;
}
