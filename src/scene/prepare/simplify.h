// One step of simplification by meshoptimizer. Vertices stay where they are. Each result is the caller's.
#pragma once

#include "scene/model.h"

// Collapses edges, but never across a seam, so it may stop short of the target.
// Raises `estimate` to meshoptimizer's own figure for the error, as a distance.
Mesh simplify_edges(Mesh *mesh, uint32_t target_triangles, double *estimate);

// Merges the vertices in each cell of a grid, whatever joins them. May leave no triangle.
Mesh simplify_grid(const Mesh *mesh, uint32_t target_triangles);
