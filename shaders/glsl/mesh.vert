#include "takt/vertex.glsl"

void main() {
    emit(aPosition, aNormal);
}
