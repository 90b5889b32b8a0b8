// The library's draws and its visibility buffer, to pixels.
#pragma once

#include "draw/finisher.h"
#include "draw/lighting.h"
#include "draw/materials.h"
#include "draw/programs.h"
#include "draw/target.h"

// Must not move once it is created.
typedef struct Renderer {
    const Scene *scene;
    ScenePrograms programs;
    Materials materials;
    char defines[256]; // what the scene decides of a program
    Finisher finisher;
    bool has_haze; // in this frame
    GLuint shading;
    uint32_t flat_levels; // a bit for each level of detail that some mesh shades flat
    uint32_t sorts;       // a bit for each mix of masked (1) and double-sided (2) among the materials
    Variant frame;        // what this frame decides of a program
} Renderer;

typedef struct RenderDesc {
    Shading shading;
    GpucullTechniques techniques;
    GpucullPlaneMode plane_mode;
    bool full_detail, shadows;
    bool names_instances;       // of each pixel, in the target
    GLuint tints, cell_numbers; // buffers; the second only for that colouring
} RenderDesc;

// The driver, the context and the scene must outlive it.
void renderer_create(Renderer *renderer, const Driver *driver, GpucullContext *context, const Scene *scene);
void renderer_destroy(Renderer *renderer);

// Uploads and binds for a frame, and starts to build the programs that it will need.
bool renderer_begin(Renderer *renderer, const RenderDesc *desc, Error *error);

// Answers the library's callback, into whatever framebuffer is bound. `writes` is a WRITES_.
bool renderer_draw(Renderer *renderer, const GpucullDraw *draw, int writes, Error *error);

// From a visibility buffer that is bound. Without shadows, this also finishes the picture.
bool renderer_shade(Renderer *renderer, const Target *target, int writes, Error *error);

// Adds the sky and haze, and the shadows if the frame has them; their maps must then be bound.
bool renderer_finish(Renderer *renderer, const Target *target, Error *error);
