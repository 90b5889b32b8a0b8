// No one way of simplifying suits every mesh, so up to three are tried at each size, every candidate's real
// error is measured, and the few that save the most triangles become the levels.
#include "scene/prepare/lod.h"

#include "base/memory.h"
#include "scene/prepare/bounds.h"
#include "scene/prepare/deviation.h"
#include "scene/prepare/mesh.h"
#include "scene/prepare/repaint.h"
#include "scene/prepare/simplify.h"

#include <stdlib.h>
#include <string.h>

enum {
    FEWEST_TRIANGLES = 4,
    LARGE_MESH_TRIANGLES = 100000,
    SMALL_MESH_TRIANGLES = 8192,
    SMALL_MESH_LEVELS = 6, // small meshes have many instances, and each level reserves room for them all
};

// In radii. Above zero, so that allowing no error always picks the full mesh.
static const double LEAST_ERROR = 1e-5;
static const double GREATEST_ERROR = 1.5;

// A mesh that is simplified step by step.
typedef struct Descent {
    Mesh (*step)(const Mesh *mesh, uint32_t target_triangles, double *estimate);
    const Mesh *start;
    Mesh mesh; // empty until the first step
    double estimate;
    bool stuck;
} Descent;

// What candidates are made from and measured against: the full mesh, or a level that stands in for a huge
// one.
typedef struct Reference {
    Mesh mesh, positions;
    TriangleTree tree;
    uint32_t *charts;
    double error;
    Descent seamed, bare;
} Reference;

typedef struct Chain {
    Reference reference;
    double radius, margin;
    uint32_t full_index_count;
    bool rough;              // the candidates' errors are, so far
    CoarseLevel *candidates; // by falling triangle count and rising error
    uint32_t count;
} Chain;

static bool is_flat(const Mesh *mesh, uint32_t triangle) {
    Offset face = offset_unit(mesh_normal(mesh, triangle));
    for (uint32_t i = 3 * triangle; i < 3 * triangle + 3; i++)
        if (offset_dot(face, offset_of(mesh->vertices[mesh->indices[i]].normal)) < 0.9999)
            return false;
    return true;
}

// A zero normal is shaded flat. Giving one to each chart whose triangles are all flat closes the seams along
// hard edges, which would stop every collapse, and keeps the shading right as the faces turn.
static Mesh without_flat_normals(const Mesh *mesh) {
    Mesh result = mesh_copy(mesh);
    uint32_t *charts = mesh_charts(mesh);
    bool *curved = NEW(bool, mesh->vertex_count);
    for (uint32_t triangle = 0; triangle < mesh->index_count / 3; triangle++) {
        uint32_t chart = charts[mesh->indices[3 * triangle]];
        curved[chart] = curved[chart] || !is_flat(mesh, triangle);
    }
    bool changed = false;
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        if (!curved[charts[i]]) {
            memset(result.vertices[i].normal, 0, sizeof result.vertices[i].normal);
            changed = true;
        }
    free(curved);
    free(charts);
    if (changed)
        mesh_weld(&result);
    return result;
}

static Mesh positions_only(const Mesh *mesh) {
    Mesh bare = mesh_copy(mesh);
    for (Vertex *vertex = bare.vertices; vertex < bare.vertices + bare.vertex_count; vertex++)
        *vertex = (Vertex){.position = {vertex->position[0], vertex->position[1], vertex->position[2]}};
    mesh_weld(&bare);
    return bare;
}

// Takes the mesh.
static void reference_set(Reference *reference, Mesh mesh, double error) {
    *reference = (Reference){.mesh = mesh, .charts = mesh_charts(&mesh), .error = error};
    reference->tree = triangle_tree_build(&reference->mesh);
    reference->positions = positions_only(&reference->mesh);
    reference->seamed = (Descent){.step = simplify_edges, .start = &reference->mesh};
    reference->bare = (Descent){.step = simplify_parts, .start = &reference->positions};
    // On one part with no seams, the second descent would only repeat the first.
    reference->bare.stuck = reference->positions.vertex_count == mesh.vertex_count;
    for (uint32_t i = 0; i < mesh.vertex_count; i++)
        reference->bare.stuck &= reference->charts[i] == 0;
}

