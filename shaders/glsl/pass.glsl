// What a pass has.

uniform sampler2D uFrame; // the picture so far, multiplied by its alpha: in sRGB, but linear for an effect

in vec2 vUV; // from (0, 0) at the bottom left to (1, 1)

// vImageUV is the same point in an image or a canvas, which starts at the top left.
#define vImageUV vec2(vUV.x, 1.0 - vUV.y)

out vec4 fragColor;
