#version 410 core

uniform sampler2D uImage;

in vec2 vUV;

out vec4 fragColor;

void main() {
    fragColor = vec4(max(texture(uImage, vUV).rgb - 1.0, 0.0), 1.0);
}
