// What a full-screen pass has.

uniform sampler2D uFrame; // the frame so far, in sRGB

in vec2 vUV; // from (0, 0) at the bottom left to (1, 1)

out vec4 fragColor;
