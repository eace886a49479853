// What a layer's fragment shader has. Colours are in sRGB, and multiplied by their alpha.

uniform sampler2D uAtlas;

in vec2 vUV; // from (0, 0) at the sprite's top left to (1, 1)
in vec2 vAtlas, vDisc;
flat in vec4 vTint;

out vec4 fragColor;

// spriteColor is the sprite as it would be drawn.
vec4 spriteColor() {
    vec4 color = texture(uAtlas, vAtlas) * vTint;
#ifdef FANCY
    float radius = length(vDisc);
    color *= clamp(0.5 + (1.0 - radius) / max(length(vec2(dFdx(radius), dFdy(radius))), 1e-6), 0.0, 1.0);
#endif
    return color;
}
