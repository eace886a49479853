// Between linear light and the sRGB that a screen shows.

vec3 fromSRGB(vec3 color) {
    vec3 curved = pow((max(color, 0.0) + 0.055) / 1.055, vec3(2.4));
    return mix(color / 12.92, curved, greaterThan(color, vec3(0.04045)));
}

vec3 toSRGB(vec3 light) {
    vec3 curved = 1.055 * pow(max(light, 0.0), vec3(1.0 / 2.4)) - 0.055;
    return mix(light * 12.92, curved, greaterThan(light, vec3(0.0031308)));
}
