// One step of bloom: a picture, blurred on its way to a smaller or a larger one.

#include "takt/pass.glsl"
#include "takt/tonemap.glsl"

uniform vec2 uReach;  // of the four samples, each of which is between four pixels
uniform float uExposure;
uniform float uShare; // of what is drawn, beside what is there

vec3 lightAt(vec2 uv) {
    vec3 light = texture(uFrame, uv).rgb;
#ifdef BRIGHT_ONLY
    const float dazzling = 64.0; // one pixel that is brighter would flicker as a whole halo

    light = mix(min(light * uExposure, taktBrightest), vec3(0.0), isnan(light));
    float peak = max(max(light.r, light.g), max(light.b, 1.0));
    light = max(light, 0.0) * (min(peak, dazzling) - 1.0) / peak;
#endif
    return light;
}

void main() {
    vec2 across = uReach * vec2(1.0, -1.0);
    vec3 sum = lightAt(vUV + uReach) + lightAt(vUV - uReach) + lightAt(vUV + across) + lightAt(vUV - across);
    fragColor = vec4(sum / 4.0, 1.0) * uShare;
}
