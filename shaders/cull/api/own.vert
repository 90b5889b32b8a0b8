// The start of a vertex shader for the caller's own geometry.
//
// Reads   the visible-index list and the instances
// Writes  nothing; the caller sets gl_Position
#include "cull/api/visible.glsl"
#include "cull/transform.glsl"

uint gpucull_mesh(uint instance) {
    return fetch_instance(instance).batch / 2u;
}

// From the mesh's space to the scene's, with the instance's motion.
mat4x3 gpucull_matrix(uint instance) {
    Transform transform = place_instance(fetch_instance(instance), vec3(0.0), view.tick);
    return mat4x3(transform.basis[0], transform.basis[1], transform.basis[2], transform.offset);
}
