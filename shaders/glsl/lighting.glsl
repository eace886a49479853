// Takt's lighting, for a mesh's fragment shader: fragColor = lit(surface());

#include "takt/surface.glsl"
#include "takt/reflection.glsl"
#include "takt/shadows.glsl"
#include "takt/lights.glsl"
#include "takt/tonemap.glsl"

vec3 taktToEye(Surface s) {
    return normalize(uEye.xyz - s.position * uEye.w);
}

// taktShine is what one light other than the sun sends to the eye.
vec3 taktShine(int index, Surface s, vec3 toEye) {
    TaktLight light = taktLight(index);
    bool directional = light.falloff < 0.0;
    vec3 toLight = directional ? light.back : light.position - s.position;
    float square = max(dot(toLight, toLight), 1e-4);
    toLight *= inversesqrt(square);

    float far = square * max(light.falloff, 0.0); // 1 at its range
    float fade = max(1.0 - far * far, 0.0);
    float cone = clamp(dot(toLight, light.back) * light.edgeScale + light.edgeOffset, 0.0, 1.0);
#ifdef TAKT_SPOT_SHADOWS
    if (index < taktSpotShadows.count) {
        fade *= taktSpotlit(index, s, toLight, sqrt(square));
    }
#endif
    return light.color * (cone * cone * fade / square) * reflected(s, toEye, toLight);
}

// shade is all the light that a surface sends to the eye.
vec3 shade(Surface s) {
    vec3 toEye = taktToEye(s);
    vec3 color = s.emissive + ambient(s, toEye);
    color += uSunLight * sunlit(s) * reflected(s, toEye, uToSun);
#ifdef TAKT_LIGHTS
    TaktLightSet reaching = taktLightsAt(s.position);
    if (!taktIsEmpty(reaching)) {
        do { // with the test at the top, a software renderer would run the body once more
            color += taktShine(taktTakeLight(reaching), s, toEye);
        } while (!taktIsEmpty(reaching));
    }
#endif
    return color;
}

// taktShown encodes light as the target holds it. What a game's own shader gives is always sRGB.
vec3 taktShown(vec3 light) {
#if defined(TAKT_LINEAR_LIGHT) && !defined(TAKT_OWN_FRAGMENT)
    return light;
#else
    return toSRGB(light);
#endif
}

// lit is a surface as it is shown.
vec4 lit(Surface s) {
#ifdef TAKT_UNLIT
    vec3 light = s.color;
#else
    vec3 light = toneMap(shade(s));
#endif
#ifdef TAKT_GLASS
    taktThrough = taktTransmitted(s, taktToEye(s));
#endif
#ifndef TAKT_OWN_FRAGMENT
    light = taktFogged(light);
#endif
    return vec4(taktShown(light), s.alpha);
}
