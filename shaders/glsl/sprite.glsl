// What a layer's fragment shader has. Colours are in sRGB, and multiplied by their alpha.

uniform sampler2D uAtlas;

in vec2 vUV;    // from (0, 0) at the sprite's top left to (1, 1)
in vec2 vAtlas; // the same point in uAtlas
in vec2 vDisc;  // from a circle's middle, in radii; zero for any other sprite
flat in vec4 vTint;

out vec4 fragColor;

// taktDiscCover is how much of this pixel lies within the circle.
float taktDiscCover() {
    float radius = length(vDisc);
    float pixel = max(length(vec2(dFdx(radius), dFdy(radius))), 1e-6);
    return clamp(0.5 + (1.0 - radius) / pixel, 0.0, 1.0);
}

// spriteColor is the sprite as it would be drawn.
vec4 spriteColor() {
    vec4 color = texture(uAtlas, vAtlas) * vTint;
#ifdef TAKT_CIRCLES_AND_TEXT
    color *= taktDiscCover();
#endif
    return color;
}
