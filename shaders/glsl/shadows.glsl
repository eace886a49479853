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

// taktToSun returns the matrix from the world to the sun's own space. On a software renderer, working
// out a row is quicker than reading it.
mat3 taktToSun() {
    vec3 right = taktSunShadow.right;
    return transpose(mat3(right, cross(uToSun, right), -uToSun));
}

// sunlit is how much of the sun reaches a surface, from 0 to 1.
float sunlit(Surface s) {
#ifdef TAKT_SHADOWS
    const float fadeFrom = 0.9; // a cascade fades into the next, and the last into no shadow
    const float fadeTo = 0.99;

    mat3 toSun = taktToSun();
    float texel = taktSunShadow.texel;
    int last = taktSunShadow.count - 1;
    vec3 inSun = toSun * taktShadowPosition(s.position, uToSun);
    vec3 lift = toSun * s.normal * (2.0 * taktLift * texel);

    float shadow = 0.0;
    float open = last < 0 ? 0.0 : 1.0; // the share that no cascade has decided yet
    int cascade = -1;
    do {
        vec3 inMap;
        float edge;
        do { // on to the next that holds the point
            cascade++;
            inMap = (inSun - taktSunShadow.cascades[cascade].center) * taktSunShadow.cascades[cascade].perRadius;
            edge = taktEdge(inMap);
        } while (edge >= fadeTo && cascade < last);

        float share = open * (1.0 - smoothstep(fadeFrom, fadeTo, edge));
        shadow += share * (1.0 - taktUnshadowed(uShadowMap, cascade, inMap + lift, texel));
        open -= share;
    } while (open > 0.0 && cascade < last);
    return 1.0 - shadow;
#else
    return 1.0;
#endif
}

// taktSpotlit is sunlit for one of the lights that cast a shadow, which lies that way and that far.
float taktSpotlit(int light, Surface s, vec3 toLight, float away) {
    mat4 toClip = taktSpotShadows.toClip[light];
    float zoom = length(vec3(toClip[0].x, toClip[1].x, toClip[2].x));
    float texelHere = 2.0 * taktSpotShadows.texel * away / zoom; // in the world
    vec4 inMap = toClip * vec4(taktShadowPosition(s.position, toLight) + s.normal * (taktLift * texelHere), 1.0);
    return inMap.w > 0.0 ? taktUnshadowed(taktSpotShadowMaps, light, inMap.xyz / inMap.w, taktSpotShadows.texel) : 1.0;
}
