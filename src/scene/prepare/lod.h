// A mesh's chain of coarser levels.
#pragma once

#include "base/progress.h"
#include "scene/model.h"

typedef struct CoarseLevel {
    Mesh mesh;
    float error; // as Level.error
} CoarseLevel;

// Fills `levels`, the finest first, and returns how many there are. Their meshes are the caller's.
uint32_t lod_build(CoarseLevel levels[MAX_LEVELS - 1], const Mesh *mesh, float radius,
                   const Progress *progress);
