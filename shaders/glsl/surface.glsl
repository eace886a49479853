// What a mesh's fragment shader has: the material at this pixel.

#include "takt/world.glsl"

uniform sampler2D uColorMap, uRoughnessMap, uNormalMap, uOcclusionMap, uEmissiveMap;

in vec3 vPosition, vNormal; // in the world
in vec2 vUV, vSecondUV;
in vec4 vColor;
in float vFade;

out vec4 fragColor; // in sRGB, not multiplied by its alpha

struct Surface {
    vec3 position, normal, color, emissive;
    float alpha, metallic, roughness, occlusion;
};

vec2 taktUV(int map) {
#ifdef MAP_TRANSFORMS
    vec4 offset = uMaterial[4 + 2 * map];
    return mat2(uMaterial[3 + 2 * map]) * mix(vUV, vSecondUV, offset.z) + offset.xy;
#else
    return vUV;
#endif
}

// taktBumped tilts a normal by the normal map, along the directions in which its coordinates run.
vec3 taktBumped(vec3 normal) {
    vec2 uv = taktUV(2), uvRight = dFdx(uv), uvUp = dFdy(uv);
    vec3 right = dFdx(vPosition), up = dFdy(vPosition);
    float side = sign(uvRight.x * uvUp.y - uvRight.y * uvUp.x);
    vec3 tangent = (right * uvUp.y - up * uvRight.y) * side, upwards = (right * uvUp.x - up * uvRight.x) * side;
    tangent -= normal * dot(normal, tangent);
    tangent *= inversesqrt(max(dot(tangent, tangent), 1e-36));
    vec3 bitangent = cross(normal, tangent);
    vec3 tilt = texture(uNormalMap, uv).xyz * 2.0 - 1.0;
    return normalize((tangent * tilt.x + bitangent * sign(dot(bitangent, upwards)) * tilt.y) * uMaterial[2].z + normal * tilt.z);
}

vec3 taktNormal() {
    float side = gl_FrontFacing ? 1.0 : -1.0;
#ifdef NORMALS
    vec3 normal = normalize(vNormal);
#else
    vec3 normal = side * normalize(cross(dFdx(vPosition), dFdy(vPosition)));
#endif
#ifdef NORMAL_MAP
    normal = taktBumped(normal);
#endif
    return side * normal;
}

// surface reads the material. It discards what a cut-out leaves out.
Surface surface() {
    vec4 color = vColor;
#ifdef COLOR_MAP
    color *= texture(uColorMap, taktUV(0));
#endif
    Surface s = Surface(vPosition, taktNormal(), color.rgb, uMaterial[1].rgb, vFade, uMaterial[2].x, uMaterial[2].y, 1.0);
#ifdef ROUGHNESS_MAP
    vec4 finish = texture(uRoughnessMap, taktUV(1));
    s.roughness *= finish.g;
    s.metallic *= finish.b;
#endif
#ifdef OCCLUSION_MAP
    s.occlusion = mix(1.0, texture(uOcclusionMap, taktUV(3)).r, uMaterial[2].w);
#endif
#ifdef EMISSIVE_MAP
    s.emissive *= texture(uEmissiveMap, taktUV(4)).rgb;
#endif
#ifdef BLEND
    s.alpha *= color.a;
#endif
#ifdef CUTOUT
    if (color.a < uMaterial[1].w) discard;
#endif
    return s;
}
