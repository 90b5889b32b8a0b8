// Turns one cascade's seeds into the depth limit that the library merges into that view's pyramid. Where no
// receiver reads, the limit is the nearest depth, and everything is hidden.
//
// Reads   the seeds
// Writes  the limit, and zero over the seeds, for the next frame
#include "shadows/receiver.glsl"

layout(local_size_x = PIXEL_GROUP_SIZE, local_size_y = PIXEL_GROUP_SIZE) in;

layout(r32f, binding = IMAGE_SHADOW_OUTPUT) writeonly uniform image2D limit;
layout(r32ui, binding = IMAGE_SEEDS) uniform uimage2DArray seeds;
layout(location = 0) uniform int cascade;

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    vec4 depth = vec4(depth_of_seed(imageLoad(seeds, ivec3(at, cascade)).x));
    imageStore(seeds, ivec3(at, cascade), uvec4(0u));
    imageStore(limit, at, depth);
}
