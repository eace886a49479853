#version 410 core

layout(location = 0) in vec3 aPosition;
layout(location = 1) in vec2 aUV;

uniform mat4 uModel;
uniform mat4 uView;
uniform mat4 uProjection;

out vec2 vUV;

void main() {
    vec4 inWorld = uModel * vec4(aPosition, 1.0);
    gl_Position = uProjection * uView * inWorld;
    vUV = aUV;
}
