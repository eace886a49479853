// A 16-bit float holds little more. Beyond that it is infinite, which spoils all that it is mixed with.
const float taktBrightest = 60000.0;

// toneMap leaves light up to 0.8 as it is, and eases what is brighter towards white.
vec3 toneMap(vec3 light) {
#ifdef TAKT_LINEAR_LIGHT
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

// taktFilmic is the film look of ACES, by the figures of Stephen Hill's fit, and as bright as in three.js.
vec3 taktFilmic(vec3 light) {
    const float gain = 1.0 / 0.6;
    const mat3 toFilm = mat3(0.59719, 0.07600, 0.02840, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777);
    const mat3 toScreen = mat3(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602);

    vec3 x = toFilm * light * gain;
    vec3 developed = (x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.432951) + 0.238081);
    return clamp(toScreen * developed, 0.0, 1.0);
}
