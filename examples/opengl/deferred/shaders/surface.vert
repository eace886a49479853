#version 410 core

layout(location = 0) in vec3 aPosition;
layout(location = 1) in vec3 aNormal;

uniform mat4 uModel, uToClip;

out vec3 vPosition;
out vec3 vNormal;

void main() {
    vPosition = (uModel * vec4(aPosition, 1.0)).xyz;
    vNormal = mat3(uModel) * aNormal; // which holds while all three axes are scaled alike
    gl_Position = uToClip * vec4(vPosition, 1.0);
}
