// What adding, removing and moving instances share.
#pragma once

#include "base/prefetch.h"
#include "cull/rules.h"
#include "cull/scene.h"

#include <math.h>
#include <string.h>

enum {
    PREFETCHED_AHEAD = 32
};

typedef enum Fault {
    FAULT_STALE = 1,
    FAULT_NOT_FINITE = 2,
    FAULT_WRONG = 4,
    CHANGES_SIDE = 8, // no fault: the instance must go to its mesh's other batch
} Fault;

static inline bool is_live(const GpucullScene *scene, GpucullInstance handle) {
    return handle.index < scene->instance_end && handle.generation % 2 == 1 &&
           scene->tree.records[handle.index].generation == handle.generation;
}

// For a loop that is at entry `at`, asks for the record that it will need some entries on.
static inline void prefetch_record(const GpucullScene *scene, const GpucullInstance *instances, uint32_t at,
                                   uint32_t count) {
    if (count - at > PREFETCHED_AHEAD && instances[at + PREFETCHED_AHEAD].index < scene->instance_end)
        PREFETCH(&scene->tree.records[instances[at + PREFETCHED_AHEAD].index]);
}

static inline bool is_finite(const GpucullMatrix *matrix) {
    // As integers, sizes order as the floats do, and NaN is the largest. Each word holds two, and either that
    // is too large sets its sign bit.
    const uint64_t both = 0x100000001, signs = both << 31;
    uint64_t words[6], faults = 0;
    memcpy(words, matrix, sizeof words);
    for (int i = 0; i < 6; i++)
        faults |= both * floatBitsToUint(LARGEST_NUMBER) - (words[i] & ~signs);
    return !(faults & signs);
}

static inline float side_of(const GpucullMatrix *matrix) {
    // The rule scales by powers of two, which changes its sign only where this overflows or vanishes.
    const float *a = matrix->rows[0], *b = matrix->rows[1], *c = matrix->rows[2];
    float plain = (a[1] * b[2] - a[2] * b[1]) * c[0] + (a[2] * b[0] - a[0] * b[2]) * c[1] +
                  (a[0] * b[1] - a[1] * b[0]) * c[2];
    if (fabsf(plain) > 1e-15f && fabsf(plain) < 1e30f)
        return plain;
    // The rules take aligned vectors.
    vec4 rows[3];
    memcpy(rows, matrix->rows, sizeof rows);
    return handedness(rows[0], rows[1], rows[2]);
}

static inline bool report(GpucullScene *scene, unsigned fault, uint32_t entry) {
    Error *error = &scene->context->error;
    if (fault & FAULT_STALE)
        return FAIL_AS(GPUCULL_ERROR_STALE_HANDLE, error, "the handle of entry %u names nothing in the scene",
                       entry);
    if (fault & FAULT_NOT_FINITE)
        return FAIL_AS(GPUCULL_ERROR_NOT_FINITE, error, "the matrix of entry %u is not finite", entry);
    return !(fault & FAULT_WRONG) ||
           WRONG_CALL(scene->context, "entry %u has a motion or a rank that is too high", entry);
}

// Where the mesh's sphere is centred under this matrix.
static inline void mesh_centre(const SceneMesh *mesh, const GpucullMatrix *matrix, float centre[3]) {
    const float *middle = mesh->batch.sphere;
    for (int axis = 0; axis < 3; axis++) {
        const float *row = matrix->rows[axis];
        centre[axis] = row[3] + row[0] * middle[0] + row[1] * middle[1] + row[2] * middle[2];
    }
}

static inline void count_in_batch(GpucullScene *scene, uint32_t batch, int64_t change) {
    SceneMesh *mesh = &scene->meshes[batch / 2];
    mesh->counts[batch % 2] += (uint32_t)change;
    scene->instance_count += (uint32_t)change;
    scene->list_length += (uint64_t)change * LIST_STRETCHES(mesh->batch.level_count);
    scene->tables_changed |= mesh->counts[batch % 2] > mesh->capacities[batch % 2];
}
