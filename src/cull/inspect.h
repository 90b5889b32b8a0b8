// The library's inside, for the demo's baselines and debug views, and for tests. This header is not
// installed, and nothing in it is promised to stay.
#pragma once

#include "cull/cell_tree.h"
#include "cull/tables.h"

// What a baseline culls. The pointers are good until the scene next changes.
typedef struct Inspection {
    const View *view;
    const Tables *tables;
    const CellTree *tree;
    uint32_t instance_end; // every instance's index is below this
    uint64_t version;      // changes whenever the scene does
    const Store *fates;    // a FATE_ byte for each instance, where they are being recorded
} Inspection;

// Instanced draws: a command for each of the tables' levels, and the list of instances that they share.
typedef struct BaselineLists {
    GLuint commands, visible;
    bool one_by_one; // a call for each command, as the textbook has it
    bool has_cells;
    uint64_t cells, cell_instances; // that it opened
} BaselineLists;

// What steers a view's draws beside their descriptor. Zero is what every other caller gets.
typedef struct Steering {
    // In place of the instance pass, with the scene and the view bound. It writes every fate.
    BaselineLists (*baseline)(void *user, const Inspection *inspection);
    void *user;
    bool record_fates;
    bool hardware_only; // as on a driver whose pixels cannot be predicted
    uint32_t max_tasks, max_meshlets, max_triangles, max_tiles; // shrink the scratch lists
    uint32_t min_triangles;                                     // of a level that the meshlet stages take
    uint32_t wrong_fill_rule;                                   // FILLS_ bits to get wrong
} Steering;

Steering *view_steering(GpucullView *view);

// Takes a step of the sweep, and sends the scene's changes to the GPU. A draw by a baseline takes no such
// step.
GpucullStatus view_flush(GpucullView *view);

Inspection view_inspect(const GpucullView *view);

// Binds the scene, the last draw's two Views, its pyramid and its fates, for shaders that include the
// library's own.
void view_bind_for_inspection(const GpucullView *view);
