// What becomes of the colour that a mesh's fragment shader gives. A game's shader need not know what
// it draws on, or through what air: its main is wrapped in one that sees to that.

#include "takt/world.glsl"

in vec3 vPosition; // in the world
in float vFade;
in float taktSide;

layout(location = 0) out vec4 fragColor; // in sRGB, not multiplied by its alpha

uniform float taktLeastAlpha; // of a blended material's pixels that are drawn this time

// The share of each colour behind glass that is seen through it. It is set by lit().
vec3 taktThrough = vec3(0.0);

// taktIsOtherSide reports whether this face is left to another instance.
bool taktIsOtherSide() {
    return (gl_FrontFacing ? taktSide : -taktSide) < 0.0;
}

vec3 taktFogged(vec3 light) {
#ifdef TAKT_FOG
    vec3 air = taktFog.color * (1.0 - taktThrough); // what is seen through glass has its own fog
    return mix(air, light, taktClearness(vPosition));
#else
    return light;
#endif
}

void taktSuitOwnColor() {
#if defined(TAKT_LINEAR_LIGHT)
    fragColor.rgb = taktFogged(fromSRGB(fragColor.rgb));
#elif defined(TAKT_FOG)
    fragColor.rgb = toSRGB(taktFogged(fromSRGB(fragColor.rgb)));
#endif
#if !defined(TAKT_BLEND) && !defined(TAKT_GLASS)
    const float unfaded = 251.5 / 255.0;
    fragColor.a = vFade > unfaded ? 1.0 : fragColor.a; // or it would leave a hole in a canvas
#endif
    fragColor.a = taktIsOtherSide() ? 0.0 : fragColor.a;
#ifdef TAKT_BLEND
    if (fragColor.a < taktLeastAlpha * vFade) {
        discard;
    }
#endif
}

#ifdef TAKT_GLASS
layout(location = 0, index = 1) out vec4 taktFilter; // what is behind is multiplied by it

void taktFilterBehind() {
    vec3 through = taktThrough;
#ifndef TAKT_LINEAR_LIGHT
    through = toSRGB(through) * (1.0 - min(fragColor.rgb, 1.0)); // sRGB does not add up: two lights are screened
#endif
    taktFilter = vec4(mix(vec3(1.0), through, fragColor.a), 0.0);
    float cover = 1.0 - dot(taktFilter.rgb, vec3(1.0 / 3.0));
    fragColor = vec4(fragColor.rgb * fragColor.a, cover);
}
#endif

#if defined(TAKT_OWN_FRAGMENT) || defined(TAKT_GLASS)
void taktMain();

void main() {
    fragColor = vec4(0.0);
    taktMain();
#ifdef TAKT_OWN_FRAGMENT
    taktSuitOwnColor();
#endif
#ifdef TAKT_GLASS
    taktFilterBehind();
#endif
}

#define main taktMain
#endif
