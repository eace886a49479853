// What a layer's fragment shader has. Colours are in sRGB, and multiplied by their alpha.

uniform sampler2D uAtlas;

in vec2 vUV;   // from (0, 0) at the sprite's top left to (1, 1)
in vec2 vDisc; // from a circle's middle, in radii; zero for any other sprite
noperspective in vec2 vAtlas; // vUV's point in uAtlas
flat in vec4 vTint;
flat in vec4 vData; // what Sprite.SetData has set

layout(location = 0) out vec4 fragColor;

#ifdef TAKT_PARTS
flat in vec4 taktTexelBounds; // the middles of the image's first and last texel
#endif

#ifdef TAKT_FILTERS
flat in float taktLevel; // of the mipmaps
flat in vec2 taktGrid;   // the size of the atlas for hard pixels, or else zero
#endif

vec4 taktImageColor() {
    vec2 at = vAtlas;
#ifdef TAKT_PARTS
    at = clamp(at, taktTexelBounds.xy, taktTexelBounds.zw);
#endif
#ifdef TAKT_FILTERS
    if (taktGrid.x > 0.0) {
        at = (floor(at * taktGrid) + 0.5) / taktGrid;
    }
    return textureLod(uAtlas, at, taktLevel);
#else
    return texture(uAtlas, at);
#endif
}

#ifdef TAKT_EDGES
noperspective in vec2 taktFromMiddle; // in pixels, along the sprite's own sides
flat in vec3 taktHalfSize;            // likewise, and then 1 for a disc

// taktEdgeCover is how much of this pixel lies within the box or the disc.
float taktEdgeCover() {
    vec2 halfSize = taktHalfSize.xy;
    vec2 from = abs(taktFromMiddle) + 1e-4;
    if (taktHalfSize.z == 0.0) {
        vec2 cover = clamp(min(halfSize + 0.5 - from, 2.0 * halfSize), 0.0, 1.0);
        return cover.x * cover.y;
    }
    vec2 inRadii = from / halfSize;
    float radius = length(inRadii);
    float depth = (1.0 - radius) * radius / length(inRadii / halfSize);
    float area = 3.14159265 * halfSize.x * halfSize.y;
    return clamp(min(0.5 + depth, area), 0.0, 1.0);
}
#endif

#ifdef TAKT_MOSAICS
noperspective in float taktCover; // of a facet
flat in float taktSharpness;      // above 1 for a glyph that is magnified
#endif

// spriteColor is the sprite as it would be drawn.
vec4 spriteColor() {
    vec4 color = taktImageColor();
#ifdef TAKT_MOSAICS
    if (taktSharpness > 1.0) {
        color = vec4(clamp((color.a - 0.5) * taktSharpness + 0.5, 0.0, 1.0));
    }
    color *= clamp(taktCover, 0.0, 1.0);
#endif
#ifdef TAKT_EDGES
    color *= taktEdgeCover();
#endif
    return color * vTint;
}

#ifdef TAKT_BLENDS
// Each blend is fragColor + taktKept * what lies beneath. So one state of OpenGL serves them all.
layout(location = 0, index = 1) out vec4 taktKept;
flat in int taktBlend;

void taktMain();

void main() {
    const int ADDITIVE = 1, MULTIPLY = 2, ERASE = 3;
    taktMain();
    taktKept = vec4(1.0 - fragColor.a);
    if (taktBlend == ADDITIVE) {
        taktKept = vec4(1.0);
        fragColor.a = 0.0;
    } else if (taktBlend == MULTIPLY) {
        // Over what is clear it leaves black, which later darkens by as much.
        taktKept.rgb += fragColor.rgb;
        taktKept.a = dot(taktKept.rgb, vec3(1.0 / 3.0));
        fragColor = vec4(0.0, 0.0, 0.0, 1.0 - taktKept.a);
    } else if (taktBlend == ERASE) {
        fragColor = vec4(0.0);
    }
}

#define main taktMain
#endif
