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

shared uint survivor_count;

// The next free slot, for each thread that keeps its item. Every thread must call it.
uint compact(bool keep) {
#ifdef HAS_BALLOT
    // A subgroup may be any part of the group, so each takes its base with one atomic.
    uvec4 ballot = subgroupBallot(keep);
    uint base = 0u;
    if (subgroupElect())
        base = atomicAdd(survivor_count, subgroupBallotBitCount(ballot));
    return subgroupBroadcastFirst(base) + subgroupBallotExclusiveBitCount(ballot);
#else
    return keep ? atomicAdd(survivor_count, 1u) : 0u;
#endif
}
