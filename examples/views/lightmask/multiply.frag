#version 410 core
#include "takt/effect.glsl"

uniform sampler2D uLight;

void main() {
    // A canvas holds sRGB and starts at the top, unlike an effect's frame.
    vec3 light = fromSRGB(texture(uLight, vImageUV).rgb);
    fragColor = texture(uFrame, vUV) * vec4(light, 1.0);
}
