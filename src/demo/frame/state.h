// What a Frame holds; private to this folder.
#pragma once

#include "baselines/baselines.h"
#include "draw/renderer.h"
#include "draw/temporal.h"
#include "frame/frame.h"
#include "frame/meter.h"
#include "frame/world.h"
#include "hud/hud.h"
#include "shadows/cascades.h"
#include "shadows/maps.h"

enum {
    KEPT_REPORTS = 16
};

// One frame's options, and what follows from them.
typedef struct Plan {
    FrameOptions options;
    GpucullView *view;
    CameraMatrices looking, culling;         // they differ only while culling is frozen
    double planes[MAX_PLANES][4];            // in scene space
    bool shows_culled;                       // the picture has every instance, coloured by its fate
    Cascades cascades;                       // none without shadows
    GpucullView *shadow_views[MAX_CASCADES]; // one for each of those
    CameraMatrices unjittered;               // `looking`, before anti-aliasing shifted it
    bool is_still;                           // nothing has changed since the frame before
    int32_t ticks;                           // since that frame
} Plan;

struct Frame {
    const Driver *driver;
    const Scene *scene;
    World world;
    GpucullView *view;
    GpucullView
        *plain_view; // for the draws that remember nothing: references, and what a frozen camera culled
    GpucullView *shadow_views[MAX_CASCADES], *plain_shadow_views[MAX_CASCADES]; // by slot
    ShadowMaps shadow_maps;
    Temporal temporal;
    Baselines baselines;
    Renderer renderer;
    Target picture, frozen; // the second takes the frozen camera's depth
    Store cell_numbers;     // of each instance, for that colouring
    uint64_t cell_numbers_version;
    Hud *hud;
    Meter *meter;

    Plan plan;          // the last frame's
    CullMode last_mode; // that drew through `view`

    FrameReport reports[KEPT_REPORTS];
    uint64_t reports_in, reports_out;
};

// Hands every finished frame to the overlay and the queue; with `wait`, at least one where any is under way.
void frame_collect_reports(Frame *frame, bool wait);

// What one gpucull_view_draw does with the library's callbacks.
typedef struct Painter {
    Frame *frame;
    const Target *target, *observer_target; // with no observer's target, its draws are skipped
    GLenum depth_test;
    int writes;
    bool timed;
    bool failed;
    Error *error;
} Painter;

// The plan's draw, from the camera that culls.
GpucullDrawDesc frame_draw_desc(const Frame *frame);

// Fills in the descriptor's callbacks, and draws.
bool frame_paint(Painter painter, GpucullView *view, GpucullDrawDesc desc);

// Fills the shadow maps for the picture that has just been shaded, and binds them.
bool frame_draw_casters(Frame *frame, Error *error);
