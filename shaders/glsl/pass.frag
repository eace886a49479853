#include "takt/pass.glsl"

void main() {
    fragColor = texture(uFrame, vUV);
}
