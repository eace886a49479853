#version 410 core

in vec2 vUV;
in vec3 vPosition;
in vec3 vNormal;

uniform sampler2D uWood;
uniform vec3 uEye;

out vec4 fragColor;

const vec3 toSun = normalize(vec3(-0.5, 0.9, 0.8));
const vec3 sunlight = vec3(1.1, 1.0, 0.85);
const vec3 ambient = vec3(0.08, 0.11, 0.2);
const float gloss = 0.3;      // how bright a highlight is
const float shininess = 24.0; // how small it is

void main() {
    vec3 wood = texture(uWood, vUV).rgb;
    vec3 normal = normalize(vNormal);
    vec3 toEye = normalize(uEye - vPosition);

    vec3 diffuse = sunlight * max(dot(normal, toSun), 0.0);

    float mirrored = max(dot(reflect(-toSun, normal), toEye), 0.0);
    vec3 specular = diffuse * gloss * pow(mirrored, shininess);

    vec3 light = wood * (ambient + diffuse) + specular;
    fragColor = vec4(pow(light, vec3(1.0 / 2.2)), 1.0); // from linear light to sRGB
}
