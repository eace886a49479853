// How a surface sends light on: the metallic-roughness model, with a clear coat and glass.

#include "takt/surface.glsl"
#include "takt/environment.glsl"

// What is not a metal mirrors this much when it is seen head on.
const vec3 taktNonMetal = vec3(0.04);

// taktGrazing is Schlick's approximation: how far a surface is on its way to mirroring all.
float taktGrazing(float cosine) {
    float x = 1.0 - clamp(cosine, 0.0, 1.0);
    float square = x * x;
    return square * square * x;
}

// taktSpecular is GGX with Smith's masking.
vec3 taktSpecular(vec3 normal, float roughness, vec3 headOn, vec3 toEye, vec3 toLight) {
    const float narrowest = 0.004; // a highlight with no width would fall between the pixels

    vec3 halfway = normalize(toEye + toLight);
    float width = max(roughness * roughness, narrowest);
    float square = width * width;
    float facing = max(dot(normal, toLight), 0.0);
    float seen = abs(dot(normal, toEye));
    float aligned = dot(normal, halfway);

    float spread = aligned * aligned * (square - 1.0) + 1.0;
    float masking = facing * sqrt(mix(seen * seen, 1.0, square))
                  + seen * sqrt(mix(facing * facing, 1.0, square));
    vec3 mirrored = mix(headOn, vec3(1.0), taktGrazing(dot(toEye, halfway)));
    return mirrored * (facing * square / max(2.0 * spread * spread * masking, 1e-12));
}

// taktDiffuseColor is what a surface scatters of the light that goes into it.
vec3 taktDiffuseColor(Surface s) {
    vec3 color = s.color * (1.0 - s.metallic);
#ifdef TAKT_GLASS
    color *= 1.0 - taktFinish.transmission;
#endif
    return color;
}

// taktThroughCoat is the share of what lies under the clear coat that is seen.
float taktThroughCoat(vec3 toEye) {
#ifdef TAKT_CLEAR_COAT
    float mirrored = mix(taktNonMetal.r, 1.0, taktGrazing(dot(taktFinish.coatNormal, toEye)));
    return 1.0 - taktFinish.clearCoat * mirrored;
#else
    return 1.0;
#endif
}

// reflected is the share of a light that reaches the eye: Lambert's diffuse, and the specular.
// Both are π times their textbook form, so that a light of 1 shows a colour as it is.
vec3 reflected(Surface s, vec3 toEye, vec3 toLight) {
    vec3 color = taktDiffuseColor(s) * max(dot(s.normal, toLight), 0.0);
#ifndef TAKT_MATTE
    color += taktSpecular(s.normal, s.roughness, mix(taktNonMetal, s.color, s.metallic), toEye, toLight);
#endif
#ifdef TAKT_CLEAR_COAT
    vec3 coat = taktSpecular(taktFinish.coatNormal, taktFinish.clearCoatRoughness, taktNonMetal, toEye, toLight);
    color = color * taktThroughCoat(toEye) + coat * taktFinish.clearCoat;
#endif
    return color;
}

// taktMirrored is the share of an even light that a surface mirrors. It counts the light that bounces
// more than once among the facets, so a white surface of any roughness loses none.
vec3 taktMirrored(vec3 headOn, float roughness, float seen) {
    // These two are fitted to taktSpecular, summed over all directions.
    float width = roughness * roughness;
    float aslant = 1.0 - seen;
    float escapes = 1.0 / (1.0 + width * max(0.9 - 1.115 * seen + width * (3.4 * seen - 0.855), 0.0));
    float grazing = taktGrazing(seen) / (1.0 + width * (7.0 + 32.0 * width) * aslant * aslant);

    vec3 once = headOn * (escapes - grazing) + grazing;
    vec3 average = mix(headOn, vec3(1.0), 1.0 / 21.0); // of Schlick's curve
    return once / (1.0 - average * (1.0 - escapes));
}

// taktWidened adds to a roughness how much the normal turns within the pixel, so that curves do not sparkle.
float taktWidened(float roughness) {
    vec3 turn = max(abs(dFdx(taktFinish.coatNormal)), abs(dFdy(taktFinish.coatNormal)));
    return clamp(roughness + max(max(turn.x, turn.y), turn.z), 0.0, 1.0);
}

// taktMirroredLight is what a surface mirrors of the environment. A rough one takes more from straight above it.
vec3 taktMirroredLight(vec3 normal, float roughness, vec3 toEye) {
    float width = roughness * roughness;
    return environmentLight(normalize(mix(reflect(-toEye, normal), normal, width * width)), roughness);
}

// ambient is the light of the environment, scattered and mirrored.
vec3 ambient(Surface s, vec3 toEye) {
    vec3 color = taktDiffuseColor(s) * taktIrradiance(s.normal);
#ifndef TAKT_MATTE
    float roughness = taktWidened(s.roughness);
    float seen = clamp(dot(s.normal, toEye), 0.0, 1.0);
    vec3 asNonMetal = taktMirrored(taktNonMetal, roughness, seen);
    vec3 asMetal = taktMirrored(s.color, roughness, seen);
    color *= 1.0 - asNonMetal;
    color += mix(asNonMetal, asMetal, s.metallic) * taktMirroredLight(s.normal, roughness, toEye);
#endif
#ifdef TAKT_CLEAR_COAT
    float coatRoughness = taktWidened(taktFinish.clearCoatRoughness);
    float coatSeen = clamp(dot(taktFinish.coatNormal, toEye), 0.0, 1.0);
    vec3 coat = taktMirrored(taktNonMetal, coatRoughness, coatSeen) * taktFinish.clearCoat;
    color = mix(color, taktMirroredLight(taktFinish.coatNormal, coatRoughness, toEye), coat);
#endif
    return color * s.occlusion;
}

// taktTransmitted is the share of what lies behind glass that is seen through it.
vec3 taktTransmitted(Surface s, vec3 toEye) {
    float seen = clamp(dot(s.normal, toEye), 0.0, 1.0);
    vec3 entering = (1.0 - taktMirrored(taktNonMetal, s.roughness, seen)) * taktThroughCoat(toEye);
    return s.color * entering * (taktFinish.transmission * (1.0 - s.metallic));
}
