// What lies behind a view's nodes: the environment, or a gradient.

#include "takt/environment.glsl"
#include "takt/tonemap.glsl"

uniform float uBlur;
uniform vec3 uZenith, uHorizon, uNadir;

in vec3 vDirection;

out vec4 fragColor;

vec3 backdrop(vec3 direction) {
#if defined(TAKT_GRADIENT)
    float low = 1.0 - abs(direction.y);
    float haze = low * low * low * low; // it lies close to the horizon, as the air does
    return mix(direction.y > 0.0 ? uZenith : uNadir, uHorizon, haze);
#elif defined(TAKT_ENVIRONMENT)
    return toneMap(environmentLight(direction, uBlur));
#else
    return toneMap(taktSkyAndGround(direction, uBlur));
#endif
}

void main() {
    vec3 light = backdrop(normalize(vDirection));
#ifdef TAKT_LINEAR_LIGHT
    fragColor = vec4(light, 1.0);
#else
    fragColor = vec4(toSRGB(light), 1.0);
#endif
}
