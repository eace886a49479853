// What a mesh's vertex shader has. It must end by calling emit.

#include "takt/world.glsl"

layout(location = 0) in vec3 aPosition;
layout(location = 1) in vec3 aNormal;
layout(location = 2) in vec2 aUV;
layout(location = 3) in vec2 aSecondUV;
layout(location = 4) in vec4 aColor;
layout(location = 5) in vec4 aJoints;
layout(location = 6) in vec4 aWeights;

uniform usamplerBuffer uVisible, uPaints;
uniform samplerBuffer uTransforms, uJoints;
uniform int uFirst; // in uVisible

out vec3 vPosition, vNormal;
out vec2 vUV, vSecondUV;
out vec4 vColor;
out float vFade;

mat3x4 taktRows(samplerBuffer table, int at) {
    return mat3x4(texelFetch(table, 3 * at), texelFetch(table, 3 * at + 1), texelFetch(table, 3 * at + 2));
}

// emit places a vertex that is given in the mesh's own space.
void emit(vec3 position, vec3 normal) {
    int node = int(texelFetch(uVisible, uFirst + gl_InstanceID).x);
    uvec2 paint = texelFetch(uPaints, node).xy;
#ifdef SKIN
    mat3x4 rows = mat3x4(0.0);
    for (int i = 0; i < 4; i++) {
        rows += aWeights[i] * taktRows(uJoints, int(paint.y) + int(aJoints[i]));
    }
#else
    mat3x4 rows = taktRows(uTransforms, node);
#endif
    vPosition = vec4(position, 1.0) * rows;
    // The cofactors turn normals rightly under any scale or shear, but for their sign.
    mat3 cofactors = mat3(cross(rows[1].xyz, rows[2].xyz), cross(rows[2].xyz, rows[0].xyz), cross(rows[0].xyz, rows[1].xyz));
    vNormal = normal * cofactors;
    vNormal *= (dot(rows[0].xyz, cofactors[0]) < 0.0 ? -1.0 : 1.0) * inversesqrt(max(dot(vNormal, vNormal), 1e-36));
    vUV = aUV;
    vSecondUV = aSecondUV;
    vec4 color = unpackUnorm4x8(paint.x);
    vColor = uMaterial[0] * vec4(fromSRGB(color.rgb), 1.0);
    vFade = color.a;
#ifdef COLORS
    vColor *= vec4(fromSRGB(aColor.rgb), aColor.a);
#endif
#ifdef SHADOW_PASS
    gl_Position = uToShadow * vec4(vPosition, 1.0);
#else
    gl_Position = uToClip * vec4(vPosition, 1.0);
#endif
}
