// The start of a vertex shader for listed triangles: those that survived, and those that a full list spilled.
//
// Reads   the index list or the candidates, the meshlet list, spilled tasks, the instances and the geometry
// Writes  gl_Position, the distances to extra planes, and with TO_VISIBILITY the name of the surface
#include "cull/api/output.glsl"
#include "cull/candidates.glsl"
#include "cull/cluster_lod.glsl"

// Finds the instance and the meshlet, and the triangle in it. False for a triangle that this draw leaves out.
bool find_spilled(out uvec2 entry, out uint triangle) {
    uint slot = uint(BASE_INSTANCE + gl_InstanceID);
    triangle = bitfieldExtract(uint(gl_VertexID), 0, int(SPILL_BUCKET_SHIFT)) / 3u;
    if (DRAW_NUMBER == SOURCE_MESHLETS) {
        entry = meshlet_list[slot];
    } else {
        Task task = tasks[slot];
        uvec4 bytes = task_bytes(task);
        uint lane = triangle / MESHLET_TRIANGLES;
        triangle %= MESHLET_TRIANGLES;
        entry = uvec2(task.instance, task.first_meshlet + (lane < bytes.x ? lane : 0u));
        Transform transform = place_instance(fetch_instance(entry.x), view.eye.xyz, view.tick);
        if (lane >= bytes.x || !meshlet_in_cut(entry.y, bytes.y, bytes.z, transform))
            return false;
    }
    return triangle < triangle_count(meshlets[entry.y].meshlet.counts) &&
           batches[fetch_instance(entry.x).batch].bucket == uint(gl_VertexID) >> SPILL_BUCKET_SHIFT;
}

// Also sets gl_Position.
GpucullVertex gpucull_vertex() {
    uint id = uint(gl_VertexID), triangle = 0u, corner;
    uvec2 entry;
    bool drawn = true;
    if (DRAW_NUMBER != SOURCE_SURVIVORS) {
        drawn = find_spilled(entry, triangle);
        triangle = meshlets[entry.y].meshlet.first_triangle + (drawn ? triangle : 0u);
        corner = fetch_corners(triangle)[bitfieldExtract(id, 0, int(SPILL_BUCKET_SHIFT)) % 3u];
    } else {
#ifdef TO_VISIBILITY
        entry = meshlet_list[candidates[id / 3u] >> TRIANGLE_BITS];
        triangle = meshlets[entry.y].meshlet.first_triangle + (candidates[id / 3u] & TRIANGLE_MASK);
        corner = fetch_corners(triangle)[id % 3u];
#else
        entry = meshlet_list[id / MESHLET_VERTICES];
        corner = id % MESHLET_VERTICES;
#endif
    }

    int number = int(meshlets[entry.y].meshlet.first_vertex + corner);
    Instance instance = fetch_instance(entry.x);
    GpucullVertex vertex = send_vertex(entry.x, instance, uint(number), texelFetch(vertex_positions, number),
                                       texelFetch(vertex_surfaces, number));
    if (!drawn)
        gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
#ifdef TO_VISIBILITY
    // The top bit says that compute might have drawn it; see hardware.glsl.
    bool spilled =
        DRAW_NUMBER != SOURCE_SURVIVORS || work[WORK_TILES + LIST_END] == work[WORK_TILES + LIST_ROOM];
    surface_name = uvec2(entry.x | uint(spilled) << 31, batches[instance.batch].last_triangle - triangle);
#endif
    return vertex;
}
