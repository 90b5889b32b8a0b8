// Programs from the embedded shaders.
#pragma once

#include "gl/driver.h"

// Paths are relative to shaders/, as are those of #include "..." in a shader, which takes each file once.
// Every stage starts with #version, the driver's extensions, `defines` and layout.h.
typedef struct ProgramDesc {
    const char *compute, *vertex, *task, *mesh, *fragment;
    const char *defines;
} ProgramDesc;

// Starts the build, so that the driver can compile several programs at once; the program can be used right
// away. Does nothing where `*program` is already built, so it can be called at each use.
bool program_build(GLuint *program, const Driver *driver, const ProgramDesc *desc, Error *error);

// Waits for every build that was started, and fails with the compiler's message.
bool programs_finish(Error *error);

static inline uint32_t groups_for(uint32_t items, uint32_t items_a_group) {
    return (items + items_a_group - 1) / items_a_group;
}
