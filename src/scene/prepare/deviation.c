#include "scene/prepare/deviation.h"

#include "base/memory.h"
#include "scene/prepare/weld.h"

#include <stdlib.h>

enum {
    MAX_DIVISIONS = 8,             // of a triangle's edge, between samples
    MAX_SAMPLED_TRIANGLES = 50000, // of each mesh; every vertex is always looked at
};

// For the peaks that fall between samples.
static const double SAMPLING_MARGIN = 1.1;
// How much two unrelated parts of a texture are taken to differ.
static const double TEXTURE_CONTRAST = 0.3;

typedef struct Gauge {
    const TriangleTree *full, *level;
    double radius, spacing;
    bool painted;
    double worst, limit; // squared distances
    SurfacePoint on_full, on_level;
    Vertex paint; // what the level shows at the point being matched
} Gauge;

// How far the texture would have to slide over the surface for this point to show `wanted`.
static double texture_slide(const Mesh *mesh, uint32_t triangle, const float shown[2],
                            const float wanted[2]) {
    double gap_squared = 0, uv_squared = 0, length_squared = 0;
    for (int axis = 0; axis < 2; axis++) {
        double gap = (double)wanted[axis] - shown[axis];
        gap -= mesh->material.wrap[axis] == WRAP_REPEAT ? rint(gap) : 0;
        gap_squared += gap * gap;
    }
    for (uint32_t i = 0; i < 3; i++) {
        const Vertex *a = &mesh->vertices[mesh->indices[3 * triangle + i]];
        const Vertex *b = &mesh->vertices[mesh->indices[3 * triangle + (i + 1) % 3]];
        Offset edge = offset_between(a->position, b->position),
               uv = {b->uv[0] - a->uv[0], b->uv[1] - a->uv[1], 0};
        length_squared += offset_dot(edge, edge);
        uv_squared += offset_dot(uv, uv);
    }
    return gap_squared > 1e-12 ? sqrt(gap_squared * length_squared / uv_squared) : 0;
}

// Black for white costs as much as a radius, so faint differences matter only on objects that look large.
static double paint_penalty(const void *user, const Mesh *mesh, SurfacePoint point) {
    const Gauge *gauge = user;
    Vertex shown = surface_attributes(mesh, point);
    double penalty = gauge->radius * colour_contrast(shown.colour, gauge->paint.colour);
    if (mesh->material.texture)
        penalty += fmin(texture_slide(mesh, point.triangle, shown.uv, gauge->paint.uv),
                        gauge->radius * TEXTURE_CONTRAST);
    return penalty * penalty;
}

static void match(Gauge *gauge, const TriangleTree *tree, Search search, SurfacePoint *guess) {
    search.enough = gauge->worst;
    double cost = triangle_tree_search(tree, &search, guess);
    gauge->worst = cost > gauge->worst ? cost : gauge->worst;
}

static void sample_level(Gauge *gauge, SurfacePoint point) {
    Search search = {.from = surface_position(gauge->level->mesh, point), .user = gauge};
    if (gauge->painted) {
        gauge->paint = surface_attributes(gauge->level->mesh, point);
        search.penalty = paint_penalty;
    }
    match(gauge, gauge->full, search, &gauge->on_full);
}

static void sample_full(Gauge *gauge, SurfacePoint point) {
    match(gauge, gauge->level, (Search){.from = surface_position(gauge->full->mesh, point)},
          &gauge->on_level);
    // Detail in the paint is wherever the full mesh has triangles, so look at what the level shows there.
    if (gauge->painted) {
        gauge->on_full = point;
        sample_level(gauge, gauge->on_level);
    }
}

// Samples each triangle's centroid and a lattice over it, corners aside.
static void sample_triangles(Gauge *gauge, const Mesh *mesh, void (*sample)(Gauge *, SurfacePoint),
                             int least) {
    uint32_t count = mesh->index_count / 3, stride = count / MAX_SAMPLED_TRIANGLES + 1;
    for (uint32_t triangle = 0; triangle < count && gauge->worst <= gauge->limit; triangle += stride) {
        sample(gauge, (SurfacePoint){triangle, 1.0 / 3, 1.0 / 3});
        double longest = 0;
        for (uint32_t i = 0; i < 3; i++) {
            Offset edge =
                offset_between(mesh_corner(mesh, triangle, i), mesh_corner(mesh, triangle, (i + 1) % 3));
            longest = offset_dot(edge, edge) > longest ? offset_dot(edge, edge) : longest;
        }
        double wanted = sqrt(longest / (gauge->spacing * gauge->spacing + gauge->worst));
        int divisions = wanted < MAX_DIVISIONS - least ? least + (int)wanted : MAX_DIVISIONS;
        for (int u = 0; u < divisions; u++)
            for (int v = u == 0; v < divisions && u + v <= divisions; v++)
                sample(gauge, (SurfacePoint){triangle, (double)u / divisions, (double)v / divisions});
    }
}

static void sample_full_vertices(Gauge *gauge) {
    const Mesh *mesh = gauge->full->mesh;
    bool *seen = NEW(bool, mesh->vertex_count);
    for (uint32_t i = 0; i < mesh->index_count && gauge->worst <= gauge->limit; i++) {
        if (!seen[mesh->indices[i]])
            sample_full(gauge, (SurfacePoint){i / 3, i % 3 == 1, i % 3 == 2});
        seen[mesh->indices[i]] = true;
    }
    free(seen);
}

static bool is_painted(const Mesh *mesh) {
    for (uint32_t i = 1; i < mesh->vertex_count; i++)
        if (mesh->vertices[i].colour != mesh->vertices[0].colour)
            return true;
    return mesh->material.texture != 0;
}

double deviation_measure(const TriangleTree *full, Mesh *level, double radius, double at_least,
                         double at_most) {
    TriangleTree level_tree = triangle_tree_build(level);
    double unit = radius / SAMPLING_MARGIN;
    Gauge gauge = {.full = full,
                   .level = &level_tree,
                   .radius = radius,
                   .spacing = 10 * radius / sqrt(full->mesh->index_count), // about one of its triangles
                   .painted = is_painted(full->mesh),
                   .worst = at_least * unit * at_least * unit,
                   .limit = at_most * unit * at_most * unit};
    sample_full_vertices(&gauge);
    sample_triangles(&gauge, level, sample_level, 2);
    sample_triangles(&gauge, full->mesh, sample_full, 1);
    triangle_tree_free(&level_tree);
    return sqrt(gauge.worst) / unit;
}
