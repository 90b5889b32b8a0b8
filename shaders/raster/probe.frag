// Notes which of the probe's triangles the hardware gives each of 8x8 pixels.
//
// Reads   the triangle's number
// Writes  a bit for that triangle in the pixel's word
layout(location = 0) flat in uint triangle;

layout(std430, binding = BIND_PROBE) buffer CoveredBlock {
    uint covered[];
};

void main() {
    atomicOr(covered[int(gl_FragCoord.y) * 8 + int(gl_FragCoord.x)], 1u << triangle);
}
