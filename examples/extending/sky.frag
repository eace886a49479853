#include "takt/color.glsl"
#include "takt/tonemap.glsl"

uniform vec3 uToSun;
uniform bool uLinear;

in vec4 vNear, vFar;

out vec4 fragColor;

const vec3 HORIZON = vec3(0.95, 0.55, 0.3);
const vec3 ZENITH = vec3(0.05, 0.15, 0.5);
const vec3 SUN = vec3(1.0, 0.85, 0.6);

void main() {
    vec3 direction = normalize(vFar.xyz / vFar.w - vNear.xyz / vNear.w);
    vec3 light = mix(HORIZON, ZENITH, smoothstep(-0.1, 0.45, direction.y));

    float nearness = max(dot(direction, uToSun), 0.0);
    light += SUN * (0.4 * pow(nearness, 60.0) + 8.0 * smoothstep(0.9990, 0.9993, nearness));

    fragColor = vec4(uLinear ? light : toSRGB(toneMap(light)), 1.0);
}
