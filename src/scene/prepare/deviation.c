#include "scene/prepare/deviation.h"

#include "base/memory.h"
#include "scene/prepare/mesh.h"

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

// How far along the surface the texture coordinates `wanted` are from those `shown`. The softening keeps that
// finite where a triangle maps to a line or a point of the texture.
static double texture_slide(const Gauge *gauge, uint32_t triangle, const float shown[2],
                            const float wanted[2]) {
    const Mesh *mesh = gauge->full->mesh;
    const uint32_t *corners = &mesh->indices[3 * triangle];
    const Vertex *a = &mesh->vertices[corners[0]], *b = &mesh->vertices[corners[1]],
                 *c = &mesh->vertices[corners[2]];
    Offset first = offset_between(a->position, b->position),
           second = offset_between(a->position, c->position);
    Offset normal = offset_cross(first, second),
           slopes[2]; // the gradients, turned a right angle and times the area
    double gap[2], area_squared = offset_dot(normal, normal);
    for (int axis = 0; axis < 2; axis++) {
        gap[axis] = (double)wanted[axis] - shown[axis];
        gap[axis] -= mesh->material.wrap[axis] == WRAP_REPEAT ? rint(gap[axis]) : 0;
        slopes[axis] = offset_plus_scaled(offset_plus_scaled((Offset){0}, first, c->uv[axis] - a->uv[axis]),
                                          second, a->uv[axis] - b->uv[axis]);
    }
    double softening = 1e-4 * area_squared / (gauge->radius * gauge->radius);
    double uu = offset_dot(slopes[0], slopes[0]) + softening, uv = offset_dot(slopes[0], slopes[1]);
    double vv = offset_dot(slopes[1], slopes[1]) + softening;
    double form = vv * gap[0] * gap[0] - 2 * uv * gap[0] * gap[1] + uu * gap[1] * gap[1];
    return sqrt(area_squared * form / (uu * vv - uv * uv));
}

// Black for white costs as much as a radius, so faint differences matter only on objects that look large.
static double paint_penalty(const void *user, const Mesh *mesh, SurfacePoint point) {
    const Gauge *gauge = user;
    Vertex shown = surface_attributes(mesh, point);
    double penalty = gauge->radius * colour_contrast(shown.colour, gauge->paint.colour);
    if (mesh->material.texture)
        penalty += fmin(texture_slide(gauge, point.triangle, shown.uv, gauge->paint.uv),
                        gauge->radius * TEXTURE_CONTRAST);
    return penalty * penalty;
}

static uint32_t stride_of(const Mesh *mesh) {
    return mesh->index_count / 3 / MAX_SAMPLED_TRIANGLES + 1;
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
    if (gauge->painted && point.triangle % stride_of(gauge->full->mesh) == 0) {
        gauge->on_full = point;
        sample_level(gauge, gauge->on_level);
    }
}

// Samples each triangle's centroid and a lattice over it, corners aside.
static void sample_triangles(Gauge *gauge, const Mesh *mesh, void (*sample)(Gauge *, SurfacePoint),
                             int least) {
    uint32_t count = mesh->index_count / 3, stride = stride_of(mesh);
    for (uint32_t triangle = 0; triangle < count && gauge->worst <= gauge->limit; triangle += stride) {
        double longest = 0;
        for (uint32_t i = 0; i < 3; i++) {
            Offset edge =
                offset_between(mesh_corner(mesh, triangle, i), mesh_corner(mesh, triangle, (i + 1) % 3));
            longest = offset_dot(edge, edge) > longest ? offset_dot(edge, edge) : longest;
        }
        if (longest < 1.5 * gauge->worst && least == 1)
            continue; // its corners speak for it
        sample(gauge, (SurfacePoint){triangle, 1.0 / 3, 1.0 / 3});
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
