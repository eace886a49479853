// Four vertices a quad, each of which looks its sprite up. Most sprites are one quad.

#include "takt/spriteforms.glsl"

// sprite.glsl says what these are. A layer is flat, and noperspective saves a division at each pixel.
noperspective out vec2 vAtlas;
out vec2 vUV, vDisc;
flat out vec4 vTint, vData;
#ifdef TAKT_PARTS
flat out vec4 taktTexelBounds;
#endif
#ifdef TAKT_FILTERS
flat out float taktLevel;
flat out vec2 taktGrid;
#endif
#ifdef TAKT_EDGES
noperspective out vec2 taktFromMiddle;
flat out vec3 taktHalfSize;
#endif
#ifdef TAKT_MOSAICS
noperspective out float taktCover;
flat out float taktSharpness;
#endif
#ifdef TAKT_BLENDS
flat out int taktBlend;
#endif

const vec4 OUT_OF_SIGHT = vec4(2.0, 2.0, 2.0, 1.0);

// The renderer has mipmaps ready from these shrinks on. Hard pixels stay hard for longer.
const float LEAST_SHRINK = 1.05, LEAST_HARD_SHRINK = 1.99;

// chooseTexels says which the fragments read. Of a mipmap they read only those that lie wholly within the
// image, so that nothing bleeds in from around it.
void chooseTexels(Vertex v, Image image) {
    vAtlas = v.texel * uLayer.atlasTexel;
    float side = 1.0; // of a texel of the coarsest mipmap that is read
#ifdef TAKT_FILTERS
    float shrink = max(v.shrink.x, v.shrink.y);
    bool isShrunk = shrink > (image.nearest ? LEAST_HARD_SHRINK : LEAST_SHRINK);
    taktLevel = isShrunk ? min(floor(log2(shrink) * 64.0 + 0.5) / 64.0, v.lastLevel) : 0.0;
    taktGrid = image.nearest && !isShrunk ? round(1.0 / uLayer.atlasTexel) : vec2(0.0);
    side = exp2(ceil(taktLevel));
#endif
#ifdef TAKT_PARTS
    vec2 first = (ceil(v.bounds.xy / side) + 0.5) * side;
    vec2 last = (floor(v.bounds.zw / side) - 0.5) * side;
    taktTexelBounds = vec4(first, max(first, last)) * uLayer.atlasTexel.xyxy;
#endif
}

vec4 tintOf(Appearance appearance, int ink) {
    const uint ERASE = 3u;
    vec4 tint = appearance.tint;
    tint.rgb = ink == TINT_INK ? tint.rgb : vec3(ink == COLOR_INK);
    tint *= blendOf(appearance) == ERASE ? vec4(1.0) : uLayer.tint; // a layer that fades keeps its holes
    return vec4(tint.rgb * tint.a, tint.a);
}

void main() {
    uvec2 entry = texelFetch(uOrder, uFirst + (gl_VertexID >> 2)).xy;
    int sprite = int(entry.x);
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);
    Appearance appearance = readAppearance(sprite);
    Image image = readImage(appearance.image);
    Pose pose = readPose(sprite, appearance.flags);

    mat2 layerToPixels = mat2(uLayer.toPixels);
    mat2 toPixels = layerToPixels * pose.axes;
    vec2 density = vec2(length(toPixels[0]), length(toPixels[1]));
    Vertex v = plainVertex(image, corner, density);
    vec2 firstInk = vec2(0.0);
#ifdef TAKT_EDGES
    if (image.form == BOX || image.form == DISC) {
        addEdges(v, image, corner, toPixels, density);
    }
    taktFromMiddle = v.fromMiddle;
    taktHalfSize = vec3(v.halfSize, image.form == DISC);
#endif
#ifdef TAKT_MOSAICS
    if (image.form == NINE_SLICE) {
        sliceInNine(v, image, int(entry.y), corner, abs(pose.scale / readOwnScale(sprite)), density);
        v.hidden = pose.scale.x * pose.scale.y == 0.0;
    } else if (image.form == TEXT || image.form == POLYGON) {
        placeInMosaic(v, image, int(entry.y), corner, toPixels, density);
        firstInk = image.inkLow;
    }
    taktCover = v.cover;
    taktSharpness = v.sharpness;
#endif

    // Each corner goes through the layer by itself, so that neighbours which share it agree to the bit.
    vec2 origin = appearance.origin * image.size;
    vec2 inLayer = pose.position + pose.axes * (v.inImage - origin);
    vec2 pixel = layerToPixels * inLayer + uLayer.toPixels[2].xy + v.nudge;
#ifdef TAKT_MOSAICS
    if (image.form == TEXT) {
        const float ROUND_UP = 0.547; // a half would leave it to rounding errors where the middle of an odd view goes
        vec2 topLeft = layerToPixels * (pose.position - pose.axes * origin) + uLayer.toPixels[2].xy;
        pixel = floor(topLeft + ROUND_UP) + toPixels * v.inImage;
    }
#endif
    vec2 clip = pixel * uLayer.pixelToClip - 1.0;
    gl_Position = pose.hidden || v.hidden ? OUT_OF_SIGHT : vec4(clip.x, -clip.y, 0.0, 1.0);

    chooseTexels(v, image);
    vUV = (v.inImage - firstInk) / image.size;
    vDisc = image.form == DISC ? 2.0 * vUV - 1.0 : vec2(0.0);
    vTint = tintOf(appearance, v.ink);
    vData = readOptional(taktData, sprite);
#ifdef TAKT_BLENDS
    taktBlend = int(blendOf(appearance));
#endif
}
