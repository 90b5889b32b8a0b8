// All that is drawn over the picture: the overlay and the debug views.
#pragma once

#include "draw/options.h"
#include "hud/options.h"
#include "hud/report.h"
#include "scene/scene.h"
#include "shadows/layout.h"

typedef struct Hud Hud;

typedef struct HudInput {
    const HudOptions *options;
    const Scene *scene;
    CullMode mode;
    uint32_t width, height;
    GLuint framebuffer;                   // RGBA8 colour only: drawn into
    GLuint colour_texture, depth_texture; // of the picture; depth is reversed
    Camera camera, cull_camera;
    bool frozen;
    Colouring colouring;
    const ExtraPlanes *planes;
    uint32_t cell_count;
    GLuint shadow_fates[MAX_CASCADES]; // what each shadow view recorded for the overview
    uint32_t shadow_view_count;
} HudInput;

// Makes no GL object until something is first drawn. The driver must outlive the Hud.
Hud *hud_create(const Driver *driver);
void hud_destroy(Hud *hud);

// For each finished frame, however late.
void hud_record(Hud *hud, const FrameReport *report);

// Free when everything is off. Expects depth test, face culling and blending off, and leaves them off;
// changes the program, the vertex array, the viewport, and the framebuffer and indirect bindings. The culling
// view must be bound for debugging.
bool hud_draw(Hud *hud, const HudInput *input, Error *error);
