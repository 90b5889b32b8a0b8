// The variants of the scene's programs, each built when a frame first needs it.
#pragma once

#include "gl/driver.h"
#include "gpucull.h"
#include "scene/scene.h"

// Compared as bytes, so it has no padding.
typedef struct Variant {
    uint8_t kind, plane_mode; // a GpucullDrawKind and a GpucullPlaneMode
    bool to_visibility;
    uint8_t writes; // a WRITES_
    bool deferred;  // the pass over the visibility buffer, which needs only the last four below
    bool masked, double_sided, flat_shading, debug_colours, shadows, names_instances;
} Variant;

typedef struct BuiltProgram {
    Variant variant;
    GLuint program;
    bool finished;
} BuiltProgram;

typedef struct ScenePrograms {
    const Driver *driver;
    GpucullContext *context;
    const char *scene_defines;
    BuiltProgram *built;
    uint32_t count;
} ScenePrograms;

// Lets the driver compile it while other work goes on.
bool scene_programs_start(ScenePrograms *programs, Variant variant, Error *error);

// Makes it the current program.
bool scene_programs_use(ScenePrograms *programs, Variant variant, Error *error);

void scene_programs_destroy(ScenePrograms *programs);
