// What a shader in Shadertoy's form is given. The program sets the uniforms that start with an i.

uniform vec3 uResolution;
uniform float uTime, uFrameTime;

#define iResolution uResolution
#define iTime uTime
#define iTimeDelta uFrameTime
#define iFrameRate (1.0 / max(uFrameTime, 0.001))
#define iSampleRate 44100.0

uniform int iFrame;
uniform vec4 iMouse, iDate;
uniform sampler2D iChannel0, iChannel1, iChannel2, iChannel3;
uniform vec3 iChannelResolution[4];
uniform float iChannelTime[4];

out vec4 taktColor;

void mainImage(out vec4 color, in vec2 pixel);

void main() {
    vec4 color = vec4(0.0);
    mainImage(color, gl_FragCoord.xy);
    taktColor = vec4(color.rgb, 1.0);
}
