// What one frame drew and what it cost.
#pragma once

#include "cull/mode.h"

typedef enum Stage {
    STAGE_INSTANCES, // cells and instances, on the GPU or the host
    STAGE_PYRAMID,
    STAGE_MESHLETS,  // meshlets, and their triangles' facing and coverage
    STAGE_TRIANGLES, // the depth test of each triangle
    STAGE_DRAW,      // with the task and mesh shaders' culling, which no timer can separate from it
    STAGE_SKY,
    STAGE_HUD,
    STAGE_COUNT,
} Stage;

// What went into a stage and what came out; both 0 where the mode has no such stage.
typedef struct FunnelStep {
    uint64_t in, out;
} FunnelStep;

typedef struct FrameReport {
    uint64_t frame; // counts calls of frame_render from 0
    CullMode mode;
    FunnelStep cells, instances, meshlets, triangles; // triangles.out is all that the rasterizer was given
    uint64_t instances_late;                          // of instances.out, those first drawn after the pyramid
    double stage_ms[STAGE_COUNT];
    double cull_ms;  // the stages before STAGE_DRAW
    double frame_ms; // from the end of the frame before to the end of this one
} FrameReport;

const char *stage_name(Stage stage);
