// One triangle that covers the target.

out vec2 vUV;

void main() {
    vUV = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(vUV * 2.0 - 1.0, 0.0, 1.0);
}
