// What a view holds, and one draw of it while that is under way.
#pragma once

#include "cull/inspect.h"
#include "cull/scene.h"

#include <math.h>

enum {
    KEPT_COUNTS = 8,
    UNIFORM_STRIDE = 512, // a multiple of any alignment that OpenGL allows a driver to ask for
};

typedef struct Tallies {
    uint64_t copies[TALLY_COPIES][TALLY_STRIDE];
} Tallies;

// A draw's counts on their way back.
typedef struct DueCounts {
    GLsync fence;
    GpucullCounts known; // to the host already
    bool instances_tallied;
} DueCounts;

struct GpucullView {
    GpucullScene *scene;
    Steering steering;

    // Of the last draw.
    View seen;
    Pass pass;
    GpucullTechniques techniques;
    bool has_drawn, has_history, has_visibility, has_observer;

    Store uniforms; // the culling View, the observer's, and the Pass
    Store history, fates, keys;
    uint32_t history_cells; // the words of `history` before its bits
    GLuint pyramid;
    uint32_t pyramid_width, pyramid_height;

    Store tallies;
    GLuint count_ring;
    const Tallies *counted;
    DueCounts due[KEPT_COUNTS];
    uint64_t counts_begun, counts_taken;
};

// Where a scratch list lies in the context's one buffer.
typedef struct Region {
    uint64_t offset, bytes;
} Region;

typedef struct Scratch {
    Region tasks, meshlets, candidates, output; // the last is the index list, or the tiles
    bool can_overflow;                          // into the instanced draws
    uint32_t pages;                             // of mesh tasks, in the bucket with most
} Scratch;

typedef struct Drawing {
    GpucullContext *context;
    GpucullScene *scene;
    GpucullView *view;
    const GpucullDrawDesc *desc;
    GpucullTechniques techniques;
    GpucullPlaneMode plane_mode;
    View seen, observed;
    Pass pass;
    Scratch scratch;
    bool draws_instances, packs_commands, through_observer;
    bool
        is_bound; // until a callback has run: some drivers make the GPU pay for binding the same things again
    BaselineLists lists; // the library's own, where no baseline stands in
} Drawing;

// prepare.c: checks the descriptor, and makes all that the draw needs.
bool drawing_begin(Drawing *drawing, GpucullView *view, const GpucullDrawDesc *desc);

// check.c
bool drawing_check_desc(Drawing *drawing);
bool drawing_check_lists(Drawing *drawing); // once the scene's tables are up to date

// view.c: fits what the view keeps to this draw's scene and size.
bool view_grow_history(Drawing *drawing);
bool view_size_pyramid(Drawing *drawing);

// bind.c
void drawing_bind(Drawing *drawing); // does nothing while it `is_bound`
void drawing_upload_pass(const Drawing *drawing);

// scratch.c: shares out the scratch budget, and empties the lists.
bool scratch_prepare(Drawing *drawing);

// submit.c: has the hardware draw what this phase left for it.
void drawing_submit(Drawing *drawing, bool instances, bool meshlets);

// counts.c
bool counts_prepare(GpucullView *view);
void counts_queue(const Drawing *drawing);
void counts_free(GpucullView *view);

static inline GLintptr work_offset(uint32_t word, uint32_t bucket) {
    return (GLintptr)((word + (size_t)bucket * WORK_BUCKET_WORDS) * sizeof(uint32_t));
}

static inline int instance_program(const GpucullTechniques *techniques, bool late) {
    return PROGRAM_INSTANCES + (techniques->occlusion ? 1 + late : 0) +
           3 * (techniques->meshlets + techniques->mesh_shaders);
}
