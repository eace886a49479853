// What both stages of a mesh's shader know of the view and the material. Colours are linear.
// The renderer finds each field by its name, so they may be moved about.

#include "takt/color.glsl"

struct Light {
    vec3 position;
    float falloff;    // 1 / range², or negative if the light is directional
    vec3 color;       // times its intensity
    float edgeOffset; // of a spot's soft edge
    vec3 back;        // against the way that it shines
    float edgeScale;
};

struct TaktShadow {
    float texel;      // the size of one in the map's coordinates
    float worldTexel; // and in the world
};

layout(std140) uniform World {
    mat4 uToClip;
    mat4 uToShadow;
    vec4 uEye; // a point if w is 1; the way to an orthographic camera if it is 0
    vec3 uToSun;
    vec3 uSunLight;
    vec3 uSky;
    vec3 uGround;
    TaktShadow uShadow;
    int taktLightCount;
#ifdef LIGHTS
    Light uLights[256];
#else
    Light uLights[1]; // they come last, so that all else is in the same place either way
#endif
};

// How a map's coordinates are made from the mesh's.
struct TaktMap {
    mat2 matrix;
    vec2 offset;
    float secondUVs; // 1 for the second set, and 0 for the first
};

// The places in uMaterial.maps.
const int taktColorMap = 0;
const int taktRoughnessMap = 1;
const int taktNormalMap = 2;
const int taktOcclusionMap = 3;
const int taktEmissiveMap = 4;

layout(std140) uniform TaktMaterial {
    vec4 color;
    vec3 emissive;
    float cutoff;
    float metallic;
    float roughness;
    float normalStrength;
    float occlusionStrength;
    TaktMap maps[5];
} uMaterial;
