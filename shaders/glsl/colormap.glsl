// How a material's colour map is read, and cuts holes.

uniform sampler2D uColorMap;

vec4 taktMapColor(vec2 uv) {
    vec4 color = texture(uColorMap, uv);
#ifdef COLOR_MAP_IS_CANVAS
    color.rgb /= color.a > 0.0 ? color.a : 1.0; // it is filtered while multiplied, and so has no dark fringe
#endif
    return color;
}

bool taktIsCutOut(float alpha, float cutoff, vec2 uv) {
    return alpha < cutoff;
}
