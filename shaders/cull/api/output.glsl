// What the library itself sends on from a vertex shader.
#include "cull/api/types.glsl"

invariant gl_Position;
#ifdef PLANE_DISTANCES
out float PLANE_DISTANCES[MAX_PLANES];
#endif
#ifdef PLANES_DISCARD
layout(location = 14) out PlaneBlock {
    vec4 distances;
}
gpucull_planes;
#endif
#ifdef TO_VISIBILITY
layout(location = 15) flat out uvec2 surface_name; // the instance, and a triangle of its mesh
#endif

GpucullVertex send_vertex(uint number, Instance instance, uint vertex_number, uvec4 position, uvec4 surface) {
    vec4 clip;
    GpucullVertex vertex =
        make_vertex(number, instance.batch, place_instance(instance, draw_view.eye.xyz, draw_view.tick),
                    vertex_number, position, surface, clip);
    gl_Position = output_position(clip);
#ifdef PLANE_DISTANCES
    for (int plane = 0; plane < MAX_PLANES; plane++)
        PLANE_DISTANCES[plane] = plane_distances(vertex.position)[plane];
#endif
#ifdef PLANES_DISCARD
    gpucull_planes.distances = plane_distances(vertex.position);
#endif
    return vertex;
}
