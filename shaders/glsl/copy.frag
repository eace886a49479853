// Copies a picture, and changes on the way what its numbers mean.

#include "takt/pass.glsl"
#include "takt/color.glsl"
#include "takt/tonemap.glsl"

uniform float uExposure;
uniform float uBloom;
uniform sampler2D uHalo;

uniform sampler2DMS uSamples; // in place of uFrame
uniform int uSampleCount;

// Light with no cover at all is a glow, and is kept.
float coverOf(vec4 color) {
    return color.a > 0.0 ? color.a : 1.0;
}

vec3 toneMapped(vec3 light) {
    light = min(light, taktBrightest);
#if defined(TAKT_TONE_MAP)
    return toneMap(light);
#elif defined(TAKT_FILMIC)
    return taktFilmic(light);
#elif defined(TAKT_EACH_SAMPLE)
    return min(light, 1.0);
#else
    return light;
#endif
}

vec4 developed(vec4 color, vec3 halo) {
    vec3 light = min(color.rgb, taktBrightest) * uExposure / coverOf(color);
    light += color.a > 0.0 ? halo : vec3(0.0);
    return vec4(toneMapped(light) * coverOf(color), color.a);
}

// Samples are averaged as they will be shown, or a bright one would outshine the rest and leave the edge jagged.
vec4 developedSamples(vec3 halo) {
    ivec2 pixel = ivec2(vUV * vec2(textureSize(uSamples)));
    vec4 sum = vec4(0.0);
    for (int i = 0; i < uSampleCount; i++) {
        sum += developed(texelFetch(uSamples, pixel, i), halo);
    }
    return sum / float(uSampleCount);
}

void main() {
    vec3 halo = vec3(0.0);
#ifdef TAKT_BLOOM
    halo = texture(uHalo, vUV).rgb * uBloom;
#endif

#if defined(TAKT_EACH_SAMPLE)
    vec4 color = developedSamples(halo);
#elif defined(TAKT_EXPOSE)
    vec4 color = developed(texture(uFrame, vUV), halo);
#else
    vec4 color = texture(uFrame, vUV);
#endif

#ifdef TAKT_FROM_SRGB
    color.rgb = fromSRGB(color.rgb / coverOf(color)) * coverOf(color);
#endif
#ifdef TAKT_TO_SRGB
    color.rgb = toSRGB(color.rgb / coverOf(color)) * coverOf(color);
#endif
#ifdef TAKT_HALO_OVER_CLEAR
    color.rgb += toSRGB(toneMapped(halo)) * (1.0 - color.a);
#endif
#ifdef TAKT_DEPTH_AS_COLOR
    color = vec4(color.rrr, 1.0);
#endif
#ifdef TAKT_DEPTH_AS_DEPTH
    gl_FragDepth = color.r;
#endif
    fragColor = color;
}