static void reference_free(Reference *reference) {
    mesh_release(&reference->bare.mesh);
    mesh_release(&reference->seamed.mesh);
    triangle_tree_free(&reference->tree);
    free(reference->charts);
    mesh_release(&reference->positions);
    mesh_release(&reference->mesh);
}

// The error of the best candidate with no more indices than this.
static double error_to_beat(const Chain *chain, uint32_t index_count) {
    for (uint32_t i = 0; i < chain->count; i++)
        if (chain->candidates[i].mesh.index_count <= index_count)
            return chain->candidates[i].error;
    return GREATEST_ERROR;
}

static void drop(Chain *chain, uint32_t index) {
    mesh_release(&chain->candidates[index].mesh);
    chain->count--;
    memmove(&chain->candidates[index], &chain->candidates[index + 1],
            (chain->count - index) * sizeof(CoarseLevel));
}

// Takes the mesh, and keeps it unless another is both as small and as good.
static void offer(Chain *chain, Mesh mesh, double estimate) {
    const Reference *reference = &chain->reference;
    double limit = error_to_beat(chain, mesh.index_count), error = limit;
    DeviationDesc desc = {chain->radius, fmax(estimate / chain->radius, LEAST_ERROR),
                          limit - reference->error, chain->margin, chain->rough};
    if (mesh.index_count && limit > reference->error)
        error = reference->error + deviation_measure(&reference->tree, &mesh, &desc);
    if (!(rounded_up(error) < limit)) {
        mesh_release(&mesh);
        return;
    }
    CoarseLevel level = {mesh, rounded_up(error)};
    for (uint32_t i = chain->count; i-- > 0;)
        if (chain->candidates[i].mesh.index_count >= mesh.index_count &&
            chain->candidates[i].error >= level.error)
            drop(chain, i);
    uint32_t place = chain->count++;
    chain->candidates = memory_resized(chain->candidates, chain->count, sizeof level);
    for (; place > 0 && chain->candidates[place - 1].error > level.error; place--)
        chain->candidates[place] = chain->candidates[place - 1];
    chain->candidates[place] = level;
}

// True where it made a mesh worth offering.
static bool descend(Descent *descent, uint32_t target) {
    const Mesh *last = descent->mesh.index_count ? &descent->mesh : descent->start;
    uint32_t before = last->index_count;
    if (descent->stuck || before <= 3 * target)
        return false;
    // Each step forgets the quadrics of the one before, so a small mesh does better to start afresh.
    bool afresh = descent->start->index_count <= 3 * SMALL_MESH_TRIANGLES;
    Mesh simple = descent->step(afresh ? descent->start : last, target, &descent->estimate);
    descent->stuck = simple.index_count == 0 || simple.index_count > before - before / 16;
    mesh_release(descent->stuck ? &simple : &descent->mesh);
    if (!descent->stuck)
        descent->mesh = simple;
    return !descent->stuck;
}

static void offer_repainted(Chain *chain, const Mesh *bare, double estimate) {
    offer(chain, mesh_repainted(bare, &chain->reference.tree, chain->reference.charts), estimate);
}

// Long strides through the sizes that are slow to try, and short ones where most instances are drawn, if
// there are enough sizes to choose among.
static uint32_t next_target(uint32_t triangles, uint32_t full_triangles, bool hurried) {
    if (triangles > 16 * LARGE_MESH_TRIANGLES)
        return triangles / 8;
    if (triangles > SMALL_MESH_TRIANGLES || hurried)
        return triangles / 4;
    if (triangles > 512)
        return triangles / 3;
    return triangles > 24 && full_triangles > 150 ? triangles * 7 / 10 : triangles / 2;
}

