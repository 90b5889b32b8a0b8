// One frame from start to end: the scene moves, the library culls, the picture is shaded, and the overlay
// goes on top.
#pragma once

#include "draw/gl_setup.h"
#include "draw/options.h"
#include "hud/options.h"
#include "hud/report.h"
#include "scene/scene.h"

typedef struct Frame Frame;

// Zero means the default.
typedef struct FrameDesc {
    uint32_t max_tasks, max_meshlets, max_triangles, max_tiles; // shrink the library's scratch lists
    uint32_t min_triangles;                                     // of a mesh that the meshlet modes take
    uint32_t wrong_fill_rule; // FILLS_ bits for the compute rasterizer to get wrong, so that a test can see
                              // `verify` fail
} FrameDesc;

typedef struct FrameOptions {
    CullMode mode;
    bool unculled;          // with every test off; like MODE_NONE, it leaves the other modes' history alone
    bool hardware_only;     // compute draws no triangle; this too leaves the history alone
    uint32_t width, height; // 0 either way skips the frame
    Camera camera;
    bool frozen; // cull from `cull_camera`, and look from `camera`
    Camera cull_camera;
    float lod_pixels; // 0 is full detail
    uint32_t tick;    // scene time, TICKS_PER_SECOND a second; may wrap
    ExtraPlanes planes;
    Colouring colouring;
    bool shadows; // the debug colours have none
    bool aa;      // blends the frame with those before it
    HudOptions hud;
} FrameOptions;

// Uploads the scene. The driver and the scene must outlive the frame. NULL on failure.
Frame *frame_create(const Driver *driver, const Scene *scene, const FrameDesc *desc, Error *error);
void frame_destroy(Frame *frame);

// Queues a frame and returns. Allocates only on the first use of a size, mode or view. Fails where the mode
// or the size cannot run here, or on a GL error; after the first two the Frame is still good.
bool frame_render(Frame *frame, const FrameOptions *options, Error *error);

// With anti-aliasing, queues the frame once for each sample of a pixel, and blends only those. Without, it is
// frame_render.
bool frame_render_still(Frame *frame, const FrameOptions *options, const Progress *progress, Error *error);

// Takes the oldest finished frame's report. False where there is none; with `wait`, only where none is
// queued. Reports that nobody takes are dropped after a few frames.
bool frame_take_report(Frame *frame, bool wait, FrameReport *report);

// The last frame's picture, as attachment 0 of a framebuffer to blit from.
GLuint frame_framebuffer(const Frame *frame);

// These wait for the last frame and fill width x height values, the bottom row first.
void frame_read_colour(const Frame *frame, uint32_t *pixels);
void frame_read_depth(const Frame *frame, float *depths); // reversed: 0 is empty, 1 the near plane

// After a frame with the overview on: the FATE_ of each placement (see layout.h).
void frame_read_fates(const Frame *frame, uint8_t *fates);

// After a frame in MODE_NONE, draws it again and counts the surfaces that lie at exactly each pixel's depth.
// This and the next spoil the picture's colours.
bool frame_read_ties(Frame *frame, uint8_t *surfaces, Error *error);

// After a frame with a visibility buffer: how much the depth of each pixel's triangle changes
// to the next pixel. It is negative where the buffer names a triangle that is not there.
bool frame_read_slopes(Frame *frame, float *slopes, Error *error);

typedef struct FrameMemory {
    uint64_t instances; // all that grows with the instance count, but for `basic`
    uint64_t basic;     // the records and the list of MODE_BASIC
    uint64_t geometry, scratch;
    uint64_t pixels; // the pyramids and the visibility buffers, of the shadow views too
} FrameMemory;

// In bytes of GPU buffers, as allocated so far.
FrameMemory frame_memory(const Frame *frame);
