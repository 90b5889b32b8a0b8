// One group of meshlets, joined into a mesh that can be edited.
#pragma once

#include "geometry/groups.h"
#include "geometry/restraints.h"
#include "geometry/tables.h"

enum {
    COARSEST_TRIANGLES = 4, // fewer would enclose nothing, and vanish when seen from the side
    FACE_WITNESSES = 6,     // the most that a triangle keeps: those that are furthest from it
    NEW_WITNESSES = 2,      // of a collapse: its point, and a place on one of its edges
};

typedef struct Point {
    Offset position;
    Restraint restraint; // its hold is infinite where another group has the point too
    uint32_t id;         // in the surface
    uint32_t
        first_corner;    // a corner is 3 * triangle + 0, 1 or 2; the list may pass through removed triangles
    float cost;          // a guess, on the low side, at the error of removing it
    uint32_t changed_in; // the last pass that changed a triangle at it
} Point;

typedef struct Triangle {
    uint16_t points[3], wedges[3];
    uint32_t next_corners[3]; // at the same points
    Wear wear;
    uint16_t witnesses[FACE_WITNESSES];
    uint8_t witness_count;
    bool removed;
} Triangle;

_Static_assert(GROUP_FACES *(FACE_WITNESSES + 3 * NEW_WITNESSES) <= UINT16_MAX,
               "a group counts its witnesses in 16 bits");

typedef struct GroupMesh {
    Arena arena;
    const Surface *surface;
    const Restraints *restraints;
    Point *points;
    Wedge *wedges; // their positions and points are stale; a triangle's own points hold
    Triangle *triangles;
    Witness *witnesses;
    uint32_t point_count, wedge_count, triangle_count, witness_count;
    uint32_t triangles_left, pass;
    double error; // the largest of any change so far
} GroupMesh;

// `surface` and `restraints` are set, and the rest is zero. False where memory runs out. Either way, free the
// arena afterwards.
bool group_mesh_load(GroupMesh *mesh, const Depth *depth, const Groups *groups, uint32_t group);

// Splits what is left into meshlets. False where memory runs out.
bool group_mesh_store(const GroupMesh *mesh, Patch *patch);

// The error of harm that has no bound but the mesh itself: it waits until the mesh is a few pixels wide.
static inline double unbounded_error(const Surface *surface) {
    return surface->radius / 2;
}

// Once errors are a good part of the mesh, nearly anything is allowed, and one depth would take everything.
static inline bool is_coarsest(const GroupMesh *mesh, double limit) {
    return limit > mesh->surface->radius / 4 && (mesh->triangles_left <= COARSEST_TRIANGLES ||
                                                 9 * mesh->triangles_left <= 5 * mesh->triangle_count);
}
