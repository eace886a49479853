#version 410 core

// One triangle that covers the screen, on the far plane.

uniform mat4 uFromClip;
uniform vec3 uEye;

out vec3 vWay;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    vec4 inWorld = uFromClip * vec4(corner, 0.0, 1.0);
    vWay = inWorld.xyz / inWorld.w - uEye;
    gl_Position = vec4(corner, 1.0, 1.0);
}
