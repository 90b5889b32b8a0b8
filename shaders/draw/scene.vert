// The instanced draws, or with TRIANGLE_LIST the draw of the triangles that the meshlet mode kept.
#include "draw/cuts.glsl"

invariant gl_Position;
#ifdef CUT_DISTANCES
out float CUT_DISTANCES[MAX_PLANES];
#endif

#define VARYING out
#define EACH
#define OUT varyings
#define BUILT_IN(name) name
#include "draw/vertex.glsl"

#ifdef TRIANGLE_LIST
#include "cull/geometry.glsl"
#include "cull/tasks.glsl"
#else
layout(location = 0) in uvec4 position;
layout(location = 1) in uvec4 surface;

layout(std430, binding = BIND_VISIBLE) readonly buffer VisibleBlock {
    uint visible[];
};
#endif

void main() {
#ifdef TRIANGLE_LIST
    uint meshlet_name = uint(gl_VertexID) / MESHLET_VERTICES;
    Task task = tasks[meshlet_name / TASK_MESHLETS];
    uint index = task.instance, meshlet = task.first_meshlet + meshlet_name % TASK_MESHLETS;
    int vertex = int(meshlets[meshlet].first_vertex + uint(gl_VertexID) % MESHLET_VERTICES);
    uvec4 position = texelFetch(vertex_positions, vertex), surface = texelFetch(vertex_surfaces, vertex);
#else
    // gl_InstanceID starts at 0 whatever the command's base instance.
    uint index = visible[BASE_INSTANCE + gl_InstanceID];
#endif
    Instance instance = instances[index];
    emit_vertex(0u, index, instance, place(instance, draw_view.eye.xyz, draw_view.tick), position, surface);
}
