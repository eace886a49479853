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

uniform usamplerBuffer uVisible; // the nodes to draw
uniform int uFirst;              // where this draw's nodes start in that

uniform usamplerBuffer uPaints;    // by node: its colour, and its first joint
uniform samplerBuffer uTransforms; // by node
uniform samplerBuffer uJoints;

out vec3 vPosition, vNormal;
out vec2 vUV, vSecondUV;
out vec4 vColor;
out float vFade;

// taktRows returns a transform, which a table holds as the first three rows of its matrix.
mat3x4 taktRows(samplerBuffer table, int index) {
    int first = 3 * index;
    return mat3x4(texelFetch(table, first), texelFetch(table, first + 1), texelFetch(table, first + 2));
}

mat3x4 taktSkinnedRows(int firstJoint) {
    mat3x4 rows = mat3x4(0.0);
    for (int i = 0; i < 4; i++) {
        rows += aWeights[i] * taktRows(uJoints, firstJoint + int(aJoints[i]));
    }
    return rows;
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

// emit places a vertex that is given in the mesh's own space.
void emit(vec3 position, vec3 normal) {
    int node = int(texelFetch(uVisible, uFirst + gl_InstanceID).x);
    uvec2 paint = texelFetch(uPaints, node).xy;
    vec4 nodeColor = unpackUnorm4x8(paint.x);
    int firstJoint = int(paint.y);

#ifdef SKIN
    mat3x4 rows = taktSkinnedRows(firstJoint);
#else
    mat3x4 rows = taktRows(uTransforms, node);
#endif
    vPosition = vec4(position, 1.0) * rows;
    vNormal = taktTurnNormal(normal, rows);
    vUV = aUV;
    vSecondUV = aSecondUV;

    vColor = uMaterial.color * vec4(fromSRGB(nodeColor.rgb), 1.0);
    vFade = nodeColor.a;
#ifdef COLORS
    vColor *= vec4(fromSRGB(aColor.rgb), aColor.a);
#endif

#ifdef SHADOW_PASS
    gl_Position = uToShadow * vec4(vPosition, 1.0);
#else
    gl_Position = uToClip * vec4(vPosition, 1.0);
#endif
}
