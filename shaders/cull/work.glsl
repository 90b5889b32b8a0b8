// The scratch lists of the meshlet modes. Each bucket in use has its own part of every list.
layout(std140, binding = BIND_MESHLET_PASS) uniform MeshletPassBlock {
    MeshletPass meshlet_pass;
};

layout(std430, binding = BIND_WORK) buffer WorkBlock {
    uint work[];
};

layout(std430, binding = BIND_TASKS) buffer TaskBlock {
    uvec4 tasks[];
};

uint bucket_part(uint bucket) {
    return uint(bitCount(meshlet_pass.used_buckets & ((1u << bucket) - 1u)));
}

// The first of `count` slots in a list. Slots from `capacity` on do not exist, and the caller must draw their
// work some other way; the counter never stays above it.
uint reserve_work(uint bucket, uint counter, uint count, uint capacity) {
    uint first = atomicAdd(work[bucket * WORK_WORDS + counter], count);
    if (first + count > capacity)
        atomicMin(work[bucket * WORK_WORDS + counter], capacity);
    return first;
}

// As reserve_work, and also sizes the indirect draws that launch the task shaders.
uint reserve_tasks(uint bucket, uint count) {
    uint first = reserve_work(bucket, WORK_TASKS, count, meshlet_pass.max_tasks);
    uint end = min(first + count, meshlet_pass.max_tasks);
    for (uint page = first / PAGE_TASKS; page * PAGE_TASKS < end; page++)
        atomicMax(work[bucket * WORK_WORDS + WORK_PAGES + 4u * page], min(end - page * PAGE_TASKS, PAGE_TASKS));
    return first;
}

uint task_count(uint meshlet_count) {
    return (meshlet_count + TASK_MESHLETS - 1u) / TASK_MESHLETS;
}

// False where they do not all fit.
bool write_tasks(uint bucket, uint slot, uint instance, Level level, bool drawn_early) {
    for (uint done = 0u; done < level.meshlet_count; done += TASK_MESHLETS, slot++) {
        if (slot >= meshlet_pass.max_tasks)
            return false;
        uint count = min(level.meshlet_count - done, TASK_MESHLETS);
        tasks[bucket_part(bucket) * meshlet_pass.max_tasks + slot] = uvec4(instance, level.first_meshlet + done, count, drawn_early);
    }
    return true;
}
