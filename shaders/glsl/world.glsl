// What both stages of a mesh's shader know of the view. Colours are linear.
// The renderer finds each field by its name, so they may be moved about.

#include "takt/color.glsl"

const int taktMaxCascades = 4;
const int taktMaxSpotShadows = 8;

// A cascade is a cube, in the sun's own space, whose depth one layer of the shadow map holds.
struct TaktCascade {
    vec3 center;
    float perRadius;
};

struct TaktSunShadow {
    vec3 right;  // of the sun's own space, in the world
    float texel; // the size of one in the map's coordinates
    int count;   // of the cascades, the smallest first
    TaktCascade cascades[taktMaxCascades];
};

struct TaktSpotShadows {
    float texel;
    int count; // they are the first lights
    mat4 toClip[taktMaxSpotShadows];
};

// The box that the lights are in is cut into slabs along each axis.
struct TaktSlabs {
    vec3 corner;
    vec3 perUnit;
};

struct TaktEnvironment {
    vec2 turn; // the cosine and the sine of its rotation
    float intensity;
    float sharpLevels; // of the map, but for the last of them
};

struct TaktFog {
    vec3 color;
    float density;
    float start;
};

layout(std140) uniform World {
    mat4 uToClip;
    mat4 uToShadow;      // while a shadow map is drawn: to its clip space
    vec4 uEye;           // a point if w is 1; the way to an orthographic camera if it is 0
    mat3 taktCameraAxes; // its right, up and back, in the world; for a shadow map, those of the light
    vec4 taktAhead;      // the plane of the camera, facing the way that it looks
    vec3 uToSun;
    vec3 uSunLight;
    vec3 uSky;
    vec3 uGround;
    float taktSkyContrast; // from 0 where those two are alike, to 1
    TaktEnvironment taktEnvironment;
    TaktFog taktFog;
    TaktSunShadow taktSunShadow;
    TaktSlabs taktSlabs;
    TaktSpotShadows taktSpotShadows;
};

// taktClearness is the share of a surface's light that the fog lets through.
float taktClearness(vec3 position) {
#ifdef TAKT_FOG
    float away = uEye.w > 0.0 ? distance(position, uEye.xyz) : dot(taktAhead, vec4(position, 1.0));
    float thickness = taktFog.density * max(away - taktFog.start, 0.0);
    return exp(-thickness * thickness);
#else
    return 1.0;
#endif
}
