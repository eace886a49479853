// Takt's lighting, for a mesh's fragment shader: fragColor = lit(surface());

#include "takt/surface.glsl"
#include "takt/tonemap.glsl"

uniform sampler2DShadow uShadowMap;

// sunlit is how much of the sun reaches a surface, from 0 to 1.
float sunlit(Surface s) {
#ifdef SHADOWS
    const float lift = 1.5;   // in texels: looking from just off the surface keeps it from shadowing itself
    const float spread = 0.7; // of the four samples, in texels
    const float fadeFrom = 0.8;

    vec3 lifted = s.position + s.normal * (lift * uShadow.worldTexel);
    vec3 inMap = (uToShadow * vec4(lifted, 1.0)).xyz;
    float outside = smoothstep(fadeFrom, 1.0, dot(inMap, inMap));

    vec3 at = inMap * 0.5 + 0.5;
    vec3 right = vec3(spread * uShadow.texel, 0.0, 0.0);
    vec3 up = right.yxz;
    float light = texture(uShadowMap, at + right + up)
                + texture(uShadowMap, at + right - up)
                + texture(uShadowMap, at - right + up)
                + texture(uShadowMap, at - right - up);
    return mix(light / 4.0, 1.0, outside);
#else
    return 1.0;
#endif
}

// taktHeadOn is how much a surface mirrors when it is seen head on.
vec3 taktHeadOn(Surface s) {
    const vec3 nonMetal = vec3(0.04);
    return mix(nonMetal, s.color, s.metallic);
}

// taktFresnel is Schlick's approximation.
vec3 taktFresnel(vec3 headOn, vec3 grazing, float cosine) {
    float x = 1.0 - clamp(cosine, 0.0, 1.0);
    float square = x * x;
    return mix(headOn, grazing, square * square * x);
}

// taktSpecular is GGX with Smith's masking.
vec3 taktSpecular(Surface s, vec3 toEye, vec3 toLight, float facing) {
    const float narrowest = 0.004; // a highlight with no width would fall between the pixels

    vec3 halfway = normalize(toEye + toLight);
    float width = max(s.roughness * s.roughness, narrowest);
    float square = width * width;
    float seen = abs(dot(s.normal, toEye));
    float aligned = dot(s.normal, halfway);

    float spread = aligned * aligned * (square - 1.0) + 1.0;
    float masking = facing * sqrt(mix(seen * seen, 1.0, square))
                  + seen * sqrt(mix(facing * facing, 1.0, square));
    vec3 mirrored = taktFresnel(taktHeadOn(s), vec3(1.0), dot(toEye, halfway));
    return mirrored * (square / max(2.0 * spread * spread * masking, 1e-12));
}

// reflected is the share of a light that reaches the eye: Lambert's diffuse, and the specular.
// Both are π times their textbook form, so that a light of 1 shows a colour as it is.
vec3 reflected(Surface s, vec3 toEye, vec3 toLight) {
    float facing = max(dot(s.normal, toLight), 0.0);
    vec3 color = s.color * (1.0 - s.metallic);
#ifndef MATTE
    color += taktSpecular(s, toEye, toLight, facing);
#endif
    return color * facing;
}

// ambient is the light of sky and ground, scattered and mirrored.
vec3 ambient(Surface s, vec3 toEye) {
    vec3 scattered = mix(uGround, uSky, 0.5 + 0.5 * s.normal.y);
    vec3 color = s.color * (1.0 - s.metallic) * scattered;
#ifndef MATTE
    const float sharpestHorizon = 0.02;
    float blur = sharpestHorizon + s.roughness;
    float height = reflect(-toEye, s.normal).y;
    vec3 mirrored = mix(uGround, uSky, smoothstep(-blur, blur, height));

    vec3 headOn = taktHeadOn(s);
    vec3 grazing = max(vec3(1.0 - s.roughness), headOn);
    color += taktFresnel(headOn, grazing, dot(s.normal, toEye)) * mirrored;
#endif
    return color * s.occlusion;
}

// taktShine is what one light other than the sun sends to the eye.
vec3 taktShine(Light light, Surface s, vec3 toEye) {
    bool directional = light.falloff < 0.0;
    vec3 toLight = directional ? light.back : light.position - s.position;
    float square = max(dot(toLight, toLight), 1e-4);
    toLight *= inversesqrt(square);

    float far = square * max(light.falloff, 0.0); // 1 at its range
    float fade = max(1.0 - far * far, 0.0);
    float cone = clamp(dot(toLight, light.back) * light.edgeScale + light.edgeOffset, 0.0, 1.0);
    return light.color * (cone * cone * fade / square) * reflected(s, toEye, toLight);
}

// shade is all the light that a surface sends to the eye.
vec3 shade(Surface s) {
    vec3 toEye = normalize(uEye.xyz - s.position * uEye.w);
    vec3 color = s.emissive + ambient(s, toEye);
    color += uSunLight * sunlit(s) * reflected(s, toEye, uToSun);
#ifdef LIGHTS
    for (int i = 0; i < taktLightCount; i++) {
        color += taktShine(uLights[i], s, toEye);
    }
#endif
    return color;
}

// lit is a surface as it is shown.
vec4 lit(Surface s) {
#ifdef UNLIT
    vec3 light = s.color;
#else
    vec3 light = toneMap(shade(s));
#endif
#if defined(LINEAR_LIGHT) && !defined(OWN_FRAGMENT)
    return vec4(light, s.alpha);
#else
    return vec4(toSRGB(light), s.alpha);
#endif
}
