// A layer's tables, as package tables and the renderer lay them out, for sprite.vert.

uniform usamplerBuffer uOrder; // the quads to draw: a sprite, and which of its quads
uniform int uFirst;            // where this draw starts in that

// By sprite.
uniform usamplerBuffer uAppearances;
uniform samplerBuffer uPositions, uPositionsBefore;
uniform samplerBuffer uShapes, uShapesBefore;
uniform usamplerBuffer uRemoved; // a bit for each

// Likewise, but in a layer that has no use for one of these it is a few zeros.
uniform samplerBuffer taktScales, taktScalesBefore, taktData, taktCarriers;

uniform samplerBuffer uImages;  // by image, four texels each
uniform samplerBuffer taktMosaics; // the glyphs and facets of those

struct TaktLayer {
    mat3 toPixels;    // of the viewport, from its top left
    vec2 pixelToClip; // 2 / the viewport's size
    vec2 atlasTexel;  // 1 / the atlas's size
    vec4 tint;
    float back; // the share of the last tick that is not yet shown
};

uniform TaktLayer uLayer;

// The bits above an image's number.
const uint FIRST_FLAG = 1u << 26;
const uint BLEND_SHIFT = 27u;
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
    appearance.image = int(texel.x & (FIRST_FLAG - 1u));
    appearance.flags = texel.x;
    appearance.tint = unpackUnorm4x8(texel.y);
    appearance.origin = uintBitsToFloat(texel.zw);
    return appearance;
}

uint blendOf(Appearance appearance) {
    return appearance.flags >> BLEND_SHIFT & 3u;
}

const int PLAIN = 0, BOX = 1, DISC = 2, NINE_SLICE = 3, TEXT = 4, POLYGON = 5;

struct Image {
    vec2 atlasCorner, atlasSize; // in texels
    vec2 size;                   // that the origin is a share of
    int form;
    bool nearest;
    vec2 inkLow, inkHigh; // the corners of what is drawn; for a nine-slice, of its middle
    int mosaic, quads;    // where its glyphs or facets start, and how many there are
    float measure;        // the density of its glyphs, or the half width of its shape
    float lastLevel;      // of its mipmaps
};

Image readImage(int number) {
    vec4 inAtlas = texelFetch(uImages, 4 * number);
    vec4 look = texelFetch(uImages, 4 * number + 1);
    vec4 ink = texelFetch(uImages, 4 * number + 2);
    vec4 more = texelFetch(uImages, 4 * number + 3);
    return Image(inAtlas.xy, inAtlas.zw, look.xy, int(look.z), look.w != 0.0, ink.xy, ink.zw,
                 int(more.x), int(more.y), more.z, more.w);
}

// readOptional stays within a table that may be too short.
vec4 readOptional(samplerBuffer table, int at) {
    return texelFetch(table, min(at, textureSize(table) - 1));
}

bool isRemoved(int sprite) {
    uint word = texelFetch(uRemoved, sprite >> 5).x;
    return (word >> (sprite & 31) & 1u) != 0u;
}

// A Pose takes a sprite's image, from its origin, to its layer.
struct Pose {
    mat2 axes;
    vec2 position;
    vec2 scale; // that is in the axes, but for flips and parents
    bool hidden;
};

// readPose blends a sprite's last two. It turns the short way round.
Pose readPose(int sprite, uint flags) {
    const float TURN = 6.28318531;
    vec3 now = texelFetch(uShapes, sprite).xyz; // the scale, then the rotation
    vec3 change = now - texelFetch(uShapesBefore, sprite).xyz;
    change.z -= TURN * round(change.z / TURN);
    vec3 shape = now - change * uLayer.back;

    float width = (flags & FLIP_X) != 0u ? -shape.x : shape.x;
    float height = (flags & FLIP_Y) != 0u ? -shape.y : shape.y;
    float angle = shape.z;
    vec2 across = angle == 0.0 ? vec2(1.0, 0.0) : vec2(cos(angle), sin(angle));
    vec2 down = vec2(-across.y, across.x);

    Pose pose;
    pose.axes = mat2(across * width, down * height);
    pose.scale = shape.xy;
    pose.position = texelFetch(uPositions, sprite).xy;
    pose.position -= (pose.position - texelFetch(uPositionsBefore, sprite).xy) * uLayer.back;
    bool removed = isRemoved(sprite);
    pose.hidden = (flags & HIDDEN) != 0u || removed;

#ifdef TAKT_CARRIERS
    vec4 carrierAxes = readOptional(taktCarriers, 2 * sprite);
    vec4 carrier = readOptional(taktCarriers, 2 * sprite + 1); // its position, whether it exists, whether it is hidden
    if (carrier.z != 0.0) {
        pose.axes = mat2(carrierAxes) * pose.axes;
        pose.position = mat2(carrierAxes) * pose.position + carrier.xy;
        pose.hidden = pose.hidden || carrier.w != 0.0;
    }
#endif
    return pose;
}

// readOwnScale leaves out what stretches a sprite to its size.
vec2 readOwnScale(int sprite) {
    vec2 now = readOptional(taktScales, sprite).xy;
    return now - (now - readOptional(taktScalesBefore, sprite).xy) * uLayer.back;
}
