// Every layout and binding that the library's host code and shaders share. This file compiles as C and as
// GLSL.
#ifndef LAYOUT_H
#define LAYOUT_H

#ifdef GPUCULL_GLSL
#define MATRIX mat4
#define STRUCT(name, bytes, members) struct name members;
#else
#include <cglm/types.h>
#include <stdint.h>
typedef uint32_t uint;
typedef vec4 MATRIX[4]; // cglm's mat4 is aligned to 32 bytes under AVX
#define STRUCT(name, bytes, members)                                                                         \
    typedef struct name members name;                                                                        \
    _Static_assert(sizeof(name) == (bytes), #name " must match its std430 layout");
#endif

#define CELL_INSTANCES 256u
#define MAX_LEVELS 24u
#define MESHLET_VERTICES 64u
#define MESHLET_TRIANGLES 124u
#define TASK_MESHLETS 32u
#define MAX_PLANES 4u // beside the frustum's
#define ALL_PLANES (6u + MAX_PLANES)
#define VERTEX_LEVEL_BITS 5u
#define LARGEST_NUMBER 1e18f // in a matrix; nine of its squares still fit a float
#define NO_INSTANCE 0xffffffffu

// The rasterizer's grid has 256 steps a pixel, as Direct3D demands of all hardware.
#define GRID_BITS 8
#define GRID_STEPS 256

// View.fill_rule: which pixel centres exactly on an edge belong to the triangle.
#define FILLS_LEFT 1u   // else right
#define FILLS_BOTTOM 2u // else top

// Batch.state
#define STATE_MIRRORED 1u
#define STATE_DOUBLE_SIDED 2u
#define STATE_MASKED 4u

// An instance is three rows of a matrix and two words, each in an array of its own, so that no buffer needs
// more than 16 bytes for it. The words are motion << MOTION_SHIFT | rank << RANK_SHIFT | phase, and
// generation << BATCH_BITS | batch. Mesh m has the batches 2m and, mirrored, 2m + 1.
#define MOTION_SHIFT 21u
#define RANK_SHIFT 16u
#define RANK_MASK 31u
#define BATCH_BITS 20u
#define BATCH_MASK 0xfffffu

// In the visible-index list, a batch's even level and the odd one after it fill one stretch from its two
// ends, which halves the list: an instance has one level, so they never meet. The second gives, in stretches
// from the batch's first, where a level starts and where a batch with that many levels ends.
#define LIST_GROWS_BACK(level) ((level) % 2u == 1u)
#define LIST_STRETCHES(level) (((level) + 1u) / 2u)

// What became of an instance, a byte each, recorded by the culling itself.
#define FATE_OUTSIDE 0u
#define FATE_TOO_SMALL 1u
#define FATE_HIDDEN 2u
#define FATE_EARLY 3u // in the modes with one phase, all that is drawn
#define FATE_LATE 4u
#define FATE_COUNT 5u

// Why a move from a buffer skipped an entry.
#define SKIPPED_STALE 1u
#define SKIPPED_NOT_FINITE 2u
#define SKIPPED_MIRRORED 4u

#define PYRAMID_LEVELS 11u
#define PYRAMID_LEVELS_A_PASS 5u

// The five words of a glDrawElementsIndirect command, and the four of a glDrawArraysIndirect one. Shaders
// address them in flat arrays: atomics on the members of a struct have broken shipped drivers.
#define COMMAND_COUNT_OF_VERTICES 0u
#define COMMAND_INSTANCE_COUNT 1u
#define COMMAND_FIRST 2u
#define COMMAND_BASE_INSTANCE 4u
#define COMMAND_WORDS 5u
#define ARRAYS_BASE_INSTANCE 3u
#define ARRAYS_WORDS 4u

#define MAX_GROUPS 65535u // along one axis of a dispatch, which is all that OpenGL promises
#define PAGE_TASKS 65000u // and so for one draw of mesh tasks
#define MAX_PAGES 4u
#define FEW_MESHLETS 4u // so few are drawn with their instance: testing them costs more than it saves

// How much of each scratch list one work group takes.
#define TASKS_A_GROUP 16u
#define MESHLETS_A_GROUP 8u
#define TILES_A_GROUP 4u
#define CANDIDATES_A_GROUP 256u
#define MOST_WALKING_GROUPS 16384u // past this, each group takes more meshlets
#define LAST_ROUND 2u // of a visibility buffer, which passes over most meshlets and so needs fewer groups
#define MOST_GROUPS_OF_LAST_ROUND 2048u

// The work buffer tells how full the scratch lists are. Each list has a header of these words,
#define LIST_FIRST 0u // where it starts in its block
#define LIST_ROOM 1u
#define LIST_END 2u
#define LIST_BEGIN 3u // of what this phase has still to do
#define LIST_GROUPS                                                                                          \
    4u // a glDispatchComputeIndirect command for that; for mesh tasks, one every 4 words a page
// at these places, which lie on separate cache lines. The last three repeat for each bucket.
#define WORK_MESHLETS 0u
#define WORK_TILES 32u
#define WORK_TASKS 64u
#define WORK_CANDIDATES 96u
#define WORK_DRAWS 104u // an elements command for the index list, then an arrays command for each SOURCE_
#define WORK_BUCKET_WORDS 64u

// What gl_DrawID means in a draw of listed triangles. The last two draw whole runs of a list whose next stage
// was full; their vertex numbers start at bucket << SPILL_BUCKET_SHIFT.
#define SOURCE_SURVIVORS 0
#define SOURCE_MESHLETS 1
#define SOURCE_TASKS 2
#define SOURCE_COUNT 3
#define SPILL_BUCKET_SHIFT 14u

// Pass.cluster_lod, where it is on: whether an instance that the task list has no room for keeps its cut.
#define CLUSTERS_IN_TASKS 1u
#define CLUSTERS_IN_ANY_DRAW 2u

// How the scratch lists move on between phases.
#define ADVANCE_TO_LATE 0u
#define ADVANCE_TO_SLICE 1u
#define ADVANCE_TO_ROUND 2u

// What a draw counts. Each has two words, though only TALLY_LISTED_TRIANGLES needs both.
#define TALLY_CELLS 0u
#define TALLY_CELL_INSTANCES 1u
#define TALLY_EARLY 2u
#define TALLY_LATE 3u
#define TALLY_MESHLETS_TESTED 4u
#define TALLY_MESHLETS 5u
#define TALLY_LISTED 6u // instances in the instanced draws, which is all that a baseline reports
#define TALLY_LISTED_TRIANGLES 7u
#define TALLY_TRIANGLES_TESTED 8u
#define TALLY_TRIANGLES 9u
#define TALLY_RASTERIZED 10u
#define TALLY_COUNT 11u
// Atomics on one cache line queue up, so groups spread theirs over this many copies, which the host adds up.
#define TALLY_COPIES 32u
#define TALLY_STRIDE 16u

// Uniform blocks.
#define BIND_CULL_VIEW 8
#define BIND_DRAW_VIEW 9
#define BIND_PASS 10

// Storage blocks. The scene's,
#define BIND_VISIBLE 8
#define BIND_COMMANDS 9
#define BIND_CELLS 10
#define BIND_MEMBERS 11
#define BIND_BATCHES 12
#define BIND_LEVELS 13
#define BIND_MOTIONS 14
#define BIND_MESHLETS 15
// the view's,
#define BIND_TALLIES 16
#define BIND_HISTORY 17
// the scratch lists,
#define BIND_WORK 18
#define BIND_TASKS 19
#define BIND_MESHLET_LIST 20
#define BIND_CANDIDATES 21
// the instances,
#define BIND_ROWS 24 // three of them
#define BIND_WORDS 27
// and blocks that belong to one stage. Those that share a number never meet in a shader.
#define BIND_SKIPPED 21
#define BIND_UPDATES 22
#define BIND_EDITS 22
#define BIND_NEAREST 22
#define BIND_KEYS 22
#define BIND_HANDLES 23
#define BIND_ZEROED 23
#define BIND_PROBE 23
#define BIND_PACKED_COMMANDS 23
#define BIND_INDEX_LIST 23
#define BIND_TILES 23

// Texture units.
#define UNIT_POSITIONS 20
#define UNIT_SURFACES 21
#define UNIT_CORNERS 22
#define UNIT_INDICES 23
#define UNIT_PYRAMID 24
#define UNIT_DEPTH 25
#define UNIT_DEPTH_LIMIT 26

// Image units.
#define IMAGE_FATES 4
#define IMAGE_PYRAMID 5
#define IMAGE_KEYS 6

// clang-format off
// An instance on its way to the GPU.
STRUCT(InstanceUpdate, 64, {
    vec4 rows[3];
    uint words[2];
    uint instance; // or NO_INSTANCE, where a later update has overtaken it
    uint padding;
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
#define CELL_LISTED 0x80000000u
STRUCT(Cell, 48, {
    vec4 centre;
    vec4 extent; // half the size
    uint first;  // of a run of instances, or with CELL_LISTED, of their numbers in the members block
    uint instance_count;
    uint batch;
    uint version; // changes with its members; never 0
})

// The instances of one mesh that are mirrored, or those that are not.
STRUCT(Batch, 64, {
    vec4 sphere; // the mesh's, in object space; its centre is also the box's
    vec4 extent; // xyz: half the box; w: how far the sphere reaches from the mesh's origin
    uint first_level;
    uint level_count;
    uint bucket; // the batches that one draw takes: those of one list and one state
    uint state;
    uint first_vertex; // these two: of uploaded geometry, whose coarsest level comes last
    uint last_triangle;
    uint moved; // the number of the last move from a buffer that touched it
    uint first_command_of_bucket;
})

// One level of detail of one batch. Level i is drawn by command i.
STRUCT(Level, 32, {
    float error;       // the largest of its meshlets', in radii of the mesh's sphere; never decreases
    float least_error; // the smallest
    uint first_index;
    uint index_count;
    uint first_meshlet;
    uint meshlet_count; // 0 for the caller's own geometry
    uint list_start;    // in the visible-index list
    uint padding;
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

// A meshlet is drawn where its own error is small enough on screen and its parent's is not. Errors are lengths
// in object space. Meshlets that were simplified together share their parent's figures, bit for bit, with the
// meshlets that they became; a parent's sphere holds its children's, and its error is at least theirs.
STRUCT(MeshletLod, 48, {
    vec4 sphere;
    vec4 parent_sphere;
    float error;        // 0 at full detail
    float parent_error; // infinite at the coarsest level
    uint level;         // filled in on the way to the GPU
    uint padding;
})

// Up to TASK_MESHLETS meshlets of one instance.
STRUCT(Task, 16, {
    uint instance;
    uint first_meshlet;
    uint bytes;    // its count of meshlets; the instance's finest level, and its coarsest; 1 in the early phase
    uint deferred; // a bit for each meshlet that the early phase left to the late one
})

// A square of the picture, and a triangle too large for one thread that reaches into it.
STRUCT(Tile, 48, {
    int corners[9]; // x, y and depth of each, as make_corner gives them
    uint surface[2]; // the instance and the triangle
    uint place; // of its first pixel, from the triangle's: x | y << 16
})

STRUCT(VertexPosition, 16, {
    float position[3];
    uint normal; // three signed bytes, as packSnorm4x8 packs them
})

STRUCT(VertexSurface, 16, {
    float uv[2];
    uint colour;        // four bytes, red in the low one
    uint meshlet_level; // meshlet << VERTEX_LEVEL_BITS | level of detail
})

// Its space is the scene's with the eye at the origin, so float error grows with distance from the eye alone. Its
// depth is reversed and runs from 0 to 1, whatever the caller's does.
STRUCT(View, 384, {
    MATRIX view_projection;
    vec4 planes[ALL_PLANES]; // unit normals, inward; an extra one that is off keeps everything
    vec4 eye;         // in the scene's space; w: how far the caller's own arithmetic may misplace a vertex
    vec4 forward;     // w: 1 in perspective, 0 in a parallel projection
    vec4 clip_gain;   // how far a step of 1 can move each clip coordinate
    vec4 subpixels;   // xy: half the picture, in steps of the rasterizer's grid; zw: their reciprocals
    vec4 to_caller;   // xy: the share of the viewport that the picture fills; its clip z is dot(zw, clip.zw)
    vec4 lod_shift;   // from the eye that chooses levels to this one; w: that one's focal over the error allowed
    vec4 lod_forward; // that one's `forward`, but w is its `off_axis`, or 0 in a parallel projection
    uint width;
    uint height;
    uint tick;
    uint plane_count;
    float focal;          // pixels for a length of 1 at w = 1
    float off_axis;       // how much more than `focal` says a length can cover in the picture's corner
    float depth_rounding; // in clip z, which near the far plane is a small difference of large terms
    float depth_step;     // what the caller's depth buffer may round away
    float grid_step;      // in pixels
    uint exact_grid;      // 0 where the rasterizer's pixels cannot be predicted
    uint fill_rule;
    uint flipped; // STATE_MIRRORED where the camera itself mirrors
})

STRUCT(Pass, 144, {
    MATRIX last_view_projection; // of the pyramid that the last draw left
    uint late;
    uint has_history;
    uint first_slice;
    uint last_slice;
    float slice_near; // the late phase takes the instances whose centres lie this deep or deeper,
    float slice_far;  // and less deep than this
    uint culls;       // 0 keeps everything
    uint counted;     // 0 for a pass that repeats another's work
    uint record_fates;
    uint cell_count;
    uint level_count;
    uint first_command; // of the set that this pass fills; the other set is at 0 or at level_count
    uint first_history_bit; // the word where the instances' bits start, after a word for each cell
    uint min_triangles;     // a smaller level goes straight to the instanced draw
    uint cluster_lod;
    uint bucket; // these two: for one draw of mesh tasks
    uint page;
    uint round;         // which word of the visibility buffer's keys is being settled
    uint instance_bits; // these two: how many a key gives to each
    uint triangle_bits;
})
// clang-format on

#endif
