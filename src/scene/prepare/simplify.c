#include "scene/prepare/simplify.h"

#include "base/memory.h"
#include "scene/prepare/spatial_sort.h"
#include "scene/prepare/weld.h"

#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

// Of the mesh's size: an error that is only rounding.
static const float NEGLIGIBLE = 1e-5f;

static float collapse(Mesh *mesh, uint32_t target_triangles, float error_limit, unsigned options) {
    float error = 0;
    mesh->index_count = (uint32_t)meshopt_simplify(
        mesh->indices, mesh->indices, mesh->index_count, mesh->vertices->position, mesh->vertex_count,
        sizeof(Vertex), 3 * (size_t)target_triangles, error_limit, options, &error);
    return error;
}

// Chunks fit the cache and share the cores. Their borders stay, so that they still meet; the next step cuts
// elsewhere.
static Mesh simplify_chunks(Mesh *mesh, uint32_t target_triangles) {
    uint32_t count = mesh_chunk_count(mesh);
    Mesh *chunks = NEW(Mesh, count), joined = {.material = mesh->material};
    spatial_sort_triangles(mesh, CHUNK_TRIANGLES);
#pragma omp taskloop grainsize(1)
    for (uint32_t i = 0; i < count; i++) {
        Mesh chunk = mesh_chunk(mesh, i);
        collapse(&chunk, (uint32_t)((uint64_t)chunk.index_count * target_triangles / mesh->index_count), 1,
                 meshopt_SimplifyLockBorder);
        mesh_weld(&chunk);
        chunks[i] = chunk;
    }
    joined.vertices = NEW(Vertex, mesh->vertex_count + (size_t)mesh->index_count);
    joined.indices = NEW(uint32_t, mesh->index_count);
    for (Mesh *chunk = chunks; chunk < chunks + count; chunk++) {
        memcpy(&joined.vertices[joined.vertex_count], chunk->vertices, chunk->vertex_count * sizeof(Vertex));
        for (uint32_t i = 0; i < chunk->index_count; i++)
            joined.indices[joined.index_count++] = joined.vertex_count + chunk->indices[i];
        joined.vertex_count += chunk->vertex_count;
        mesh_release(chunk);
    }
    free(chunks);
    mesh_weld(&joined);
    return joined;
}

Mesh simplify_edges(Mesh *mesh, uint32_t target_triangles, double *estimate) {
    if (mesh_chunk_count(mesh) > 8)
        return simplify_chunks(mesh, target_triangles);
    Mesh simple = mesh_copy(mesh);
    double error = collapse(&simple, target_triangles, 1, 0);
    // Where that cost nothing, take all else that is free: a finely divided box becomes 12 triangles at once.
    if (error < NEGLIGIBLE && simple.index_count <= 3 * target_triangles)
        collapse(&simple, 0, NEGLIGIBLE, 0);
    error *= meshopt_simplifyScale(mesh->vertices->position, mesh->vertex_count, sizeof(Vertex));
    *estimate = fmax(*estimate, error);
    mesh_weld(&simple);
    return simple;
}

Mesh simplify_grid(const Mesh *mesh, uint32_t target_triangles) {
    Mesh simple = mesh_copy(mesh);
    simple.index_count = (uint32_t)meshopt_simplifySloppy(
        simple.indices, mesh->indices, mesh->index_count, mesh->vertices->position, mesh->vertex_count,
        sizeof(Vertex), 3 * (size_t)target_triangles, 1, NULL);
    mesh_weld(&simple);
    return simple;
}
