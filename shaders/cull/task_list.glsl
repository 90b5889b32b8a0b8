// How the instance pass hands meshes to the meshlet stage.
#include "cull/view.glsl"
#include "cull/work.glsl"

layout(std430, binding = BIND_TASKS) writeonly buffer TaskBlock {
    Task tasks[];
};

// So few meshlets are drawn in the phase of their instance: testing them again costs more than it saves.
const uint FEW_MESHLETS = 4u;

// A group goes through its meshlets one at a time, and large triangles are slow. Splitting the few instances
// that are large on screen keeps the whole pass from waiting for them.
uint meshlets_a_task(Level level, vec4 sphere) {
    float pixels = sphere.w * view.focal,
          w_squared = view.forward.w != 0.0 ? dot(sphere.xyz, sphere.xyz) : 1.0;
    bool large = pixels * pixels > 16.0 * float(level.meshlet_count) * w_squared;
    // One thread writes them all, so there should not be too many either.
    return large ? clamp(level.meshlet_count / 512u, SPLIT_TASK_MESHLETS, TASK_MESHLETS) : TASK_MESHLETS;
}

// 0 where an earlier phase has left nothing to do.
uint tasks_needed(Level level, uint task_size, bool drawn_early) {
    if (drawn_early && level.meshlet_count <= FEW_MESHLETS)
        return 0u;
    return (level.meshlet_count + task_size - 1u) / task_size;
}

// As reserve_work, and also sizes the indirect commands that launch the tasks.
uint reserve_tasks(uint bucket, uint count) {
    uint first = reserve_work(bucket, WORK_TASKS, count, meshlet_pass.max_tasks);
    uint end = min(first + count, meshlet_pass.max_tasks);
    for (uint page = first / PAGE_TASKS; page * PAGE_TASKS < end; page++)
        atomicMax(work[bucket * WORK_WORDS + WORK_PAGES + 4u * page],
                  min(end - page * PAGE_TASKS, PAGE_TASKS));
    return first;
}

// False where they do not all fit.
bool write_tasks(uint bucket, uint slot, uint instance, Level level, uint task_size, bool drawn_early) {
    uint past = level.meshlet_count <= FEW_MESHLETS ? TASK_UNTRACKED
                : drawn_early                       ? TASK_DRAWN_EARLY
                                                    : TASK_NEW;
    for (uint done = 0u; done < level.meshlet_count; done += task_size, slot++) {
        if (slot >= meshlet_pass.max_tasks)
            return false;
        uint count = min(level.meshlet_count - done, task_size);
        tasks[first_task(bucket) + slot] = Task(instance, level.first_meshlet + done, count, past);
    }
    return true;
}
