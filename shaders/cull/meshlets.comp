// Tasks to candidate triangles. A group tests a task's meshlets, a thread each, and then the triangles of each
// meshlet that is due. Small triangles also race for their pixels in `nearest`; triangles.comp picks the winners.
#include "cull/meshlet.glsl"
#include "cull/nearest.glsl"
#include "cull/tally.glsl"

layout(local_size_x = MESHLET_VERTICES) in;

layout(std430, binding = BIND_OTHER_COMMANDS) writeonly buffer SpillBlock {
    uint spills[];
};

const uint WORDS_A_MESHLET = 4u, KEPT_WORDS = TASK_MESHLETS * WORDS_A_MESHLET;

shared ivec4 corners[MESHLET_VERTICES];
shared uint kept[KEPT_WORDS]; // a bit for each triangle of the task
shared uint due_meshlets, kept_count, first_slot;

bool could_win(ivec2 pixel, Footprint footprint, bool sure, uint bucket) {
    uint index = pixel_index(pixel);
    bool hides = sure && (bucket & BUCKET_MASKED) == 0u;
    uint best = hides ? atomicMax(nearest[index], floatBitsToUint(footprint.far)) : nearest[index];
    return floatBitsToUint(footprint.near) >= best;
}

void test_triangles(uint index, uint lane, Placement placement, uint bucket) {
    uint thread = gl_LocalInvocationID.x;
    Meshlet meshlet = meshlets[index];
    if (thread < vertex_count(meshlet))
        corners[thread] = make_corner(placement, fetch_position(meshlet.first_vertex + thread));
    barrier();
    for (uint triangle = thread; triangle < triangle_count(meshlet); triangle += MESHLET_VERTICES) {
        uvec3 at = fetch_corners(meshlet.first_triangle + triangle);
        if (triangle_shows(corners[at.x], corners[at.y], corners[at.z], bucket))
            atomicOr(kept[lane * WORDS_A_MESHLET + triangle / 32u], 1u << (triangle % 32u));
    }
    barrier();
}

// A task's triangles are one run of the index buffer, so a plain draw can take those that the list cannot.
void spill(uint task_index, uint bucket) {
    uvec4 task = tasks[task_index];
    Meshlet last = meshlets[task.y + task.z - 1u];
    uint first = meshlets[task.y].first_triangle, count = last.first_triangle + triangle_count(last) - first;
    uint slot = bucket_part(bucket) * meshlet_pass.max_tasks + atomicAdd(work[bucket * WORK_WORDS + WORK_SPILLS], 1u);
    // The task list serves as this draw's visible-index list.
    uint command[COMMAND_WORDS] = {3u * count, 1u, 3u * first, 0u, 4u * task_index};
    for (uint word = 0u; word < COMMAND_WORDS; word++)
        spills[slot * COMMAND_WORDS + word] = command[word];
    tally(TALLY_TRIANGLES, count);
}

// One global atomic for the whole task.
void write_candidates(uint task_index, uvec4 task, uint bucket) {
    uint thread = gl_LocalInvocationID.x;
    uvec2 bits = uvec2(kept[2u * thread], kept[2u * thread + 1u]);
    kept[2u * thread] = kept[2u * thread + 1u] = 0u;
    uint count = uint(bitCount(bits.x) + bitCount(bits.y));
    uint slot = count != 0u ? atomicAdd(kept_count, count) : 0u;
    barrier();
    if (thread == 0u && kept_count != 0u) {
        first_slot = reserve_work(bucket, WORK_CANDIDATES, kept_count, meshlet_pass.max_triangles);
        uint end = min(first_slot + kept_count, meshlet_pass.max_triangles);
        atomicMax(work[bucket * WORK_WORDS + WORK_GROUPS], (end + CANDIDATES_A_GROUP - 1u) / CANDIDATES_A_GROUP);
        if (end < first_slot + kept_count)
            spill(task_index, bucket);
    }
    if (thread == 0u)
        kept_count = due_meshlets = 0u;
    barrier();
    if (count == 0u)
        return;

    Meshlet meshlet = meshlets[task.y + thread / 2u];
    slot += first_slot;
    for (uint word = 0u; word < 2u; word++)
        for (uint left = bits[word]; left != 0u && slot < meshlet_pass.max_triangles; left &= left - 1u, slot++) {
            uint triangle = meshlet.first_triangle + (thread % 2u * 2u + word) * 32u + uint(findLSB(left));
            candidates[bucket_part(bucket) * meshlet_pass.max_triangles + slot] = uvec4(task.x, meshlet.first_vertex + fetch_corners(triangle));
        }
}

void main() {
    uint thread = gl_LocalInvocationID.x, bucket = dispatched_bucket;
    uint task_total = work[bucket * WORK_WORDS + WORK_TASKS];
    kept[2u * thread] = kept[2u * thread + 1u] = 0u;
    if (thread == 0u)
        kept_count = due_meshlets = 0u;
    tally_begin();
    barrier();

    // The dispatch is one page of groups at most.
    for (uint i = gl_WorkGroupID.x; i < task_total; i += gl_NumWorkGroups.x) {
        uint task_index = bucket_part(bucket) * meshlet_pass.max_tasks + i;
        uvec4 task = tasks[task_index];
        Placement placement = place(instances[task.x], view.eye.xyz, view.tick);
        if (thread < TASK_MESHLETS && meshlet_is_due(task, thread, placement, bucket)) {
            atomicOr(due_meshlets, 1u << thread);
            tally(TALLY_MESHLETS, 1u);
            tally(TALLY_TRIANGLES_TESTED, triangle_count(meshlets[task.y + thread]));
        }
        barrier();
        for (uint left = due_meshlets; left != 0u; left &= left - 1u)
            test_triangles(task.y + uint(findLSB(left)), uint(findLSB(left)), placement, bucket);
        write_candidates(task_index, task, bucket);
    }
    tally_end();
}
