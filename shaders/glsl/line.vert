// One end of a line that is drawn for a frame.

#include "takt/color.glsl"

layout(location = 0) in vec3 aPosition;
layout(location = 1) in vec4 aColor;

uniform mat4 uToClip;

out vec4 vColor;

void main() {
    const float nearer = 1e-5; // so that a line shows on the surface that it lies in

    vColor = aColor;
#ifdef TAKT_LINEAR_LIGHT
    vColor.rgb = fromSRGB(aColor.rgb);
#endif
    gl_Position = uToClip * vec4(aPosition, 1.0);
    gl_Position.z -= nearer * gl_Position.w;
}
