#version 410 core

layout(location = 0) in vec3 aPosition;
layout(location = 1) in vec3 aNormal;

uniform mat4 uModel, uToClip;

// How far the surface is pushed out. Scaling the shape would leave no line inside a ring.
uniform float uSwell = 0.0;

out vec3 vNormal;

void main() {
    vNormal = normalize(transpose(inverse(mat3(uModel))) * aNormal);
    vec3 position = (uModel * vec4(aPosition, 1.0)).xyz + vNormal * uSwell;
    gl_Position = uToClip * vec4(position, 1.0);
}
