// One triangle that covers the view, on its far plane.

uniform mat3 uToDirection; // from a point of the view, in clip space

out vec3 vDirection;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    vDirection = uToDirection * vec3(corner, 1.0);
    gl_Position = vec4(corner, 1.0, 1.0);
}
