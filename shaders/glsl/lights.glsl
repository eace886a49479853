// The lights other than the sun, and which of them reach a point.

#include "takt/world.glsl"

// For each slab along x, y and z, the set of lights that reach into it. Then the lights themselves.
uniform usamplerBuffer taktLights;

const int taktSlabCount = 128;
const int taktSetWords = 8; // a bit for each of 256 lights
const int taktSetTexels = 2;
const int taktLightTexels = 3;

struct TaktLight {
    vec3 position;
    float falloff;    // 1 / range², or negative if the light is directional
    vec3 color;       // times its intensity
    float edgeOffset; // of a spot's soft edge
    vec3 back;        // against the way that it shines
    float edgeScale;
};

struct TaktLightSet {
    uint words[taktSetWords];
};

TaktLight taktLight(int index) {
    int first = 3 * taktSlabCount * taktSetTexels + index * taktLightTexels;
    vec4 a = uintBitsToFloat(texelFetch(taktLights, first));
    vec4 b = uintBitsToFloat(texelFetch(taktLights, first + 1));
    vec4 c = uintBitsToFloat(texelFetch(taktLights, first + 2));
    return TaktLight(a.xyz, a.w, b.xyz, b.w, c.xyz, c.w);
}

// taktLightsAt returns those that reach into all three of the slabs that a point is in.
TaktLightSet taktLightsAt(vec3 position) {
    vec3 slab = clamp((position - taktSlabs.corner) * taktSlabs.perUnit, 0.0, float(taktSlabCount - 1));
    ivec3 at = (ivec3(slab) + ivec3(0, 1, 2) * taktSlabCount) * taktSetTexels;
    uvec4 low = texelFetch(taktLights, at.x) & texelFetch(taktLights, at.y) & texelFetch(taktLights, at.z);
    at += 1;
    uvec4 high = texelFetch(taktLights, at.x) & texelFetch(taktLights, at.y) & texelFetch(taktLights, at.z);
    return TaktLightSet(uint[](low.x, low.y, low.z, low.w, high.x, high.y, high.z, high.w));
}

bool taktIsEmpty(TaktLightSet set) {
    uint bits = 0u;
    for (int i = 0; i < taktSetWords; i++) {
        bits |= set.words[i];
    }
    return bits == 0u;
}

// taktTakeLight takes the first out of a set, and returns its index.
int taktTakeLight(inout TaktLightSet set) {
    int first = 0;
    uint word = 0u;
    for (int i = taktSetWords - 1; i >= 0; i--) {
        first = set.words[i] != 0u ? i : first;
        word = set.words[i] != 0u ? set.words[i] : word;
    }
    for (int i = 0; i < taktSetWords; i++) {
        set.words[i] = i == first ? word & (word - 1u) : set.words[i];
    }
    return 32 * first + findLSB(word);
}
