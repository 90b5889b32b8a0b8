// From a key's instance and triangle back to their vertices.
#include "cull/geometry.glsl"
#include "raster/scan.glsl"

uvec3 vertices_of(uint batch, uint triangle) {
    return texelFetch(triangle_indices, int(batches[batch].last_triangle - triangle)).xyz +
           batches[batch].first_vertex;
}

bool surface_is_for_compute(uint number, uint triangle, out Scan scan) {
    Instance instance = fetch_instance(number);
    Transform transform = place_instance(instance, view.eye.xyz, view.tick);
    uvec3 at = vertices_of(instance.batch, triangle);
    return is_for_compute(make_corner(transform, fetch_position(at.x)),
                          make_corner(transform, fetch_position(at.y)),
                          make_corner(transform, fetch_position(at.z)), batches[instance.batch].state, scan);
}
