// Candidates to the triangles that are drawn. Every small triangle has now left its depth in `nearest`, so a
// candidate that is behind it at all of its pixels has lost.
#include "cull/nearest.glsl"
#include "cull/tally.glsl"

layout(local_size_x = CANDIDATES_A_GROUP) in;

layout(std430, binding = BIND_TRIANGLES) writeonly buffer TriangleBlock {
    uvec4 triangles[];
};

shared uint kept_count, first_slot;

bool could_win(ivec2 pixel, Footprint footprint, bool sure, uint bucket) {
    return floatBitsToUint(footprint.near) >= nearest[pixel_index(pixel)];
}

bool candidate_shows(uvec4 candidate, uint bucket) {
    Placement placement = place(instances[candidate.x], view.eye.xyz, view.tick);
    return triangle_shows(make_corner(placement, fetch_position(candidate.y)), make_corner(placement, fetch_position(candidate.z)),
                          make_corner(placement, fetch_position(candidate.w)), bucket);
}

void main() {
    uint bucket = dispatched_bucket, part = bucket_part(bucket) * meshlet_pass.max_triangles;
    uint total = work[bucket * WORK_WORDS + WORK_CANDIDATES];
    if (gl_LocalInvocationID.x == 0u)
        kept_count = 0u;
    barrier();

    uvec4 candidate = candidates[part + min(gl_GlobalInvocationID.x, total - 1u)];
    bool shows = gl_GlobalInvocationID.x < total && candidate_shows(candidate, bucket);
    uint slot = shows ? atomicAdd(kept_count, 1u) : 0u;
    barrier();
    if (gl_LocalInvocationID.x == 0u) {
        first_slot = atomicAdd(work[bucket * WORK_WORDS + WORK_DRAW], 3u * kept_count) / 3u;
        tally_globally(TALLY_TRIANGLES, kept_count, 0u);
    }
    barrier();
    if (shows)
        triangles[part + first_slot + slot] = candidate;
}
