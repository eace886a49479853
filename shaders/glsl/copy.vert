// One triangle that covers the target, with the points of a picture that it is to show.

uniform mat3 uToSource; // from the target's coordinates

out vec2 vUV;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    vUV = (uToSource * vec3(corner, 1.0)).xy;
    gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
}
