// A depth buffer that compute fills from small triangles, before the rasterizer has seen them. It holds the far
// bound of some triangle sure to be drawn there, so whatever lies behind that need never be drawn.
#include "cull/triangle.glsl"
#include "cull/work.glsl"

layout(std430, binding = BIND_NEAREST) buffer NearestBlock {
    uint nearest[]; // positive floats compare as their bits do
};

// Each is an instance and three vertices.
layout(std430, binding = BIND_CANDIDATES) buffer CandidateBlock {
    uvec4 candidates[];
};

layout(location = 0) uniform uint dispatched_bucket;

const uint CANDIDATES_A_GROUP = 256u;

uint pixel_index(ivec2 pixel) {
    return uint(pixel.y) * view.width + uint(pixel.x);
}
