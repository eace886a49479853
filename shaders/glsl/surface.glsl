// What a mesh's fragment shader has: the material at this pixel.

#include "takt/world.glsl"
#include "takt/material.glsl"
#include "takt/colormap.glsl"
#include "takt/fragment.glsl"

uniform sampler2D uRoughnessMap, uNormalMap, uOcclusionMap, uEmissiveMap, taktCoatMapImage;

in vec3 vNormal; // in the world
in vec2 vUV, vSecondUV;
in vec4 vColor;
flat in vec2 taktMetalAndRoughness;
#ifdef TAKT_TANGENTS
in vec4 taktWorldTangent;
#endif
#ifdef TAKT_BILLBOARD
in vec4 taktCard;
#endif

struct Surface {
    vec3 position, normal, color, emissive;
    float alpha, metallic, roughness, occlusion;
};

// What lighting.glsl knows of the pixel beyond its Surface. It is set by surface().
struct TaktFinish {
    vec3 coatNormal; // which the normal map does not tilt
    float clearCoat, clearCoatRoughness, transmission;
};
TaktFinish taktFinish = TaktFinish(vec3(0.0, 1.0, 0.0), 0.0, 0.0, 0.0);

vec2 taktUV(int map) {
#ifdef TAKT_MAP_TRANSFORMS
    vec2 uv = mix(vUV, vSecondUV, uMaterial.maps[map].secondUVs);
    return uMaterial.maps[map].matrix * uv + uMaterial.maps[map].offset;
#else
    return vUV;
#endif
}

// taktBumped tilts a normal by the normal map, along the mesh's tangents or else the way that its coordinates run.
vec3 taktBumped(vec3 normal) {
    vec2 uv = taktUV(taktNormalMap);
#ifdef TAKT_TANGENTS
    vec3 tangent = taktWorldTangent.xyz;
    vec3 upTheMap = cross(normal, tangent) * taktWorldTangent.w;
#else
    vec2 uvRight = dFdx(uv);
    vec2 uvUp = dFdy(uv);
    vec3 right = dFdx(vPosition);
    vec3 up = dFdy(vPosition);
    float side = sign(uvRight.x * uvUp.y - uvRight.y * uvUp.x);
    vec3 tangent = (right * uvUp.y - up * uvRight.y) * side;
    vec3 upTheMap = (right * uvUp.x - up * uvRight.x) * side;
#endif

    tangent -= normal * dot(normal, tangent);
    tangent *= inversesqrt(max(dot(tangent, tangent), 1e-36));
    vec3 bitangent = cross(normal, tangent);
    bitangent *= sign(dot(bitangent, upTheMap));

    vec3 tilt = texture(uNormalMap, uv).xyz * 2.0 - 1.0;
    vec3 sideways = tangent * tilt.x + bitangent * tilt.y;
    return normalize(sideways * uMaterial.normalStrength + normal * tilt.z);
}

vec3 taktNormal() {
    float side = gl_FrontFacing ? 1.0 : -1.0;
#ifdef TAKT_NORMALS
    vec3 normal = normalize(vNormal);
#else
    vec3 normal = normalize(cross(dFdx(vPosition), dFdy(vPosition)));
    vec3 toEye = uEye.xyz - vPosition * uEye.w;
    normal *= dot(normal, toEye) < 0.0 ? -side : side; // in a mirror, the cross product points away
#endif
    taktFinish.coatNormal = side * normal;
#ifdef TAKT_NORMAL_MAP
    normal = taktBumped(normal);
#endif
    return side * normal;
}

// taktShadowPosition returns where to look a point up in a light's shadow map. A billboard casts its shadow
// as it would face that light, and so its points are moved out in front of that.
vec3 taktShadowPosition(vec3 position, vec3 toLight) {
#ifdef TAKT_BILLBOARD
    vec3 facing = toLight;
#ifdef TAKT_UPRIGHT_BILLBOARD
    facing = normalize(vec3(toLight.x, 0.0, toLight.z + 1e-12));
#endif
    const float steepest = 0.01;
    float behind = dot(taktCard.xyz - position, facing) + taktCard.w;
    position += toLight * (max(behind, 0.0) / max(dot(toLight, facing), steepest));
#endif
    return position;
}

void taktReadFinish() {
    taktFinish.clearCoat = uMaterial.clearCoat;
    taktFinish.clearCoatRoughness = uMaterial.clearCoatRoughness;
    taktFinish.transmission = uMaterial.transmission;
#ifdef TAKT_COAT_MAP
    vec3 shares = texture(taktCoatMapImage, taktUV(taktCoatMap)).rgb;
    taktFinish.clearCoat *= shares.r;
    taktFinish.clearCoatRoughness *= shares.g;
    taktFinish.transmission *= shares.b;
#endif
}

// surface reads the material. It discards what a cut-out leaves out.
Surface surface() {
    vec4 color = vColor;
#ifdef TAKT_COLOR_MAP
    color *= taktMapColor(taktUV(taktColorMap));
#endif

    Surface s;
    s.position = vPosition;
    s.normal = taktNormal();
    s.color = color.rgb;
    s.emissive = uMaterial.emissive;
    s.alpha = taktIsOtherSide() ? 0.0 : vFade; // a discard would slow all opaque nodes, which share this code
#ifdef TAKT_MATTE
    s.metallic = 0.0;
    s.roughness = 1.0;
#else
    s.metallic = taktMetalAndRoughness.x;
    s.roughness = taktMetalAndRoughness.y;
#endif
    s.occlusion = 1.0;
    taktReadFinish();

#ifdef TAKT_ROUGHNESS_MAP
    vec4 finish = texture(uRoughnessMap, taktUV(taktRoughnessMap));
    s.roughness *= finish.g;
    s.metallic *= finish.b;
#endif
#ifdef TAKT_OCCLUSION_MAP
    float occlusion = texture(uOcclusionMap, taktUV(taktOcclusionMap)).r;
    s.occlusion = mix(1.0, occlusion, uMaterial.occlusionStrength);
#endif
#ifdef TAKT_EMISSIVE_MAP
    s.emissive *= texture(uEmissiveMap, taktUV(taktEmissiveMap)).rgb;
#endif
#ifdef TAKT_BLEND
    s.alpha *= color.a;
#endif
#if defined(TAKT_BLEND) && !defined(TAKT_OWN_FRAGMENT)
    if (color.a < taktLeastAlpha || taktIsOtherSide()) {
        discard;
    }
#endif
#ifdef TAKT_CUTOUT
    if (taktIsCutOut(color.a, uMaterial.cutoff, taktUV(taktColorMap))) {
        discard;
    }
#endif
    return s;
}
