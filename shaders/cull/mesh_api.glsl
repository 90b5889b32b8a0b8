// What the task shader hands to its mesh shaders, and the few words in which the EXT and NV extensions
// differ.
struct Payload {
    uint instance;
    uint meshlets[TASK_MESHLETS];
};

#ifdef MESH_API_EXT

taskPayloadSharedEXT Payload payload;
#define TASK_NUMBER gl_WorkGroupID.x
#define LAUNCH_MESH_GROUPS(count) EmitMeshTasksEXT(count, 1u, 1u)
#define SET_OUTPUT_COUNTS(vertices, triangles) SetMeshOutputsEXT(vertices, triangles)
#define SET_TRIANGLE(slot, corners) gl_PrimitiveTriangleIndicesEXT[slot] = corners
#define OUTPUT_VERTICES gl_MeshVerticesEXT
#define OUTPUT_VERTEX_BLOCK gl_MeshPerVertexEXT

#else

taskNV PAYLOAD_DIRECTION PayloadBlock {
    Payload payload;
};
// Both read the command {count, 1, 1}, in which NV takes the first 1 for the number of the first task.
#define TASK_NUMBER (gl_WorkGroupID.x - 1u)
#define LAUNCH_MESH_GROUPS(count) gl_TaskCountNV = count
#define SET_OUTPUT_COUNTS(vertices, triangles) gl_PrimitiveCountNV = triangles
#define SET_TRIANGLE(slot, corners)                                                                          \
    for (uint k = 0u; k < 3u; k++)                                                                           \
    gl_PrimitiveIndicesNV[3u * slot + k] = corners[k]
#define OUTPUT_VERTICES gl_MeshVerticesNV
#define OUTPUT_VERTEX_BLOCK gl_MeshPerVertexNV

#endif

// All that the NV extension promises.
#define THREADS 32u
layout(local_size_x = THREADS) in;

shared uint kept_counts[THREADS];

// The slot of each thread that keeps its item, after the `total` kept so far, which grows. Every thread must
// call it. It uses no atomics: NVIDIA's compiler crashes on shared ones in these stages.
uint compact(bool keep, inout uint total) {
    uint thread = gl_LocalInvocationID.x, slot = total;
#ifdef HAS_BALLOT
    uvec4 ballot = subgroupBallot(keep);
    slot += subgroupBallotExclusiveBitCount(ballot);
    if (subgroupBallotBitCount(subgroupBallot(true)) == THREADS) {
        total += subgroupBallotBitCount(ballot);
        return slot;
    }
    // The group is several subgroups, and the first thread of each speaks for it.
    uint speaker = subgroupBroadcastFirst(thread);
    kept_counts[thread] = thread == speaker ? subgroupBallotBitCount(ballot) : 0u;
#else
    uint speaker = thread;
    kept_counts[thread] = uint(keep);
#endif
    barrier();
    for (uint i = 0u; i < THREADS; i++) {
        slot += i < speaker ? kept_counts[i] : 0u;
        total += kept_counts[i];
    }
    barrier();
    return slot;
}
