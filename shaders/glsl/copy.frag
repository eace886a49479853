// Copies a picture, and changes on the way what its numbers mean.

#include "takt/pass.glsl"
#include "takt/color.glsl"
#include "takt/tonemap.glsl"

uniform float uExposure;
uniform float uBloom;
uniform sampler2D uHalo;

void main() {
    vec4 color = texture(uFrame, vUV);
#ifdef TAKT_EXPOSE
    color.rgb = min(color.rgb, taktBrightest) * uExposure;
#endif
#ifdef TAKT_BLOOM
    color.rgb += texture(uHalo, vUV).rgb * uBloom;
#endif
    float alpha = color.a > 0.0 ? color.a : 1.0; // light with no cover at all is a glow, and is kept

#ifdef TAKT_FROM_SRGB
    color.rgb = fromSRGB(color.rgb / alpha) * alpha;
#endif
#ifdef TAKT_TONE_MAP
    color.rgb = toneMap(min(color.rgb / alpha, taktBrightest)) * alpha;
#endif
#ifdef TAKT_FILMIC
    color.rgb = taktFilmic(min(color.rgb / alpha, taktBrightest)) * alpha;
#endif
#ifdef TAKT_TO_SRGB
    color.rgb = toSRGB(color.rgb / alpha) * alpha;
#endif
#ifdef TAKT_DEPTH_AS_COLOR
    color = vec4(color.rrr, 1.0);
#endif
#ifdef TAKT_DEPTH_AS_DEPTH
    gl_FragDepth = color.r;
#endif
    fragColor = color;
}
