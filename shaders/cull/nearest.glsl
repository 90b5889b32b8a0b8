// A depth buffer that compute fills from small triangles, before the hardware has seen them. It holds the far
// bound of some triangle sure to be drawn there, so whatever lies behind that need never be drawn.
#include "cull/triangle_shows.glsl"

layout(std430, binding = BIND_NEAREST) buffer NearestBlock {
    uint nearest[]; // positive floats compare as their bits do
};

bool reads_nearest = true;

bool could_show_at(ivec2 pixel, float depth) {
    return (!reads_nearest || floatBitsToUint(depth) >= nearest[pixel.y * picture_size().x + pixel.x]) &&
           passes_pyramid(pixel, depth);
}

void claim(ivec2 pixel, float depth) {
    atomicMax(nearest[pixel.y * picture_size().x + pixel.x], floatBitsToUint(depth));
}
