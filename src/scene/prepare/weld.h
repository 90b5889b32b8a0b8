// Making meshes fit to simplify and cut up. Each result is the caller's, for mesh_release.
#pragma once

#include "scene/shape.h"

// The mesh about its centre, without repeated vertices or collapsed triangles, its normals of unit length or
// zero, and its material's colour in its vertices. Fills in all of the shape but its levels.
Mesh mesh_cleaned(const Mesh *source, Shape *shape);

// A run of the mesh's triangles, with only the vertices that they use.
Mesh mesh_part(const Mesh *mesh, uint32_t first_triangle, uint32_t triangle_count);

// Merges identical vertices and drops unused ones.
void mesh_weld(Mesh *mesh);

void mesh_release(Mesh *mesh);

static inline float *mesh_corner(const Mesh *mesh, uint32_t triangle, uint32_t corner) {
    return mesh->vertices[mesh->indices[3 * triangle + corner]].position;
}
