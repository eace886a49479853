// What an effect has. Colours are in linear light, and may be above 1.

#include "takt/pass.glsl"
#include "takt/color.glsl"

uniform sampler2D uFullFrame; // the picture as it last was at the view's own size
uniform sampler2D uDepth;     // from 0 at the near plane to 1 at the far one, as OpenGL stores it

uniform mat4 uClipToCamera;
uniform mat4 uCameraToWorld;

// cameraPositionAt is where the surface at a point of the picture is, with the camera looking along -z.
vec3 cameraPositionAt(vec2 uv) {
    vec3 clip = vec3(uv, texture(uDepth, uv).r) * 2.0 - 1.0;
    vec4 position = uClipToCamera * vec4(clip, 1.0);
    return position.xyz / position.w;
}

// distanceAt is how far ahead of the camera that surface is. Where there is none, it is the camera's Far.
float distanceAt(vec2 uv) {
    return -cameraPositionAt(uv).z;
}

// worldPositionAt is where that surface is in the world.
vec3 worldPositionAt(vec2 uv) {
    return (uCameraToWorld * vec4(cameraPositionAt(uv), 1.0)).xyz;
}
