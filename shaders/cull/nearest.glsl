// A depth buffer that compute fills from small triangles, before the rasterizer has seen them. It holds the
// far bound of some triangle sure to be drawn there, so whatever lies behind that need never be drawn.
#define RACES_FOR_PIXELS
#include "cull/tasks.glsl"
#include "cull/triangle.glsl"
#include "cull/work.glsl"

layout(std430, binding = BIND_NEAREST) buffer NearestBlock {
    uint nearest[]; // positive floats compare as their bits do
};

// Each is (task in its bucket * TASK_MESHLETS + meshlet in the task) << TRIANGLE_BITS | triangle in the
// meshlet.
layout(std430, binding = BIND_CANDIDATES) buffer CandidateBlock {
    uint candidates[];
};

layout(location = 0) uniform uint dispatched_bucket;

const uint CANDIDATES_A_GROUP = 256u, TRIANGLE_BITS = 7u;

uint pixel_index(ivec2 pixel) {
    return uint(pixel.y) * view.width + uint(pixel.x);
}

// Reading `nearest` while the race is still on only shortens the list of candidates, and costs more than it
// saves until that list is in danger of filling.
bool reads_nearest = true;

bool wins_so_far(ivec2 pixel, float depth) {
    return !reads_nearest || floatBitsToUint(depth) >= nearest[pixel_index(pixel)];
}

void claim(ivec2 pixel, float depth) {
    atomicMax(nearest[pixel_index(pixel)], floatBitsToUint(depth));
}
