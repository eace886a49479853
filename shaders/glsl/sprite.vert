// Four vertices a sprite, each of which looks the sprite up and blends its last two poses.
// FANCY adds what only circles and text need.

uniform usamplerBuffer uOrder, uLooks, uRemoved;
uniform samplerBuffer uPositions, uPositionsBefore, uShapes, uShapesBefore, uImages;
uniform int uFirst;       // in uOrder
uniform vec4 uLayer[3];   // the matrix to pixels; its offset, and the blend; 2 / viewport, 1 / atlas

out vec2 vAtlas, vUV, vDisc;
flat out vec4 vTint;

const float TURN = 6.28318531;
const uint HIDDEN = 1u << 29, FLIP_X = 1u << 30, FLIP_Y = 1u << 31;

void main() {
    int sprite = int(texelFetch(uOrder, uFirst + (gl_VertexID >> 2)).x);
    uvec4 look = texelFetch(uLooks, sprite);
    int image = 3 * int(look.x & (HIDDEN - 1u));
    vec4 cell = texelFetch(uImages, image), size = texelFetch(uImages, image + 1);

    float blend = uLayer[1].z;
    vec2 position = mix(texelFetch(uPositionsBefore, sprite).xy, texelFetch(uPositions, sprite).xy, blend);
    vec3 shape = texelFetch(uShapes, sprite).xyz, change = shape - texelFetch(uShapesBefore, sprite).xyz;
    change.z -= TURN * round(change.z / TURN);
    shape -= change * (1.0 - blend);

    vec2 scale = shape.xy * vec2((look.x & FLIP_X) != 0u ? -1.0 : 1.0, (look.x & FLIP_Y) != 0u ? -1.0 : 1.0);
    vec2 across = shape.z == 0.0 ? vec2(1.0, 0.0) : vec2(cos(shape.z), sin(shape.z));
    mat2 toLayer = mat2(across * scale.x, vec2(-across.y, across.x) * scale.y), toPixels = mat2(uLayer[0]);
    vec2 topLeft = toPixels * (position - toLayer * (uintBitsToFloat(look.zw) * size.xy)) + uLayer[1].xy;

    vUV = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);
#ifdef FANCY
    vec4 ink = texelFetch(uImages, image + 2);
    vec2 corner = mix(ink.xy, ink.zw, vUV);
    topLeft = mix(topLeft, floor(topLeft + 0.5), size.w);
    vDisc = (2.0 * vUV - 1.0) * size.z;
#else
    vec2 corner = vUV * size.xy;
    vDisc = vec2(0.0);
#endif
    vec2 clip = (topLeft + toPixels * (toLayer * corner)) * uLayer[2].xy - 1.0;
    uint unseen = look.x & HIDDEN | texelFetch(uRemoved, sprite >> 5).x >> (sprite & 31) & 1u;
    gl_Position = unseen != 0u ? vec4(2.0, 2.0, 2.0, 1.0) : vec4(clip.x, -clip.y, 0.0, 1.0);
    vAtlas = (cell.xy + vUV * cell.zw) * uLayer[2].zw;
    vec4 tint = unpackUnorm4x8(look.y);
    vTint = vec4(tint.rgb * tint.a, tint.a);
}
