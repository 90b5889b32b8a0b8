// A hierarchy of meshlets with no cracks (Cignoni and others, "Batched multi triangulation", 2005; Karis,
// Stubbe and Wihlidal, "A deep dive into Nanite virtualized geometry", 2021). Neighbouring meshlets are
// grouped, each group is simplified with its border locked and split into meshlets again, and those are
// grouped afresh.
#include "geometry/geometry.h"

#include "geometry/bounds.h"
#include "geometry/depths.h"
#include "geometry/facet.h"
#include "geometry/group_mesh.h"
#include "geometry/level.h"
#include "geometry/silhouette.h"

#include <string.h>

enum {
    SILHOUETTE_TRIANGLES = 128 // a depth with more has shrunk too little to measure
};

// A depth that covers less than this share of the mesh is not used, however small the mesh is on screen.
static const double LEAST_COVERAGE = 0.7;

// A depth that keeps more of the triangles than this is not worth its memory.
static const double LEAST_SHRINKING = 0.9;

// A group's children are listed in `members`, and its parents are consecutive.
typedef struct Family {
    MeshletLod *children, *parents;
    const uint32_t *members;
    uint32_t child_count, parent_count;
} Family;

static const float *sphere_in(const Family *family, uint32_t i) {
    return i < family->child_count ? family->children[family->members[i]].sphere
                                   : family->parents[i - family->child_count].sphere;
}

// Holds the spheres of the children, and the parents' own triangles, which thinning can move outside those.
static void enclose(const Family *family, float sphere[4]) {
    Bounds bounds = bounds_empty();
    for (uint32_t i = 0; i < family->child_count; i++) {
        const float *child = sphere_in(family, i);
        for (int axis = 0; axis < 3; axis++)
            bounds_include(&bounds, axis, (double)child[axis] - child[3], (double)child[axis] + child[3]);
    }
    float extent[3];
    bounds_to_box(&bounds, sphere, extent);
    double radius = 0;
    for (uint32_t i = 0; i < family->child_count + family->parent_count; i++)
        radius = greater(radius, offset_length(offset_between(sphere, sphere_in(family, i))) +
                                     sphere_in(family, i)[3]);
    sphere[3] = rounded_up(radius);
}

// Returns the group's error.
static float link_family(const Family *family, float error) {
    float sphere[4];
    enclose(family, sphere);
    for (uint32_t i = 0; i < family->child_count; i++)
        error = fmaxf(error, family->children[family->members[i]].error);
    for (uint32_t i = 0; i < family->child_count; i++) {
        MeshletLod *child = &family->children[family->members[i]];
        memcpy(child->parent_sphere, sphere, sizeof sphere);
        child->parent_error = error;
    }
    for (MeshletLod *parent = family->parents; parent < family->parents + family->parent_count; parent++) {
        memcpy(parent->sphere, sphere, sizeof sphere);
        memcpy(parent->parent_sphere, sphere, sizeof sphere);
        parent->error = error;
    }
    return error;
}

// Joins the last level to the one before. No error is under `least`, so that allowing none picks the full
// mesh.
static void link_level(GpucullGeometry *geometry, const Depth *depth, const Groups *groups, double least) {
    GeometryLevel *level = &geometry->levels[geometry->level_count - 1];
    Family family = {.children = &geometry->lods[level[-1].first_meshlet],
                     .parents = &geometry->lods[level->first_meshlet]};
    level->least_error = INFINITY;
    for (uint32_t i = 0; i < groups->count; i++, family.parents += family.parent_count) {
        family.members = &groups->members[groups->starts[i]];
        family.child_count = groups->starts[i + 1] - groups->starts[i];
        family.parent_count = depth->patches[i].cluster_count;
        float error = link_family(&family, rounded_up(greater(depth->patches[i].error, least)));
        level->error = fmaxf(level->error, error);
        level->least_error = fminf(level->least_error, error);
    }
}

