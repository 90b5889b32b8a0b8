// What the task shader hands to its mesh shaders, and the few words in which the EXT and NV extensions differ.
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
#define SET_TRIANGLE(slot, corners) for (uint k = 0u; k < 3u; k++) gl_PrimitiveIndicesNV[3u * slot + k] = corners[k]
#define OUTPUT_VERTICES gl_MeshVerticesNV
#define OUTPUT_VERTEX_BLOCK gl_MeshPerVertexNV

#endif

// All that the NV extension promises.
const uint THREADS = 32u;

shared uint part_counts[THREADS];

// The slot of each thread that keeps its item, after the `total` kept so far, which grows. Every thread must call
// it. It uses no atomics: NVIDIA's compiler crashes on shared ones in these stages.
uint compact(bool keep, inout uint total) {
#ifdef HAS_BALLOT
    // A subgroup may be any part of the group.
    uvec4 ballot = subgroupBallot(keep);
    uint part = gl_SubgroupID, parts = gl_NumSubgroups, slot = total + subgroupBallotExclusiveBitCount(ballot);
    if (subgroupElect())
        part_counts[part] = subgroupBallotBitCount(ballot);
#else
    uint part = gl_LocalInvocationID.x, parts = THREADS, slot = total;
    part_counts[part] = uint(keep);
#endif
    barrier();
    for (uint i = 0u; i < parts; i++) {
        slot += i < part ? part_counts[i] : 0u;
        total += part_counts[i];
    }
    barrier();
    return slot;
}
