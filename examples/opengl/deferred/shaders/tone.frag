#version 410 core

uniform sampler2D uLit, uGlow;

in vec2 vUV;

out vec4 fragColor;

const float exposure = 1.4;
const float glowShare = 0.4;

void main() {
    vec3 light = texture(uLit, vUV).rgb + texture(uGlow, vUV).rgb * glowShare;
    vec3 fitted = 1.0 - exp(-exposure * light); // nears white, and never passes it
    fragColor = vec4(pow(max(fitted, 0.0), vec3(1.0 / 2.2)), 1.0);
}
