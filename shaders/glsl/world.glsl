// What both stages of a mesh's shader know of the frame and the material. Colours are linear.

struct Light {
    vec4 place; // w is 1 / range², or negative if the light is directional
    vec4 light; // w is the offset of a spot's edge
    vec4 back;  // against the way that it shines; w is the scale of a spot's edge
};

layout(std140) uniform World {
    mat4 uToClip, uToShadow;
    vec4 uEye;    // a point if w is 1; the way to an orthographic camera if it is 0
    vec4 uToSun;  // w is the number of lights
    vec4 uSunLight, uSky, uGround;
    vec4 uShadow; // one texel, in the map and in the world
    Light uLights[256];
};

// Colour; emissive and cutoff; metallic, roughness, normal and occlusion strength;
// then for each map the matrix of its coordinates, and their offset and set.
uniform vec4 uMaterial[13];

vec3 fromSRGB(vec3 c) {
    return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), greaterThan(c, vec3(0.04045)));
}

vec3 toSRGB(vec3 c) {
    return mix(c * 12.92, 1.055 * pow(max(c, 0.0), vec3(1.0 / 2.4)) - 0.055, greaterThan(c, vec3(0.0031308)));
}
