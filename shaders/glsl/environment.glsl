// The light that comes from all round: a scene's environment, or one made of its sky and ground.

#include "takt/world.glsl"

uniform samplerCube taktEnvironmentMap;

const float taktRoughLevels = 5.0; // the map's last, each for a rougher mirror

vec3 taktMapLight(vec3 direction, float level) {
    vec2 turn = taktEnvironment.turn;
    vec3 inMap = direction;
    inMap.xz = mat2(turn.x, turn.y, -turn.y, turn.x) * direction.xz;
    return textureLod(taktEnvironmentMap, inMap, level).rgb * taktEnvironment.intensity;
}

// taktSkyAndGround has a horizon, and nothing else.
vec3 taktSkyAndGround(vec3 direction, float roughness) {
    const float sharpestHorizon = 0.02;
    float blur = sharpestHorizon + roughness;
    return mix(uGround, uSky, smoothstep(-blur, blur, direction.y));
}

// taktWindows is what gives metal something to mirror: three bright panes, over walls that darken
// towards the horizon. It is 0 on the whole, so that it leaves the amount of light as it is.
float taktWindows(vec3 direction, float roughness) {
    const float paneLight = 3.2;
    const float paneHeight = 0.33;
    const float wallShade = 0.55;

    float blur = 0.03 + roughness * roughness * 2.0;
    float around = direction.x * (direction.x * direction.x - 3.0 * direction.z * direction.z);
    float across = clamp(0.5 + (around - 0.35) / (3.0 * blur), 0.0, 1.0);
    float along = clamp(0.5 + (0.27 - abs(direction.y - paneHeight)) / blur, 0.0, 1.0);
    float walls = 1.0 - direction.y * direction.y;
    return (paneLight * across * along - wallShade * walls) * (1.0 - roughness * roughness);
}

// environmentLight is what a mirror of that roughness shows of a direction, which has length 1.
vec3 environmentLight(vec3 direction, float roughness) {
#ifdef TAKT_ENVIRONMENT
    const float sharpUpTo = 0.1;
    float sharp = taktEnvironment.sharpLevels * min(roughness / sharpUpTo, 1.0);
    return taktMapLight(direction, sharp + taktRoughLevels * roughness * (2.0 - roughness));
#else
    return taktSkyAndGround(direction, roughness) * (1.0 + taktSkyContrast * taktWindows(direction, roughness));
#endif
}

// taktIrradiance is what a white, matte surface shows.
vec3 taktIrradiance(vec3 normal) {
#ifdef TAKT_ENVIRONMENT
    return taktMapLight(normal, taktEnvironment.sharpLevels + taktRoughLevels);
#else
    return mix(uGround, uSky, 0.5 + 0.5 * normal.y);
#endif
}
