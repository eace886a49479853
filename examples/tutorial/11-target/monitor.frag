#version 410 core

in vec2 vPlace;

uniform sampler2D uPicture;

out vec4 fragColor;

const float fullTurn = 6.2832;
const float bulge = 0.08;
const float lineDepth = 0.15;

void main() {
    // The further from the middle, the further out it reads: the glass seems curved.
    vec2 bent = vPlace * (1.0 + bulge * dot(vPlace, vPlace));
    vec2 uv = 0.5 + 0.5 * bent;
    vec3 color = texture(uPicture, uv).rgb;

    // Each row of texels is brightest in its middle.
    float row = uv.y * textureSize(uPicture, 0).y;
    color *= 1.0 - lineDepth * cos(fullTurn * row);

    // Beyond the picture's edge it is black.
    float outwards = max(abs(bent.x), abs(bent.y));
    color *= 1.0 - smoothstep(0.98, 1.0, outwards);

    fragColor = vec4(color, 1.0);
}
