// The instanced draws, or with TRIANGLE_LIST the draws of single triangles that the meshlet mode kept.
#define VARYINGS out
#define VARYINGS_NAME varyings
#include "cull/geometry.glsl"
#include "draw/vertex.glsl"

#ifdef TRIANGLE_LIST
layout(std430, binding = BIND_TRIANGLES) readonly buffer TriangleBlock {
    uint triangles[]; // an instance and three vertices each
};
#else
layout(location = 0) in uvec4 position;
layout(location = 1) in uvec4 surface;

layout(std430, binding = BIND_VISIBLE) readonly buffer VisibleBlock {
    uint visible[];
};
#endif

invariant gl_Position;
#ifdef CUT_DISTANCES
out float CUT_DISTANCES[MAX_PLANES];
#endif

void main() {
#ifdef TRIANGLE_LIST
    uint triangle = uint(gl_VertexID) / 3u, index = triangles[4u * triangle];
    int number = int(triangles[uint(gl_VertexID) + triangle + 1u]);
    uvec4 position = texelFetch(vertex_positions, number), surface = texelFetch(vertex_surfaces, number);
#else
    // gl_InstanceID starts at 0 whatever the command's base instance.
    uint index = visible[BASE_INSTANCE + gl_InstanceID];
#endif
    Instance instance = instances[index];
    Shaded vertex = shade_vertex(index, instance, place(instance, draw_view.eye.xyz, draw_view.tick), position, surface);

    gl_Position = vertex.clip;
    SET_VARYINGS(varyings, vertex);
#ifdef CUT_DISTANCES
    for (int i = 0; i < MAX_PLANES; i++)
        CUT_DISTANCES[i] = vertex.cut_distances[i];
#endif
}
