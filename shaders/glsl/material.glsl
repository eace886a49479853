// What both stages of a mesh's shader know of the material. Colours are linear.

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
const int taktCoatMap = 5;

// Without a game's shader, materials that differ only in color, metallic and roughness are drawn together.
// So Takt's own code takes those from the Surface, and never from here.
layout(std140) uniform TaktMaterial {
    vec4 color;
    vec3 emissive;
    float cutoff;
    float metallic;
    float roughness;
    float normalStrength;
    float occlusionStrength;
    float clearCoat;
    float clearCoatRoughness;
    float transmission;
    TaktMap maps[6];
} uMaterial;
