const int lampCount = 32;

uniform vec3 uLampPositions[lampCount];
uniform vec3 uLampColors[lampCount];
