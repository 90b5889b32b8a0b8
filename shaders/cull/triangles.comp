// Candidates to the index buffer that is drawn. Every small triangle has now left its depth in `nearest`, so
// a candidate that is behind it at all of its pixels has lost.
#include "cull/nearest.glsl"
#include "cull/tally.glsl"

layout(local_size_x = CANDIDATES_A_GROUP) in;

layout(std430, binding = BIND_INDICES) writeonly buffer IndexBlock {
    uint indices[];
};

const uint KEPT_WORDS = CANDIDATES_A_GROUP / 32u;

shared uint kept[KEPT_WORDS], first_slots[KEPT_WORDS];

bool candidate_shows(uint candidate, uint bucket, out uvec3 named_corners) {
    uint meshlet_name = first_task(bucket) * TASK_MESHLETS + (candidate >> TRIANGLE_BITS);
    Task task = tasks[meshlet_name / TASK_MESHLETS];
    uint meshlet = task.first_meshlet + meshlet_name % TASK_MESHLETS;
    uvec3 at =
        fetch_corners(meshlets[meshlet].first_triangle + bitfieldExtract(candidate, 0, int(TRIANGLE_BITS)));
    named_corners = meshlet_name * MESHLET_VERTICES + at;

    at += meshlets[meshlet].first_vertex;
    Placement placement = place(instances[task.instance], view.eye.xyz, view.tick);
    return triangle_shows(make_corner(placement, fetch_position(at.x)),
                          make_corner(placement, fetch_position(at.y)),
                          make_corner(placement, fetch_position(at.z)), bucket);
}

void reserve_triangles(uint bucket) {
    uint count = 0u;
    for (uint word = 0u; word < KEPT_WORDS; word++)
        count += uint(bitCount(kept[word]));
    uint slot = atomicAdd(work[bucket * WORK_WORDS + WORK_DRAW + COMMAND_INDEX_COUNT], 3u * count) / 3u;
    for (uint word = 0u; word < KEPT_WORDS; word++) {
        first_slots[word] = first_triangle(bucket) + slot;
        slot += uint(bitCount(kept[word]));
    }
    tally_globally(TALLY_TRIANGLES, count);
}

void main() {
    uint thread = gl_LocalInvocationID.x, bucket = dispatched_bucket;
    uint word = thread / 32u, bit = 1u << (thread % 32u);
    if (thread < KEPT_WORDS)
        kept[thread] = 0u;
    barrier();

    uvec3 named_corners;
    bool shows =
        gl_GlobalInvocationID.x < work[bucket * WORK_WORDS + WORK_CANDIDATES] &&
        candidate_shows(candidates[first_triangle(bucket) + gl_GlobalInvocationID.x], bucket, named_corners);
    if (shows)
        atomicOr(kept[word], bit);
    barrier();
    if (thread == 0u)
        reserve_triangles(bucket);
    barrier();

    // Survivors keep their order, so that neighbours still share their vertices in the draw.
    if (shows) {
        uint slot = first_slots[word] + uint(bitCount(kept[word] & (bit - 1u)));
        for (uint corner = 0u; corner < 3u; corner++)
            indices[3u * slot + corner] = named_corners[corner];
    }
}
