// Four vertices a sprite, each of which looks the sprite up and blends its last two poses.

uniform usamplerBuffer uOrder; // the sprites to draw
uniform int uFirst;            // where this draw's sprites start in that

// By sprite, as package tables lays them out.
uniform usamplerBuffer uAppearances;
uniform samplerBuffer uPositions, uPositionsBefore;
uniform samplerBuffer uShapes, uShapesBefore;
uniform usamplerBuffer uRemoved; // a bit for each

uniform samplerBuffer uImages; // by image, three texels each

struct TaktLayer {
    mat3 toPixels;    // of the viewport, from its top left
    vec2 pixelToClip; // 2 / the viewport's size
    vec2 atlasTexel;  // 1 / the atlas's size
    float blend;
};

uniform TaktLayer uLayer;

out vec2 vAtlas, vUV, vDisc;
flat out vec4 vTint;

const float TURN = 6.28318531;
const vec4 OUT_OF_SIGHT = vec4(2.0, 2.0, 2.0, 1.0);

// The bits above an image's number.
const uint HIDDEN = 1u << 29;
const uint FLIP_X = 1u << 30;
const uint FLIP_Y = 1u << 31;

struct Appearance {
    int image;
    uint flags;
    vec4 tint;
    vec2 origin;
};

Appearance readAppearance(int sprite) {
    uvec4 texel = texelFetch(uAppearances, sprite);
    Appearance appearance;
    appearance.image = int(texel.x & (HIDDEN - 1u));
    appearance.flags = texel.x;
    appearance.tint = unpackUnorm4x8(texel.y);
    appearance.origin = uintBitsToFloat(texel.zw);
    return appearance;
}

struct Image {
    vec2 atlasCorner, atlasSize; // in texels
    vec2 size;                   // that the origin is a share of
    float isDisc, snaps;         // 1 or 0
    vec2 inkLow, inkHigh;        // the corners of its pixels, which for text are not those of its size
};

Image readImage(int number) {
    vec4 inAtlas = texelFetch(uImages, 3 * number);
    vec4 form = texelFetch(uImages, 3 * number + 1);
    vec4 ink = texelFetch(uImages, 3 * number + 2);
    return Image(inAtlas.xy, inAtlas.zw, form.xy, form.z, form.w, ink.xy, ink.zw);
}

bool isRemoved(int sprite) {
    uint word = texelFetch(uRemoved, sprite >> 5).x;
    return (word >> (sprite & 31) & 1u) != 0u;
}

vec2 blendedPosition(int sprite) {
    vec2 before = texelFetch(uPositionsBefore, sprite).xy;
    vec2 now = texelFetch(uPositions, sprite).xy;
    return mix(before, now, uLayer.blend);
}

// blendedShape scales, flips and turns a sprite. It turns the short way round.
mat2 blendedShape(int sprite, uint flags) {
    vec3 now = texelFetch(uShapes, sprite).xyz; // the scale, then the rotation
    vec3 change = now - texelFetch(uShapesBefore, sprite).xyz;
    change.z -= TURN * round(change.z / TURN);
    vec3 shape = now - change * (1.0 - uLayer.blend);

    float width = (flags & FLIP_X) != 0u ? -shape.x : shape.x;
    float height = (flags & FLIP_Y) != 0u ? -shape.y : shape.y;
    float angle = shape.z;
    vec2 across = angle == 0.0 ? vec2(1.0, 0.0) : vec2(cos(angle), sin(angle));
    vec2 down = vec2(-across.y, across.x);
    return mat2(across * width, down * height);
}

void main() {
    int sprite = int(texelFetch(uOrder, uFirst + (gl_VertexID >> 2)).x);
    Appearance appearance = readAppearance(sprite);
    Image image = readImage(appearance.image);
    vUV = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);

    mat2 toLayer = blendedShape(sprite, appearance.flags);
    mat2 toPixels = mat2(uLayer.toPixels);
    vec2 inLayer = blendedPosition(sprite) - toLayer * (appearance.origin * image.size);
    vec2 topLeft = toPixels * inLayer + uLayer.toPixels[2].xy;

#ifdef TAKT_CIRCLES_AND_TEXT
    vec2 corner = mix(image.inkLow, image.inkHigh, vUV);
    topLeft = mix(topLeft, floor(topLeft + 0.5), image.snaps);
    vDisc = (2.0 * vUV - 1.0) * image.isDisc;
#else
    vec2 corner = vUV * image.size;
    vDisc = vec2(0.0);
#endif

    vec2 pixel = topLeft + toPixels * (toLayer * corner);
    vec2 clip = pixel * uLayer.pixelToClip - 1.0;
    bool hidden = (appearance.flags & HIDDEN) != 0u;
    bool removed = isRemoved(sprite);
    gl_Position = hidden || removed ? OUT_OF_SIGHT : vec4(clip.x, -clip.y, 0.0, 1.0);

    vAtlas = (image.atlasCorner + vUV * image.atlasSize) * uLayer.atlasTexel;
    vTint = vec4(appearance.tint.rgb * appearance.tint.a, appearance.tint.a);
}
