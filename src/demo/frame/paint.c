// The demo's side of gpucull_view_draw: the descriptor, and the two callbacks.
#include "frame/state.h"

static void draw(void *user, const GpucullDraw *draw) {
    Painter *painter = user;
    const Target *target = draw->for_observer ? painter->observer_target : painter->target;
    if (!target || painter->failed)
        return;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target->framebuffer);
    painter->failed = !renderer_draw(&painter->frame->renderer, draw, painter->writes, painter->error);
}

static void end_stage(void *user, GpucullStage stage) {
    static const Stage stages[] = {
        [GPUCULL_STAGE_UPDATE] = STAGE_UPDATE,       [GPUCULL_STAGE_INSTANCES] = STAGE_INSTANCES,
        [GPUCULL_STAGE_PYRAMID] = STAGE_PYRAMID,     [GPUCULL_STAGE_MESHLETS] = STAGE_MESHLETS,
        [GPUCULL_STAGE_TRIANGLES] = STAGE_TRIANGLES, [GPUCULL_STAGE_RASTER] = STAGE_RASTER,
        [GPUCULL_STAGE_DRAW] = STAGE_DRAW,           [GPUCULL_STAGE_OBSERVER] = STAGE_HUD,
    };
    Painter *painter = user;
    Frame *frame = painter->frame;
    CullMode mode = frame->plan.options.mode;
    bool on_host = stage == GPUCULL_STAGE_INSTANCES && (mode == MODE_NONE || mode == MODE_CPU);
    if (painter->timed)
        (on_host ? meter_mark_host : meter_mark)(frame->meter, stages[stage]);
    if (stage == GPUCULL_STAGE_UPDATE && painter->timed)
        glBindImageTextures(IMAGE_SHOWN_FATES, 1, &view_inspect(frame->plan.view).fates->texture);
}

GpucullDrawDesc frame_draw_desc(const Frame *frame) {
    static const GpucullPlaneMode plane_modes[PLANE_MODE_COUNT] = {GPUCULL_PLANES_CULL, GPUCULL_PLANES_CLIP,
                                                                   GPUCULL_PLANES_DISCARD};
    const Plan *plan = &frame->plan;
    const FrameOptions *options = &plan->options;
    return (GpucullDrawDesc){
        .camera = library_camera(&plan->culling),
        .observer = options->frozen ? library_camera(&plan->looking) : (GpucullCamera){0},
        .width = options->width,
        .height = options->height,
        .depth_reversed = true,
        .depth_zero_to_one = true,
        .techniques = mode_techniques(options->mode),
        .unculled = options->unculled,
        .lod_pixels = options->lod_pixels,
        .tick = options->tick,
        .planes = plan->planes,
        .plane_count = options->planes.count,
        .plane_mode = options->planes.count ? plane_modes[options->planes.mode] : GPUCULL_PLANES_NONE,
        .count = true,
    };
}

bool frame_paint(Painter painter, GpucullView *view, GpucullDrawDesc desc) {
    desc.depth_texture = painter.target->depth;
    desc.draw = draw;
    desc.on_stage = end_stage;
    desc.user = &painter;
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(painter.depth_test);
    GpucullStatus status = gpucull_view_draw(view, &desc);
    glDisable(GL_DEPTH_TEST);
    return world_check(&painter.frame->world, status, painter.error) && !painter.failed;
}
