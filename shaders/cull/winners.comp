// Candidates to the index list that is drawn. Every small triangle has now left its depth, so a candidate
// that is behind that at all of its pixels has lost. A row of groups takes each bucket. The hardware then
// draws a compacted index buffer, as in Wihlidal, "Optimizing the Graphics Pipeline with Compute", 2016.
//
// Reads   the candidates, and the nearest depth at each pixel
// Writes  the index list: a meshlet's place in its list * MESHLET_VERTICES + the vertex's place in it
#include "cull/candidates.glsl"
#include "cull/geometry.glsl"
#include "cull/nearest.glsl"
#include "cull/tally.glsl"

layout(local_size_x = CANDIDATES_A_GROUP) in;

layout(std430, binding = BIND_INDEX_LIST) writeonly buffer IndexBlock {
    uint indices[];
};

const uint KEPT_WORDS = CANDIDATES_A_GROUP / 32u;

shared uint kept[KEPT_WORDS], first_slots[KEPT_WORDS];

bool candidate_shows(uint candidate, out uvec3 named_corners) {
    uvec2 entry = meshlet_list[candidate >> TRIANGLE_BITS];
    uvec3 at = fetch_corners(meshlets[entry.y].meshlet.first_triangle + (candidate & TRIANGLE_MASK));
    named_corners = (candidate >> TRIANGLE_BITS) * MESHLET_VERTICES + at;

    at += meshlets[entry.y].meshlet.first_vertex;
    Instance instance = fetch_instance(entry.x);
    Transform transform = place_instance(instance, view.eye.xyz, view.tick);
    return triangle_shows(make_corner(transform, fetch_position(at.x)),
                          make_corner(transform, fetch_position(at.y)),
                          make_corner(transform, fetch_position(at.z)), batches[instance.batch].state);
}

void reserve_triangles(uint bucket, uint first) {
    uint count = 0u;
    for (uint word = 0u; word < KEPT_WORDS; word++)
        count += uint(bitCount(kept[word]));
    if (count == 0u)
        return;
    uint slot =
        first + atomicAdd(work[of_bucket(WORK_DRAWS, bucket) + COMMAND_COUNT_OF_VERTICES], 3u * count) / 3u;
    for (uint word = 0u; word < KEPT_WORDS; word++) {
        first_slots[word] = slot;
        slot += uint(bitCount(kept[word]));
    }
    tally_globally(TALLY_TRIANGLES, count);
}

void main() {
    uint thread = gl_LocalInvocationID.x, bucket = gl_WorkGroupID.y,
         list = of_bucket(WORK_CANDIDATES, bucket);
    uint word = thread / 32u, bit = 1u << (thread % 32u), first = work[list + LIST_FIRST];
    if (thread < KEPT_WORDS)
        kept[thread] = 0u;
    barrier();

    uvec3 named_corners;
    bool shows = gl_GlobalInvocationID.x < work[list + LIST_END] &&
                 candidate_shows(candidates[first + gl_GlobalInvocationID.x], named_corners);
    if (shows)
        atomicOr(kept[word], bit);
    barrier();
    if (thread == 0u)
        reserve_triangles(bucket, first);
    barrier();

    if (shows) {
        uint slot = first_slots[word] + uint(bitCount(kept[word] & (bit - 1u)));
        for (uint corner = 0u; corner < 3u; corner++)
            indices[3u * slot + corner] = named_corners[corner];
    }
}
