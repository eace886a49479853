// Where the corners of each form of image lie, for sprite.vert.

#include "takt/spritetables.glsl"

// A Vertex is one corner of one of a sprite's quads.
struct Vertex {
    vec2 inImage; // from its top left
    vec2 nudge;   // from there, in pixels of the screen
    vec2 texel;   // of the atlas
    vec4 bounds;  // the first and the last corner of the texels that it may read
    vec2 shrink;  // how many of those there are in a pixel of the screen, across and down
    float lastLevel; // of the mipmaps that it may read

    vec2 fromMiddle, halfSize; // of a box or a disc, in pixels
    float cover, sharpness;    // of a facet, and of a glyph
    int ink;
    bool hidden;
};

const int TINT_INK = 0, SHADOW_INK = 1, COLOR_INK = 2;
const float NO_EDGE = 1e9;

// plainVertex takes a corner from (0, 0) to (1, 1), and the pixels for each of the image's units.
Vertex plainVertex(Image image, vec2 corner, vec2 density) {
    Vertex v;
#ifdef TAKT_PARTS
    v.inImage = mix(image.inkLow, image.inkHigh, corner);
    v.shrink = image.atlasSize / ((image.inkHigh - image.inkLow) * density);
#else
    v.inImage = corner * image.size;
    v.shrink = vec2(1.0);
#endif
    // In the middle of an odd view, the edges of hard pixels would run through the middles of the screen's.
    // A trifle keeps rounding errors from choosing the side.
    v.nudge = vec2(image.nearest ? -1.0 / 64.0 : 0.0);
    v.lastLevel = image.lastLevel;
    v.texel = image.atlasCorner + corner * image.atlasSize;
    v.bounds = vec4(image.atlasCorner, image.atlasCorner + image.atlasSize);
    v.fromMiddle = vec2(0.0);
    v.halfSize = vec2(NO_EDGE);
    v.cover = 1.0;
    v.sharpness = 1.0;
    v.ink = TINT_INK;
    v.hidden = false;
    return v;
}

// addEdges makes room for smooth edges. An upright box keeps hard ones, so that two of them meet with no seam.
void addEdges(inout Vertex v, Image image, vec2 corner, mat2 toPixels, vec2 density) {
    const float MARGIN = 0.75; // pixels
    bool isUpright = abs(toPixels[0].x * toPixels[0].y) <= 1e-6 * density.x * density.x;
    vec2 isSmooth = isUpright && image.form == BOX ? vec2(lessThan(density, vec2(0.999))) : vec2(1.0);
    vec2 side = 2.0 * corner - 1.0;
    v.inImage += side * isSmooth * MARGIN / density;
    v.fromMiddle = side * (0.5 * density + isSmooth * MARGIN);
    v.halfSize = 0.5 * density + (1.0 - isSmooth) * NO_EDGE;
    v.texel = image.atlasCorner + 0.5;
    v.hidden = density.x * density.y == 0.0;
}

// sliceInNine takes how far the sprite is stretched. Where that leaves no room for its borders, they shrink.
void sliceInNine(inout Vertex v, Image image, int quad, vec2 corner, vec2 stretch, vec2 density) {
    vec2 line = vec2(quad % 3, quad / 3) + corner; // of four, each way
    vec2 near = image.inkLow;
    vec2 far = image.size - image.inkHigh;
    vec2 squeeze = min(1.0 / stretch, image.size / max(near + far, 1e-6));
    vec2 isFar = step(1.5, line);
    vec2 isInner = step(abs(line - 1.5), vec2(1.0));
    vec2 border = mix(near, -far, isFar) * isInner;

    v.inImage = isFar * image.size + border * squeeze;
    v.texel = image.atlasCorner + (isFar + border / image.size) * image.atlasSize;

    // A stretched middle would otherwise fade into the borders.
    vec2 isMiddle = vec2(equal(ivec2(quad % 3, quad / 3), ivec2(1)));
    v.bounds += vec4(near * isMiddle, -far * isMiddle) * (image.atlasSize / image.size).xyxy;
    v.shrink = image.atlasSize / (image.size * mix(squeeze, vec2(1.0), isMiddle) * density);
    if (isMiddle != vec2(0.0)) { // wherever it lies, it holds a whole texel of this mipmap
        vec2 texels = v.bounds.zw - v.bounds.xy;
        v.lastLevel = clamp(floor(log2(min(texels.x, texels.y) + 0.99)) - 1.0, 0.0, v.lastLevel);
    }
}

// placeGlyph takes its box, in pixels of the glyphs, and then its corner in the atlas and its ink.
void placeGlyph(inout Vertex v, Image image, vec2 corner, vec4 box, vec3 look, vec2 density) {
    const float EDGE_WIDTH = 1.3; // in pixels, to which a magnified edge is sharpened
    v.inImage = (box.xy + corner * box.zw) / image.measure;
    v.texel = look.xy + corner * box.zw;
    v.bounds = vec4(look.xy, look.xy + box.zw);
    v.ink = int(look.z);
    if (v.ink != COLOR_INK) {
        v.sharpness = min(density.x, density.y) / image.measure / EDGE_WIDTH;
    }
}

// placeFacet takes a corner's position and its way outward. A shape that is thinner than a pixel
// is drawn as wide as one, and fainter.
void placeFacet(inout Vertex v, Image image, vec4 corner, bool isOutside, mat2 toPixels) {
    const float TINY = 1e-20;
    float area = determinant(toPixels);
    mat2 normalsToPixels = mat2(toPixels[1].y, -toPixels[1].x, -toPixels[0].y, toPixels[0].x) * sign(area);

    // The way outward is the miter of two edges. An uneven scale turns each by itself, so their miter is found anew.
    float share = min(length(corner.zw), 1.0); // below 1 for a corner that is held back
    vec2 miter = share > 0.0 ? corner.zw / share : vec2(1.0, 0.0);
    float squared = max(dot(miter, miter), 1.0);
    vec2 aside = vec2(miter.y, -miter.x) * sqrt(squared - 1.0);
    vec2 one = normalsToPixels * (miter + aside) / squared;
    vec2 other = normalsToPixels * (miter - aside) / squared;
    vec2 between = normalize(one) + normalize(other);
    vec2 outward = 2.0 * share * between / max(dot(between, between), 1e-6);
    float growth = max(0.5 * (length(one) + length(other)), TINY);
    float halfWidth = image.measure * abs(area) / growth;

    v.inImage = corner.xy;
    v.nudge = outward * (isOutside ? max(0.5, 1.0 - halfWidth) : -min(0.5, halfWidth));
    v.cover = isOutside ? 0.0 : min(2.0 * halfWidth, 1.0);
    v.texel = image.atlasCorner + 0.5;
    v.hidden = area == 0.0;
}

// placeInMosaic reads a glyph, which has two texels, or a facet, which has one for each corner and one more.
void placeInMosaic(inout Vertex v, Image image, int quad, vec2 corner, mat2 toPixels, vec2 density) {
    bool isText = image.form == TEXT;
    int index = gl_VertexID & 3;
    int start = image.mosaic + quad * (isText ? 2 : 5);
    vec4 first = readOptional(taktMosaics, start + (isText ? 0 : index));
    vec4 last = readOptional(taktMosaics, start + (isText ? 1 : 4));
    if (isText) {
        placeGlyph(v, image, corner, first, last.xyz, density);
    } else {
        placeFacet(v, image, first, last[index] != 0.0, toPixels);
    }
    v.hidden = v.hidden || quad >= image.quads;
}
