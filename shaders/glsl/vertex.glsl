// What a mesh's vertex shader has. It must end by calling emit.

#include "takt/world.glsl"
#include "takt/material.glsl"

layout(location = 0) in vec3 aPosition;
layout(location = 1) in vec3 aNormal;
layout(location = 2) in vec2 aUV;
layout(location = 3) in vec2 aSecondUV;
layout(location = 4) in vec4 aColor;
layout(location = 5) in vec4 aJoints;
layout(location = 6) in vec4 aWeights;
layout(location = 7) in vec4 taktMoreJoints;
layout(location = 8) in vec4 taktMoreWeights;
layout(location = 9) in vec4 taktTangent;
layout(location = 10) in float taktMeshNumber;

uniform usamplerBuffer uVisible; // the nodes to draw, each with its material
uniform int uFirst;              // where this draw's nodes start in that; negative if it is of many meshes
uniform bool taktBothSides;      // each node is two instances: its back faces, and then its front ones

uniform usamplerBuffer uPaints;    // by node: its colour, its first joint and its first morph
uniform samplerBuffer uTransforms; // by node
uniform samplerBuffer uJoints;
uniform usamplerBuffer taktMaterials; // the colour, metalness and roughness of each

uniform usamplerBuffer taktActiveMorphs; // for each node, a list of those that have a weight
uniform samplerBuffer taktMorphs;        // the mesh's offsets

out vec3 vPosition, vNormal;
out vec2 vUV, vSecondUV;
out vec4 vColor;
out float vFade;
out float taktSide; // that is drawn: 1 for the front, -1 for the back, and 0 for either
flat out vec2 taktMetalAndRoughness;
#ifdef TAKT_TANGENTS
out vec4 taktWorldTangent;
#endif
#ifdef TAKT_BILLBOARD
out vec4 taktCard; // its origin, and how far in front of that this point is clear of its own shadow
#endif

// taktRows returns a transform, which a table holds as the first three rows of its matrix.
mat3x4 taktRows(samplerBuffer table, int index) {
    int first = 3 * index;
    return mat3x4(texelFetch(table, first), texelFetch(table, first + 1), texelFetch(table, first + 2));
}

mat3x4 taktSkinnedRows(int firstJoint) {
    mat3x4 rows = mat3x4(0.0);
    for (int i = 0; i < 4; i++) {
        rows += aWeights[i] * taktRows(uJoints, firstJoint + int(aJoints[i]));
#ifdef TAKT_EIGHT_JOINTS
        rows += taktMoreWeights[i] * taktRows(uJoints, firstJoint + int(taktMoreJoints[i]));
#endif
    }
    return rows;
}

// taktOffset returns this vertex's from a list that starts there, or that is missing.
vec3 taktOffset(uint start) {
    return int(start) < 0 ? vec3(0.0) : texelFetch(taktMorphs, int(start) + gl_VertexID).xyz;
}

void taktMorph(int first, inout vec3 position, inout vec3 normal) {
    int count = int(texelFetch(taktActiveMorphs, first).w);
    for (int i = 0; i < count; i++) {
        uvec3 morph = texelFetch(taktActiveMorphs, first + i).xyz;
        float weight = uintBitsToFloat(morph.x);
        position += weight * taktOffset(morph.y);
        normal += weight * taktOffset(morph.z);
    }
}

// taktBillboardRows keeps a transform's origin and scale, and turns it to the camera.
mat3x4 taktBillboardRows(mat3x4 rows) {
    mat4x3 columns = transpose(rows);
    vec3 origin = columns[3];
    vec3 scale = vec3(length(columns[0]), length(columns[1]), length(columns[2]));
    scale.x *= determinant(mat3(columns)) < 0.0 ? -1.0 : 1.0;

#ifdef TAKT_UPRIGHT_BILLBOARD
    const float nudge = 1e-4; // so that it faces some way when it is seen from straight above
    vec3 up = vec3(0.0, 1.0, 0.0);
#ifdef TAKT_SHADOW_PASS
    vec3 toEye = taktCameraAxes[2]; // the light's
#else
    vec3 toEye = uEye.xyz - origin * uEye.w;
#endif
    toEye -= nudge * toEye.y * taktCameraAxes[1];
    vec3 back = normalize(vec3(toEye.x, 0.0, toEye.z + 1e-12));
#else
    vec3 up = normalize(taktCameraAxes[1]);
    vec3 back = normalize(taktCameraAxes[2]);
#endif
    vec3 right = cross(up, back); // and not the camera's own, which a mirror has reversed
    return transpose(mat4x3(right * scale.x, up * scale.y, back * scale.z, origin));
}

// taktTurnNormal uses the cofactors, which are right under any scale or shear, but for their sign.
vec3 taktTurnNormal(vec3 normal, mat3x4 rows) {
    vec3 x = rows[0].xyz;
    vec3 y = rows[1].xyz;
    vec3 z = rows[2].xyz;
    mat3 cofactors = mat3(cross(y, z), cross(z, x), cross(x, y));
    float side = dot(x, cofactors[0]) < 0.0 ? -1.0 : 1.0;
    vec3 turned = normal * cofactors;
    return turned * (side * inversesqrt(max(dot(turned, turned), 1e-36)));
}

// emit places a vertex that is given in the mesh's own space, before its morphs.
void emit(vec3 position, vec3 normal) {
    int instance = gl_InstanceID >> int(taktBothSides);
    ivec2 item = ivec2(texelFetch(uVisible, uFirst < 0 ? int(taktMeshNumber) : uFirst + instance).xy);
    int node = item.x;
    uvec4 material = texelFetch(taktMaterials, item.y);
    uvec3 paint = texelFetch(uPaints, node).xyz;
    vec4 nodeColor = unpackUnorm4x8(paint.x);
    int firstJoint = int(paint.y);
    int firstMorph = int(paint.z);

#ifdef TAKT_MORPHS
    taktMorph(firstMorph, position, normal);
#endif
#ifdef TAKT_SKIN
    mat3x4 rows = taktSkinnedRows(firstJoint);
#else
    mat3x4 rows = taktRows(uTransforms, node);
#endif
#ifdef TAKT_BILLBOARD
    const float margin = 0.05; // of its width
    rows = taktBillboardRows(rows);
    mat4x3 columns = transpose(rows);
    taktCard = vec4(columns[3], position.z * length(columns[2]) + margin * length(columns[0]));
#endif
    vPosition = vec4(position, 1.0) * rows;
    vNormal = taktTurnNormal(normal, rows);
#ifdef TAKT_TANGENTS
    float mirroring = determinant(mat3(rows)) < 0.0 ? -1.0 : 1.0;
    taktWorldTangent = vec4(vec4(taktTangent.xyz, 0.0) * rows, taktTangent.w * mirroring);
#endif
    vUV = aUV;
    vSecondUV = aSecondUV;

    vColor = vec4(unpackUnorm2x16(material.x), unpackUnorm2x16(material.y));
    vColor.rgb *= fromSRGB(nodeColor.rgb);
    vFade = nodeColor.a;
    taktSide = taktBothSides ? float(gl_InstanceID & 1) * 2.0 - 1.0 : 0.0;
    taktMetalAndRoughness = uintBitsToFloat(material.zw);
#ifdef TAKT_COLORS
    vColor *= vec4(fromSRGB(aColor.rgb), aColor.a);
#endif

#ifdef TAKT_SHADOW_PASS
    gl_Position = uToShadow * vec4(vPosition, 1.0);
#else
    gl_Position = uToClip * vec4(vPosition, 1.0);
#endif
}
