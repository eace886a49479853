#version 410 core

// A Gaussian blur along one direction.

uniform sampler2D uImage;
uniform vec2 uStep;

in vec2 vUV;

out vec4 fragColor;

const float weights[5] = float[](0.2042, 0.1802, 0.1238, 0.0663, 0.0276);

void main() {
    vec3 sum = vec3(0.0);
    for (int i = -4; i <= 4; i++) {
        sum += texture(uImage, vUV + float(i) * uStep).rgb * weights[abs(i)];
    }
    fragColor = vec4(sum, 1.0);
}
