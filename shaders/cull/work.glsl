// The scratch lists of the meshlet modes. Each bucket in use has its own part of every list.
layout(std140, binding = BIND_MESHLET_PASS) uniform MeshletPassBlock {
    MeshletPass meshlet_pass;
};

layout(std430, binding = BIND_WORK) buffer WorkBlock {
    uint work[];
};

uint bucket_part(uint bucket) {
    return uint(bitCount(meshlet_pass.used_buckets & ((1u << bucket) - 1u)));
}

uint first_task(uint bucket) {
    return bucket_part(bucket) * meshlet_pass.max_tasks;
}

uint first_triangle(uint bucket) {
    return bucket_part(bucket) * meshlet_pass.max_triangles;
}

// The first of `count` slots in a list. Slots from `capacity` on do not exist, and the caller must draw their
// work some other way; the counter never stays above it.
uint reserve_work(uint bucket, uint counter, uint count, uint capacity) {
    uint first = atomicAdd(work[bucket * WORK_WORDS + counter], count);
    if (first + count > capacity)
        atomicMin(work[bucket * WORK_WORDS + counter], capacity);
    return first;
}
