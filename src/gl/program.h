// Programs from the embedded shaders.
#pragma once

#include "gl/driver.h"

typedef struct ProgramStages {
    const char *compute, *vertex, *task, *mesh, *fragment;
} ProgramStages;

typedef struct ProgramDesc {
    const char *compute, *vertex, *task, *mesh, *fragment; // files below shaders/
    const char *defines;
    ProgramStages
        starts; // text from gpucull_glsl, in place of a stage's #version line; a task's needs no file
} ProgramDesc;

// Returns before the driver has finished, so that it can compile several programs at once. Does nothing where
// `*program` is not 0.
bool program_start(GLuint *program, const Driver *driver, const ProgramDesc *desc, Error *error);

// Waits for the driver. On failure the error has the compiler's log, and `*program` is 0 again.
bool program_finish(GLuint *program, Error *error);

// Both of those, so it can be called at each use.
bool program_build(GLuint *program, const Driver *driver, const ProgramDesc *desc, Error *error);

// Builds it and makes it current.
bool program_use(GLuint *program, const Driver *driver, const ProgramDesc *desc, Error *error);

static inline uint32_t groups_for(uint32_t items, uint32_t items_a_group) {
    return (items + items_a_group - 1) / items_a_group;
}
