// A 16-bit float holds little more. Beyond that it is infinite, which spoils all that it is mixed with.
const float taktBrightest = 60000.0;

// toneMap leaves light up to 0.8 as it is, and eases what is brighter towards white.
vec3 toneMap(vec3 light) {
#ifdef LINEAR_LIGHT
    return min(light, taktBrightest); // the view does it later, after its effects
#else
    const float knee = 0.8;
    const float headroom = 1.0 - knee;
    const float whitening = 0.2;

    float peak = max(max(light.r, light.g), max(light.b, knee));
    float eased = 1.0 - headroom * headroom / (peak - knee + headroom);
    float saturation = 1.0 / (1.0 + whitening * (peak - eased));
    return mix(vec3(eased), light * (eased / peak), saturation);
#endif
}
