// What a scene holds. A change reaches the host's side at once, and the GPU's at the next scene_flush.
#pragma once

#include "cull/cell_tree.h"
#include "cull/geometry_pool.h"
#include "cull/tables.h"
#include "gl/staging_pool.h"

// Loops over fewer instances than this stay on one thread.
enum {
    INSTANCES_WORTH_THREADS = 16384
};

typedef struct SceneMesh {
    uint32_t generation; // odd while it exists
    uint32_t next_free;
    Upload *upload; // NULL for the caller's own geometry
    Level *levels;  // with no list_start
    Batch batch;    // its bounds, its count of levels, its state unmirrored, and where its geometry lies
    int32_t *base_vertices; // one for each level
    uint32_t list;
    uint32_t counts[2],
        capacities[2]; // of its two batches: the instances, and the room that the tables give them
} SceneMesh;

// The search for instances that have left their cells' part of space, a few in each flush.
typedef struct Sweep {
    uint32_t next, left;
    bool host_is_stale; // some were moved on the GPU, so their matrices must be read back
    GLuint buffer;
    const vec4 *rows;
    GLsync fence;
    uint32_t first, count; // of those that are on their way back
} Sweep;

struct GpucullScene {
    GpucullContext *context;
    GLenum index_type;
    uint32_t motion_count;

    SceneMesh *meshes;
    uint32_t mesh_end, mesh_capacity, root_capacity, first_free_mesh;
    GeometryPool geometry;

    CellTree tree;
    uint32_t instance_count, instance_end, instance_capacity;
    uint32_t *free_indices, free_count, free_capacity; // a stack, with room for every index
    uint64_t list_length;                              // that the instances need in the visible-index list
    float min[3], max[3];                              // of everywhere that they were put from the host
    uint64_t version;                                  // changes whenever they do

    StagingPool staging;
    Store arrived;         // on the GPU: what that last sent
    uint32_t staged_count; // InstanceUpdates in its memory
    bool cells_changed, tables_changed;
    uint32_t move_number, refit_due; // the second is the mark of the batches that need a refit, or 0
    Sweep sweep;

    Store rows[3], words, motions, cells, members, skipped;
    Tables tables;
};

bool scene_check_mesh(GpucullScene *scene, GpucullMesh mesh);

// Sends the instances' records on their way with these matrices, and notes their new centres. With no
// matrices, it tells the GPU of removals.
void scene_stage(GpucullScene *scene, const GpucullInstance *instances, const GpucullMatrix *matrices,
                 uint32_t count);

// These two leave the records alone, so that the sweep must read the matrices back. The second takes only
// moves that have been checked, and that keep their instances' handedness.
bool scene_move_from_buffer(GpucullScene *scene, const GpucullBufferMove *move);
bool scene_move_in_bulk(GpucullScene *scene, const GpucullInstance *instances, const GpucullMatrix *matrices,
                        uint32_t count);

// Brings the GPU up to date. After a failure the changes are still due.
bool scene_flush(GpucullScene *scene);

// The same, after one step of the sweep.
bool scene_sweep_and_flush(GpucullScene *scene);

// All that shaders read of it.
void scene_bind(const GpucullScene *scene);
