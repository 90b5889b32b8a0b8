// The textbook GPU frustum pass: the lesson and the baseline.
#pragma once

#include "cull/scene_buffers.h"

typedef struct BasicCuller {
    GLuint program, records, visible, commands, empty_commands;
} BasicCuller;

// Builds the program and the records on the first call.
bool basic_culler_prepare(BasicCuller *culler, const Driver *driver, const InstanceSet *set, Error *error);
void basic_culler_destroy(BasicCuller *culler);

// Fills `commands` and `visible`.
void basic_cull(const BasicCuller *culler, const InstanceSet *set);
