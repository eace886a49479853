// What both stages of a mesh's shader know of the view. Colours are linear.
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
    mat3 taktCameraAxes; // its right, up and back, in the world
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
