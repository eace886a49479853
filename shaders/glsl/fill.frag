uniform vec4 uColor; // multiplied by its alpha

out vec4 fragColor;

void main() {
    fragColor = uColor;
}