static bool is_worth_keeping(Depth *coarser, const Depth *finer, Build *build) {
    if (coarser->face_count > LEAST_SHRINKING * finer->face_count)
        return false;
    bool layered = build->desc->contacts && coarser->patches->error < build->restraints.burial;
    if (coarser->patch_count > 1 || coarser->face_count > SILHOUETTE_TRIANGLES ||
        build->restraints.anchored || layered)
        return true;
    if (build->silhouette == 0)
        build->silhouette = silhouette_area(finer, &build->surface);
    return silhouette_restore(coarser, &build->surface, build->silhouette) >= LEAST_COVERAGE;
}

// Replaces `depth` by the next, or by an empty one where it would not shrink.
static bool add_coarser_level(GpucullGeometry *geometry, Depth *depth, double *limit, Build *build) {
    Arena arena = {0};
    Groups groups;
    Depth coarser = {0};
    const Meshlet *meshlets = &geometry->meshlets[geometry->meshlet_count - depth->cluster_count];
    bool built =
        groups_build(&groups, depth, meshlets, build->desc->vertex_count, &arena) &&
        depth_from_groups(&coarser, depth, &groups, limit, MAX_LEVELS - geometry->level_count, build);
    if (built && !is_worth_keeping(&coarser, depth, build))
        depth_free(&coarser);
    depth_free(depth);
    *depth = coarser;
    if (built && coarser.face_count > 0) {
        built = level_append(geometry, &coarser);
        if (built)
            link_level(geometry, &coarser, &groups, greater(build->surface.snap, build->surface.rounding));
    }
    arena_free(&arena);
    return built;
}

static bool add_coarser_levels(GpucullGeometry *geometry, Depth *depth, Build *build) {
    Arena arena = {0};
    bool built = surface_build(&build->surface, build->desc, &arena) &&
                 restraints_find(&build->restraints, &build->surface, &arena);
    // The builder keeps areas in floats, which cannot hold those of such a mesh.
    if (build->surface.radius > 1e16 || build->surface.radius < 1e-16)
        depth_free(depth);
    if (built)
        depth_weld(depth, &build->surface);
    double limit = greater(build->surface.snap, 4 * build->surface.rounding);
    while (built && depth->face_count > COARSEST_TRIANGLES && geometry->level_count < MAX_LEVELS)
        built = add_coarser_level(geometry, depth, &limit, build);
    arena_free(&arena);
    return built;
}

static void measure(GpucullGeometry *geometry) {
    Bounds bounds = bounds_empty();
    for (uint32_t i = 0; i < geometry->vertex_count; i++)
        bounds_add(&bounds, geometry->positions[i].position);
    float centre[3] = {0};
    for (int axis = 0; axis < 3 && geometry->vertex_count > 0; axis++) {
        geometry->min[axis] = (float)bounds.min[axis];
        geometry->max[axis] = (float)bounds.max[axis];
        centre[axis] = (float)(0.5 * (bounds.min[axis] + bounds.max[axis]));
    }
    double squared = 0;
    for (uint32_t i = 0; i < geometry->vertex_count; i++) {
        Offset from_centre = offset_between(centre, geometry->positions[i].position);
        squared = greater(squared, offset_dot(from_centre, from_centre));
    }
    geometry->radius = rounded_up(sqrt(squared));
}

GpucullGeometry *geometry_build(const GpucullGeometryDesc *desc) {
    GpucullGeometry *geometry = ALLOCATE(GpucullGeometry, 1);
    Build build = {.desc = desc};
    Depth depth = {0};
    bool built = geometry && depth_of_full_mesh(&depth, &build) && level_append(geometry, &depth);
    if (built && !desc->full_detail_only && depth.face_count > COARSEST_TRIANGLES)
        built = add_coarser_levels(geometry, &depth, &build);
    depth_free(&depth);
    if (!built) {
        geometry_free(geometry);
        return NULL;
    }
    measure(geometry);
    if (desc->progress)
        desc->progress(desc->user, 1);
    return geometry;
}

void geometry_free(GpucullGeometry *geometry) {
    if (!geometry)
        return;
    deallocate(geometry->positions);
    deallocate(geometry->surfaces);
    deallocate(geometry->triangles);
    deallocate(geometry->meshlets);
    deallocate(geometry->lods);
    deallocate(geometry);
}
