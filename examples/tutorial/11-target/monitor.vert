#version 410 core

layout(location = 0) in vec3 aPosition;

out vec2 vPlace; // from -1 to 1 across the window

void main() {
    vPlace = 2.0 * aPosition.xy;
    gl_Position = vec4(vPlace, 0.0, 1.0);
}
