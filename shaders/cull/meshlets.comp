// Tasks to candidate triangles. A group tests a task's meshlets, a thread each, and then the triangles of
// each meshlet that is due. Small triangles also race for their pixels in `nearest`; triangles.comp picks the
// winners.
#define CLAIMS_PIXELS
#include "cull/meshlet.glsl"
#include "cull/nearest.glsl"
#include "cull/tally.glsl"

// Measured at twice the speed of 64: more tasks are in flight, and fewer threads wait at each barrier.
const uint THREADS = TASK_MESHLETS;
layout(local_size_x = THREADS) in;

layout(std430, binding = BIND_OTHER_COMMANDS) writeonly buffer SpillBlock {
    uint spills[];
};

const uint KEPT_WORDS = (TASK_MESHLETS << TRIANGLE_BITS) / 32u, WORDS_A_THREAD = KEPT_WORDS / THREADS;

shared ivec4 corners[MESHLET_VERTICES];
shared uint kept[KEPT_WORDS]; // a bit for each triangle of the task
shared uint due_meshlets, kept_count, first_slot;

void test_triangles(uint index, uint lane, Placement placement, uint bucket) {
    uint thread = gl_LocalInvocationID.x;
    Meshlet meshlet = meshlets[index];
    for (uint vertex = thread; vertex < vertex_count(meshlet); vertex += THREADS)
        corners[vertex] = make_corner(placement, fetch_position(meshlet.first_vertex + vertex));
    barrier();
    for (uint triangle = thread; triangle < triangle_count(meshlet); triangle += THREADS) {
        uvec3 at = fetch_corners(meshlet.first_triangle + triangle);
        if (triangle_shows(corners[at.x], corners[at.y], corners[at.z], bucket))
            atomicOr(kept[(lane << TRIANGLE_BITS | triangle) / 32u], 1u << (triangle % 32u));
    }
    barrier();
}

// A task's triangles are one run of the index buffer, so a plain draw can take those that the list cannot.
void spill(uint task_number, uint bucket) {
    Task task = tasks[first_task(bucket) + task_number];
    Meshlet last = meshlets[task.first_meshlet + task.meshlet_count - 1u];
    uint first = meshlets[task.first_meshlet].first_triangle;
    uint count = last.first_triangle + triangle_count(last) - first;
    uint slot = first_task(bucket) + atomicAdd(work[bucket * WORK_WORDS + WORK_SPILLS], 1u);
    // The task list serves as this draw's visible-index list.
    uint command[COMMAND_WORDS] = {3u * count, 1u, 3u * first, 0u, 4u * (first_task(bucket) + task_number)};
    for (uint word = 0u; word < COMMAND_WORDS; word++)
        spills[slot * COMMAND_WORDS + word] = command[word];
    tally(TALLY_TRIANGLES, count);
}

void reserve_candidates(uint task_number, uint bucket) {
    first_slot = reserve_work(bucket, WORK_CANDIDATES, kept_count, meshlet_pass.max_triangles);
    uint end = min(first_slot + kept_count, meshlet_pass.max_triangles);
    uint groups = (end + CANDIDATES_A_GROUP - 1u) / CANDIDATES_A_GROUP;
    if ((groups - 1u) * CANDIDATES_A_GROUP >= first_slot)
        atomicMax(work[bucket * WORK_WORDS + WORK_GROUPS], groups);
    if (end < first_slot + kept_count)
        spill(task_number, bucket);
}

// One global atomic for the whole task.
void write_candidates(uint task_number, uint bucket) {
    uint first_word = gl_LocalInvocationID.x * WORDS_A_THREAD, count = 0u;
    for (uint word = first_word; word < first_word + WORDS_A_THREAD; word++)
        count += uint(bitCount(kept[word]));
    uint slot = count != 0u ? atomicAdd(kept_count, count) : 0u;
    barrier();
    if (gl_LocalInvocationID.x == 0u) {
        if (kept_count != 0u)
            reserve_candidates(task_number, bucket);
        kept_count = due_meshlets = 0u;
    }
    barrier();

    slot += first_slot;
    for (uint word = first_word; word < first_word + WORDS_A_THREAD; word++) {
        for (uint left = kept[word]; left != 0u && slot < meshlet_pass.max_triangles; left &= left - 1u)
            candidates[first_triangle(bucket) + slot++] =
                (task_number * KEPT_WORDS + word) * 32u + uint(findLSB(left));
        kept[word] = 0u;
    }
}

void main() {
    uint thread = gl_LocalInvocationID.x, bucket = dispatched_bucket;
    for (uint word = thread; word < KEPT_WORDS; word += THREADS)
        kept[word] = 0u;
    if (thread == 0u)
        kept_count = due_meshlets = 0u;
    tally_begin();
    barrier();

    // The dispatch is one page of groups at most.
    uint task_total =
        gl_NumWorkGroups.x < PAGE_TASKS ? gl_NumWorkGroups.x : work[bucket * WORK_WORDS + WORK_TASKS];
    for (uint number = gl_WorkGroupID.x; number < task_total; number += PAGE_TASKS) {
        reads_nearest = work[bucket * WORK_WORDS + WORK_CANDIDATES] > meshlet_pass.max_triangles / 3u;
        Task task = tasks[first_task(bucket) + number];
        Placement placement = place(instances[task.instance], view.eye.xyz, view.tick);
        if (meshlet_is_due(task, thread, placement, bucket)) {
            atomicOr(due_meshlets, 1u << thread);
            tally(TALLY_MESHLETS, 1u);
            tally(TALLY_TRIANGLES_TESTED, triangle_count(meshlets[task.first_meshlet + thread]));
        }
        barrier();
        for (uint left = due_meshlets; left != 0u; left &= left - 1u)
            test_triangles(task.first_meshlet + uint(findLSB(left)), uint(findLSB(left)), placement, bucket);
        write_candidates(number, bucket);
    }
    tally_end();
}
