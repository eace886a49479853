#version 410 core

#include "lamps.glsl"

layout(location = 0) in vec3 aPosition;

uniform mat4 uToClip;

flat out vec3 vColor;

const float radius = 0.07;

void main() {
    vColor = uLampColors[gl_InstanceID];
    gl_Position = uToClip * vec4(uLampPositions[gl_InstanceID] + aPosition * radius, 1.0);
}
