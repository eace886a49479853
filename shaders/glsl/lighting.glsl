// Takt's lighting, for a mesh's fragment shader: fragColor = lit(surface());

#include "takt/surface.glsl"

uniform sampler2DShadow uShadowMap;

// sunlit is how much of the sun reaches a surface, from 0 to 1.
float sunlit(Surface s) {
#ifdef SHADOWS
    // Looking from just off the surface keeps it from shadowing itself.
    vec3 at = (uToShadow * vec4(s.position + s.normal * (1.5 * uShadow.y), 1.0)).xyz;
    float outside = smoothstep(0.8, 1.0, dot(at, at));
    at = at * 0.5 + 0.5;
    vec3 right = vec3(0.7 * uShadow.x, 0.0, 0.0), up = right.yxz;
    float light = texture(uShadowMap, at + right + up) + texture(uShadowMap, at + right - up)
                + texture(uShadowMap, at - right + up) + texture(uShadowMap, at - right - up);
    return mix(light / 4.0, 1.0, outside);
#else
    return 1.0;
#endif
}

vec3 taktFresnel(vec3 headOn, vec3 grazing, float cosine) {
    float x = 1.0 - clamp(cosine, 0.0, 1.0), square = x * x;
    return mix(headOn, grazing, square * square * x);
}

// reflected is the share of a light that reaches the eye: Lambert's diffuse, and GGX with Smith's
// masking. Both are π times their textbook form, so that a light of 1 shows a colour as it is.
vec3 reflected(Surface s, vec3 toEye, vec3 toLight) {
    float facing = max(dot(s.normal, toLight), 0.0);
    vec3 color = s.color * (1.0 - s.metallic);
#ifndef MATTE
    vec3 halfway = normalize(toEye + toLight);
    float width = max(s.roughness * s.roughness, 0.004), square = width * width;
    float seen = abs(dot(s.normal, toEye)), aligned = dot(s.normal, halfway);
    float spread = aligned * aligned * (square - 1.0) + 1.0;
    float masking = facing * sqrt(mix(seen * seen, 1.0, square)) + seen * sqrt(mix(facing * facing, 1.0, square));
    vec3 mirror = taktFresnel(mix(vec3(0.04), s.color, s.metallic), vec3(1.0), dot(toEye, halfway));
    color += mirror * (square / max(2.0 * spread * spread * masking, 1e-12));
#endif
    return color * facing;
}

// ambient is the light of sky and ground, scattered and mirrored.
vec3 ambient(Surface s, vec3 toEye) {
    vec3 color = s.color * (1.0 - s.metallic) * mix(uGround.rgb, uSky.rgb, 0.5 + 0.5 * s.normal.y);
#ifndef MATTE
    float blur = 0.02 + s.roughness;
    vec3 headOn = mix(vec3(0.04), s.color, s.metallic);
    color += taktFresnel(headOn, max(vec3(1.0 - s.roughness), headOn), dot(s.normal, toEye))
           * mix(uGround.rgb, uSky.rgb, smoothstep(-blur, blur, reflect(-toEye, s.normal).y));
#endif
    return color * s.occlusion;
}

// shade is all the light that a surface sends to the eye.
vec3 shade(Surface s) {
    vec3 toEye = normalize(uEye.xyz - s.position * uEye.w);
    vec3 color = s.emissive + ambient(s, toEye) + uSunLight.rgb * sunlit(s) * reflected(s, toEye, uToSun.xyz);
#ifdef LIGHTS
    for (int i = 0; i < int(uToSun.w); i++) {
        Light l = uLights[i];
        vec3 toLight = l.place.w < 0.0 ? l.back.xyz : l.place.xyz - s.position;
        float square = max(dot(toLight, toLight), 1e-4), far = square * max(l.place.w, 0.0);
        toLight *= inversesqrt(square);
        float cone = clamp(dot(toLight, l.back.xyz) * l.back.w + l.light.w, 0.0, 1.0);
        color += l.light.rgb * (cone * cone * max(1.0 - far * far, 0.0) / square) * reflected(s, toEye, toLight);
    }
#endif
    return color;
}

// toneMap leaves light up to 0.8 as it is, and eases what is brighter towards white.
vec3 toneMap(vec3 color) {
    float peak = max(max(color.r, color.g), max(color.b, 0.8)), eased = 1.0 - 0.04 / (peak - 0.6);
    return mix(vec3(eased), color * (eased / peak), 1.0 / (1.0 + 0.2 * (peak - eased)));
}

// lit is a surface as it is shown.
vec4 lit(Surface s) {
#ifdef UNLIT
    return vec4(toSRGB(s.color), s.alpha);
#else
    return vec4(toSRGB(toneMap(shade(s))), s.alpha);
#endif
}
