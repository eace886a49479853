// How a material's colour map is read, and cuts holes.

uniform sampler2D uColorMap;

vec4 taktMapColor(vec2 uv) {
    vec4 color = texture(uColorMap, uv);
#ifdef TAKT_COLOR_MAP_IS_CANVAS
    color.rgb /= color.a > 0.0 ? color.a : 1.0; // it is filtered while multiplied, and so has no dark fringe
#endif
    return color;
}

#if defined(TAKT_CUTOUT) && defined(TAKT_COLOR_MAP)
// taktScatter returns two numbers from 0 to 1 that seem random, for a cell of a grid.
vec2 taktScatter(vec2 cell) {
    uvec2 place = uvec2(ivec2(cell));
    uint bits = place.x * 0x9e3779b9u + place.y * 0xbb67ae85u;
    bits = (bits ^ (bits >> 15)) * 0xa54ff53bu;
    bits = (bits ^ (bits >> 13)) * 0x510e527fu;
    return vec2(bits >> 16, (bits ^ (bits >> 16)) & 0xffffu) / 65536.0;
}

// taktDithered returns some point in the pixel at uv, which reaches that far over a map of that size.
// The point belongs to a cell of about a pixel that is fixed to the map, so it moves with the surface.
// The cells lie askew, so that they never fall into step with the map's rows or the screen's.
vec2 taktDithered(vec2 uv, vec2 reach, vec2 size) {
    const mat2 askew = mat2(0.8507, 0.5257, -0.5257, 0.8507);
    vec2 cellSize = exp2(round(log2(max(reach * size, 1e-3)))) / size;
    vec2 cell = floor(askew * (uv / cellSize));
    vec2 point = (cell + taktScatter(cell)) * askew * cellSize;

    // What lies past the map's edge is mirrored back, or the roots of grass would show at its tips.
    vec2 tile = floor(uv);
    return tile + 1.0 - abs(1.0 - mod(point - tile, 2.0));
}

// taktIsOutline reports whether uv is near the edge of a shape that is several pixels from the next.
bool taktIsOutline(vec2 uv, float level) {
    const float levelsUp = 2.5;
    const float steep = 0.12;
    float blurred = textureLod(uColorMap, uv, round(level + levelsUp)).a; // a whole level is half the work
    float slope = length(vec2(dFdx(blurred), dFdy(blurred)));
    return slope > steep * min(blurred, 1.0 - blurred);
}
#endif

// taktIsCutOut takes the alpha of the map at uv, times that of the material and the mesh.
//
// A mipmap holds only the mean alpha of many texels, by which a far fence would be all wire or all hole.
// So there one texel of the full map decides, and as many pixels pass as texels do, whatever the cutoff.
// At an outline it is the one in the pixel's centre. Among finer detail that would give false patterns.
bool taktIsCutOut(float alpha, float cutoff, vec2 uv) {
#if defined(TAKT_CUTOUT) && defined(TAKT_COLOR_MAP)
    float mean = texture(uColorMap, uv).a;
    float level = textureQueryLod(uColorMap, uv).x;
    bool isOutline = taktIsOutline(uv, level);
    vec2 reach = max(abs(dFdx(uv)), abs(dFdy(uv)));
    if (level > 0.0 && mean > 0.0 && mean < 1.0) {
        vec2 size = vec2(textureSize(uColorMap, 0));
        vec2 point = isOutline ? uv : taktDithered(uv, reach, size);
        float texel = textureLod(uColorMap, (floor(point * size) + 0.5) / size, 0.0).a;
        return texel * alpha < cutoff * mean; // alpha has the mean in it, where it should have the texel
    }
#endif
    return alpha < cutoff;
}
