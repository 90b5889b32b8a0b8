// What a context holds: all that its scenes and views share.
#pragma once

#include "base/allocator.h"
#include "gl/program.h"
#include "gl/staging_pool.h"
#include "gpucull.h"
#include "layout.h"

typedef enum Program {
    PROGRAM_ZERO,
    PROGRAM_MOVE,
    PROGRAM_MOVE_FROM_BUFFER,
    PROGRAM_REFIT,
    PROGRAM_INSTANCES, // nine: one phase, early and late; then the same for meshlets, and for mesh tasks
    PROGRAM_COMPACT = PROGRAM_INSTANCES + 9,
    PROGRAM_COUNT_COMMANDS,
    PROGRAM_PYRAMID_FROM_DEPTH,
    PROGRAM_PYRAMID_FROM_KEYS,
    PROGRAM_PYRAMID_UPPER,
    PROGRAM_ADVANCE,
    PROGRAM_MESHLETS,
    PROGRAM_RACE,
    PROGRAM_WINNERS,
    PROGRAM_RASTER,
    PROGRAM_TILES,
    PROGRAM_OPAQUE_INSTANCES, // one for each GpucullPlaneMode, as is the next
    PROGRAM_OPAQUE_TRIANGLES = PROGRAM_OPAQUE_INSTANCES + GPUCULL_PLANE_MODE_COUNT,
    PROGRAM_COUNT = PROGRAM_OPAQUE_TRIANGLES + GPUCULL_PLANE_MODE_COUNT,
} Program;

#define PROGRAM_BIT(program) ((uint64_t)1 << (program))

// What the hardware's rasterizer was found to do.
typedef struct Rasterizer {
    bool probed;
    bool exact; // it has at least our grid, and one of the four fill rules
    uint32_t fill_rule;
} Rasterizer;

struct GpucullContext {
    Driver driver;
    Error error;
    void (*on_error)(void *user, GpucullStatus status, const char *text);
    void *user;
    bool drawing; // so a callback is running

    GLuint programs[PROGRAM_COUNT];
    uint64_t finished_programs; // a PROGRAM_BIT each
    char *glsl[GPUCULL_GLSL_COUNT][GPUCULL_DRAW_KIND_COUNT][GPUCULL_PLANE_MODE_COUNT][2];
    Rasterizer rasterizer;

    StagingPool uploads; // of geometry and tables
    uint64_t scratch_budget;
    Store scratch, work, nearest;
    GLuint no_attachments, no_vertices, plain_sampler;
};

// The status for a public function to return. A failure also goes to the caller's on_error.
GpucullStatus context_status(GpucullContext *context, bool succeeded);

#define WRONG_CALL(context, ...) FAIL_AS(GPUCULL_ERROR_WRONG_CALL, &(context)->error, __VA_ARGS__)
#define OVER_LIMIT(context, ...) FAIL_AS(GPUCULL_ERROR_LIMIT, &(context)->error, __VA_ARGS__)
#define NO_MEMORY(context, what)                                                                             \
    FAIL_AS(GPUCULL_ERROR_NO_MEMORY, &(context)->error, "out of memory, for %s", what)

static inline bool context_is_idle(GpucullContext *context) {
    return !context->drawing ||
           WRONG_CALL(context, "a callback may not change the scene, or start another draw");
}

// Builds those that are not built yet, side by side.
bool context_build_programs(GpucullContext *context, uint64_t programs);

// The text for gpucull_glsl; NULL on failure.
const char *context_glsl(GpucullContext *context, GpucullGlsl part, GpucullVariant variant);

// Fills in `rasterizer`, on the first call.
bool context_probe(GpucullContext *context);

// Needs PROGRAM_ZERO. A barrier must follow.
void context_zero(const GpucullContext *context, GLuint buffer, uint64_t bytes);