static void try_size(Chain *chain, uint32_t target, bool hurried) {
    Reference *reference = &chain->reference;
    bool is_small = target < SMALL_MESH_TRIANGLES;
    if (descend(&reference->seamed, target))
        offer(chain, mesh_copy(&reference->seamed.mesh), reference->seamed.estimate);
    // A large mesh has room for its seams; a small one spends all its triangles on them.
    if (((is_small && !hurried) || reference->seamed.stuck) && descend(&reference->bare, target))
        offer_repainted(chain, &reference->bare.mesh, reference->bare.estimate);
    // Edges cannot join separate parts, and are blind to paint. A grid errs by about a cell.
    if (error_to_beat(chain, 4 * target) > (hurried ? 1 : is_small ? 2 / sqrt(target) : 0.25)) {
        Mesh clustered = simplify_grid(&reference->positions, target);
        offer_repainted(chain, &clustered, 0);
        mesh_release(&clustered);
    }
}

// Measuring every level against a huge mesh would take too long. Errors add, so they stay upper bounds.
static void shrink_reference(Chain *chain, uint32_t target) {
    for (const CoarseLevel *level = chain->candidates; level < chain->candidates + chain->count; level++)
        if (level->mesh.index_count > target &&
            level->mesh.index_count <= chain->reference.mesh.index_count / 2) {
            reference_free(&chain->reference);
            reference_set(&chain->reference, mesh_copy(&level->mesh), level->error);
            return;
        }
}

// Roughly the share of a frame's instances that allow less error than this: most are a few pixels across.
static double share_below(double error) {
    return error / (error + 0.5);
}

// The triangles that a candidate saves, times the share of instances that would draw it.
static double worth(const Chain *chain, uint32_t index) {
    const CoarseLevel *level = &chain->candidates[index];
    uint32_t finer = index > 0 ? level[-1].mesh.index_count : chain->full_index_count;
    double until = share_below(index + 1 < chain->count ? level[1].error : 2 * GREATEST_ERROR);
    return (finer - level->mesh.index_count) * (until - share_below(level->error));
}

static void keep_best(Chain *chain, uint32_t limit) {
    while (chain->count > limit) {
        uint32_t least = 0;
        for (uint32_t i = 1; i < chain->count; i++)
            least = worth(chain, i) < worth(chain, least) ? i : least;
        drop(chain, least);
    }
}

// Measures the chosen levels with care, which may show one to be no better than a coarser.
static void confirm(Chain *chain) {
    CoarseLevel *chosen = chain->candidates;
    uint32_t count = chain->count;
    chain->candidates = NULL;
    chain->count = 0;
    chain->rough = false;
    while (count-- > 0)
        offer(chain, chosen[count].mesh, chosen[count].error * chain->radius);
    free(chosen);
}

uint32_t lod_build(CoarseLevel levels[MAX_LEVELS - 1], const Mesh *mesh, const LodDesc *desc) {
    uint32_t triangles = mesh->index_count / 3, target = next_target(triangles, triangles, desc->hurried);
    if (target < FEWEST_TRIANGLES)
        return 0;
    Chain chain = {.radius = desc->radius,
                   .full_index_count = mesh->index_count,
                   .margin = desc->hurried ? 1.5 : 1.1,
                   .rough = !desc->hurried && triangles <= LARGE_MESH_TRIANGLES};
    reference_set(&chain.reference, without_flat_normals(mesh), 0);
    for (; target >= FEWEST_TRIANGLES; target = next_target(target, triangles, desc->hurried)) {
        progress_step(desc->progress, "Simplifying", 0.9 - 0.9 * cbrt((double)target / triangles));
        try_size(&chain, target, desc->hurried);
        if (chain.count && chain.reference.mesh.index_count > 3 * LARGE_MESH_TRIANGLES)
            shrink_reference(&chain, target);
    }
    keep_best(&chain, (triangles <= SMALL_MESH_TRIANGLES ? SMALL_MESH_LEVELS : MAX_LEVELS) - 1);
    if (chain.rough)
        confirm(&chain);
    reference_free(&chain.reference);
    for (uint32_t i = 0; i < chain.count; i++)
        levels[i] = chain.candidates[i];
    free(chain.candidates);
    return chain.count;
}
