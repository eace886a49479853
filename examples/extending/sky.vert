// One triangle that covers the view, as far away as anything can be.

uniform mat4 uFromClip; // back to the world

out vec4 vNear, vFar; // two points on the line of sight

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    vNear = uFromClip * vec4(corner, -1.0, 1.0);
    vFar = uFromClip * vec4(corner, 0.0, 1.0);
    gl_Position = vec4(corner, 1.0, 1.0);
}
