// A piece of one depth of the hierarchy, with all that the next depth needs to know about it.
#pragma once

#include "base/vector.h"
#include "geometry/arena.h"
#include "geometry/geometry.h"

// A point with one set of attributes (Hoppe, "Efficient implementation of progressive meshes", 1998).
typedef struct Wedge {
    float position[3];
    uint32_t normal; // as VertexPosition.normal
    float uv[2];
    uint32_t colour;
    uint32_t point;
} Wedge;

// A vertex of the full mesh that has been removed. Later depths are still measured against it, so that their
// errors need not be sums (Klein, Liebich and Strasser, "Mesh reduction with error control", 1996).
typedef struct Witness {
    float position[3];
    float front, back; // as in Restraint
} Witness;

// The harm done to a triangle so far that witnesses do not see.
typedef struct Wear {
    float slide; // how far borders, seams and textures have moved along the surface
    float drift; // how much its look has changed, as a share of the least change that shows
    float lost;  // area that it stands for and no longer covers
    float shed;  // area of the small parts that were on it
} Wear;

typedef struct Face {
    uint32_t wedges[3];
    Wear wear;
    uint32_t first_witness, witness_count;
} Face;

// Triangles and their wedges: a meshlet, or something to be split into meshlets.
typedef struct Cluster {
    Wedge *wedges;
    Face *faces;
    const Witness *witnesses;
    uint32_t wedge_count, face_count;
} Cluster;

// The meshlets that were made together, from a group of the depth before or from a chunk of the full mesh.
typedef struct Patch {
    Arena arena; // owns all the arrays
    Cluster *clusters;
    uint32_t cluster_count, wedge_count, face_count;
    float error;
} Patch;

// A whole mesh.
typedef struct Depth {
    Patch *patches;
    Cluster *clusters; // those of all the patches, in order
    uint32_t patch_count, cluster_count, face_count;
} Depth;

static inline uint32_t normal_packed(Offset normal) {
    Offset scaled = offset_scaled(offset_unit(normal), 127);
    return ((uint32_t)lrint(scaled.x) & 0xffu) | ((uint32_t)lrint(scaled.y) & 0xffu) << 8 |
           ((uint32_t)lrint(scaled.z) & 0xffu) << 16;
}

static inline Offset normal_unpacked(uint32_t packed) {
    return offset_scaled((Offset){(int8_t)packed, (int8_t)(packed >> 8), (int8_t)(packed >> 16)}, 1.0 / 127);
}
