// One step of bloom: a picture, blurred on its way to a smaller or a larger one.

#include "takt/pass.glsl"
#include "takt/tonemap.glsl"

uniform vec2 uPixel; // the size of one of uFrame
uniform float uExposure;
uniform float uShare; // of what is drawn, beside what is there

vec3 lightAt(vec2 uv) {
    vec3 light = texture(uFrame, uv).rgb;
#ifdef TAKT_BRIGHT_ONLY
    const float dazzling = 24.0; // one pixel that is brighter would flicker as a whole halo

    light = mix(min(light * uExposure, taktBrightest), vec3(0.0), isnan(light));
    float peak = max(max(light.r, light.g), max(light.b, 1.0));
    light = max(light, 0.0) * (min(peak, dazzling) - 1.0) / peak;
#endif
    return light;
}

// aroundAt is the mean of four samples: at an offset, and at that turned by each right angle.
vec3 aroundAt(vec2 offset) {
    vec2 one = offset * uPixel;
    vec2 other = vec2(-offset.y, offset.x) * uPixel;
    return (lightAt(vUV + one) + lightAt(vUV - one) + lightAt(vUV + other) + lightAt(vUV - other)) / 4.0;
}

void main() {
#ifdef TAKT_BRIGHT_ONLY
    vec3 light = aroundAt(vec2(1.0)); // each sample is between four pixels, so all sixteen count alike
#else
    vec3 light = mix(aroundAt(vec2(0.75)), aroundAt(vec2(1.1, 0.0)), 0.5); // a ring, or halos would be square
#endif
    fragColor = vec4(light, 1.0) * uShare;
}
