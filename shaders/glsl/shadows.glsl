// How much of a light reaches a surface, by its shadow map.

#include "takt/surface.glsl"

uniform sampler2DArrayShadow uShadowMap; // a layer for each cascade
uniform sampler2DArrayShadow taktSpotShadowMaps;

// Looking from just off a surface keeps it from shadowing itself.
const float taktLift = 1.5; // in texels

// taktUnshadowed compares a point in a map's clip space with the depths around it.
float taktUnshadowed(sampler2DArrayShadow maps, int layer, vec3 inMap, float texel) {
    const float spread = 0.7; // of the four samples, in texels

    vec3 inUnitCube = inMap * 0.5 + 0.5;
    vec4 at = vec4(inUnitCube.xy, layer, inUnitCube.z);
    vec4 right = vec4(spread * texel, 0.0, 0.0, 0.0);
    vec4 up = right.yxzw;
    float light = texture(maps, at + right + up)
                + texture(maps, at + right - up)
                + texture(maps, at - right + up)
                + texture(maps, at - right - up);
    return light / 4.0;
}

// taktEdge is 0 in the middle of a cascade, and 1 on its faces.
float taktEdge(vec3 inMap) {
    vec3 away = abs(inMap);
    return max(max(away.x, away.y), away.z);
}

// taktFindCascade returns the smallest, from first on, that holds a point, and where it is in that. Or else -1.
int taktFindCascade(vec3 inSun, int first, out vec3 inMap) {
    int found = -1;
    inMap = vec3(0.0);
    for (int i = taktMaxCascades - 1; i >= 0; i--) {
        vec3 here = (inSun - taktSunShadow.cascades[i].center) * taktSunShadow.cascades[i].perRadius;
        if (i >= first && i < taktSunShadow.count && taktEdge(here) < 1.0) {
            found = i;
            inMap = here;
        }
    }
    return found;
}

// sunlit is how much of the sun reaches a surface, from 0 to 1.
float sunlit(Surface s) {
#ifdef SHADOWS
    const float fadeFrom = 0.9; // a cascade fades into the next, and the last into no shadow
    const float fadeTo = 0.99;

    vec3 inSun = taktSunShadow.toSun * s.position;
    vec3 lift = taktSunShadow.toSun * s.normal * (2.0 * taktLift * taktSunShadow.texel);
    float shadow = 0.0;
    float open = 1.0; // the share that no cascade has decided yet
    int cascade = -1;
    do {
        vec3 inMap;
        cascade = taktFindCascade(inSun, cascade + 1, inMap);
        float share = cascade < 0 ? 0.0 : 1.0 - smoothstep(fadeFrom, fadeTo, taktEdge(inMap));
        shadow += open * share * (1.0 - taktUnshadowed(uShadowMap, cascade, inMap + lift, taktSunShadow.texel));
        open *= 1.0 - share;
    } while (open > 0.0 && cascade >= 0 && cascade + 1 < taktSunShadow.count);
    return 1.0 - shadow;
#else
    return 1.0;
#endif
}

// taktSpotlit is sunlit for one of the lights that cast a shadow, which is that far away.
float taktSpotlit(int light, Surface s, float away) {
    mat4 toClip = taktSpotShadows.toClip[light];
    float zoom = length(vec3(toClip[0].x, toClip[1].x, toClip[2].x));
    float texelHere = 2.0 * taktSpotShadows.texel * away / zoom; // in the world
    vec4 inMap = toClip * vec4(s.position + s.normal * (taktLift * texelHere), 1.0);
    return inMap.w > 0.0 ? taktUnshadowed(taktSpotShadowMaps, light, inMap.xyz / inMap.w, taktSpotShadows.texel) : 1.0;
}
