// Every layout and binding that host and GPU share. This file compiles as C and as GLSL.
#ifndef LAYOUT_H
#define LAYOUT_H

#ifdef GPUCULL_GLSL
#define STRUCT(name, bytes, members) struct name members;
#else
#include <cglm/types.h>
#include <stdint.h>
typedef uint32_t uint;
#define STRUCT(name, bytes, members)                                                                         \
    typedef struct name members name;                                                                        \
    _Static_assert(sizeof(name) == (bytes), #name " must match its std430 layout");
#endif

#define CELL_INSTANCES 256u
#define MAX_LEVELS 12u
#define MESHLET_VERTICES 64u
#define MESHLET_TRIANGLES 124u
#define MAX_PLANES 4u

// A bucket is the GL state that a draw needs: any combination of these bits.
#define BUCKET_MIRRORED 1u
#define BUCKET_DOUBLE_SIDED 2u
#define BUCKET_MASKED 4u
#define BUCKET_COUNT 8u

// Instance.surface: the texture layer plus one (0 for none), these flags, and the alpha cutoff in 255ths.
#define SURFACE_LAYER_MASK 0xfffu
#define SURFACE_CLAMP_U 0x1000u
#define SURFACE_CLAMP_V 0x2000u
#define SURFACE_MIRROR_U 0x4000u
#define SURFACE_MIRROR_V 0x8000u
#define SURFACE_BLENDED 0x10000u
#define SURFACE_CUTOFF_SHIFT 24u

#define RANK_BITS 5u
#define VERTEX_LEVEL_BITS 4u

// clang-format off
STRUCT(Instance, 64, {
    vec4 rows[3];   // object space to scene space
    uint colour;    // sRGB and alpha, red in the low byte
    uint surface;
    uint motion;    // index of a Motion (0 stands still) << 16 | phase in 65536ths of a cycle
    uint cell_rank; // cell << RANK_BITS | rank; coincident instances differ in rank, which settles depth ties
})

// A rate is cycles a tick, times 2^32: the phase wraps by integer overflow and never loses precision.
STRUCT(Motion, 48, {
    vec4 route;     // a mover is at its position + route * phase, for a phase in [0, 1)
    vec4 spin_axis; // of unit length, through the instance's position
    uint route_rate;
    uint spin_rate;
    uint padding[2];
})

// Up to CELL_INSTANCES neighbours from one batch. The box holds their geometry along their whole routes.
STRUCT(Cell, 48, {
    vec4 centre;
    vec4 extent; // half the size
    uint first_instance;
    uint instance_count;
    uint batch;
    uint travels; // 1 where any of its instances has a route
})

// The instances that share a mesh and a bucket.
STRUCT(Batch, 80, {
    vec4 sphere; // this and the box: the mesh's, in object space
    vec4 box_centre;
    vec4 box_extent;
    uint first_instance;
    uint instance_count;
    uint first_level;
    uint level_count;
    uint bucket;
    uint padding[3];
})

// One level of detail of one batch. Level i is drawn by command i.
STRUCT(Level, 24, {
    float error; // the furthest it strays from the full mesh, in radii of the mesh's sphere; never decreases
    uint first_index;
    uint index_count;
    int base_vertex;
    uint first_meshlet;
    uint meshlet_count;
})

// A meshlet owns a run of vertices and a run of triangles; triangle t is also indices 3t to 3t + 2.
STRUCT(Meshlet, 64, {
    vec4 sphere; // its centre is also the box's
    vec4 extent; // xyz: half the box; w: the largest dot(normal, centre - vertex) among the triangles
    vec4 cone;   // xyz: unit axis; w: the smallest dot(axis, normal), or 0 or less where there is no cone
    uint first_vertex;
    uint first_triangle;
    uint counts;    // vertices | triangles << 8
    float inradius; // of the thinnest triangle
})

STRUCT(VertexPosition, 16, {
    float position[3];
    uint normal; // three signed bytes, as packSnorm4x8 packs them
})

STRUCT(VertexSurface, 16, {
    float uv[2];
    uint colour;        // as Instance.colour
    uint meshlet_level; // meshlet << VERTEX_LEVEL_BITS | level of detail, for the debug colours
})
// clang-format on

#endif
