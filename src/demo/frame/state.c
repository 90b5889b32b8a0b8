#include "frame/state.h"

#include "util/memory.h"

#include <stdlib.h>

static bool create_view(Frame *frame, const FrameDesc *desc, GpucullView **view, Error *error) {
    if (!world_check(&frame->world, gpucull_view_create(frame->world.scene, view), error))
        return false;
    *view_steering(*view) = (Steering){.max_tasks = desc->max_tasks,
                                       .max_meshlets = desc->max_meshlets,
                                       .max_triangles = desc->max_triangles,
                                       .max_tiles = desc->max_tiles,
                                       .min_triangles = desc->min_triangles,
                                       .wrong_fill_rule = desc->wrong_fill_rule};
    return true;
}

static bool create_views(Frame *frame, const FrameDesc *desc, Error *error) {
    const FrameDesc plain = {0};
    for (int i = 0; i < MAX_CASCADES; i++)
        if (!create_view(frame, desc, &frame->shadow_views[i], error) ||
            !create_view(frame, &plain, &frame->plain_shadow_views[i], error))
            return false;
    return create_view(frame, desc, &frame->view, error) &&
           create_view(frame, &plain, &frame->plain_view, error);
}

Frame *frame_create(const Driver *driver, const Scene *scene, const FrameDesc *desc, Error *error) {
    if (!mode_check(MODE_NONE, driver, scene_instance_count(scene), error))
        return NULL;
    Frame *frame = NEW(Frame, 1);
    *frame = (Frame){.driver = driver,
                     .scene = scene,
                     .cell_numbers = {.label = "cell numbers"},
                     .hud = hud_create(driver),
                     .meter = meter_create(driver)};
    if (world_create(&frame->world, driver, scene, error) && create_views(frame, desc, error)) {
        renderer_create(&frame->renderer, driver, frame->world.context, scene);
        if (driver_check(error))
            return frame;
    }
    frame_destroy(frame);
    return NULL;
}

void frame_destroy(Frame *frame) {
    if (!frame)
        return;
    meter_destroy(frame->meter);
    hud_destroy(frame->hud);
    target_destroy(&frame->picture);
    target_destroy(&frame->frozen);
    store_free(&frame->cell_numbers);
    renderer_destroy(&frame->renderer);
    baselines_destroy(&frame->baselines);
    shadow_maps_destroy(&frame->shadow_maps);
    temporal_destroy(&frame->temporal);
    for (int i = 0; i < MAX_CASCADES; i++) {
        gpucull_view_destroy(frame->shadow_views[i]);
        gpucull_view_destroy(frame->plain_shadow_views[i]);
    }
    gpucull_view_destroy(frame->view);
    gpucull_view_destroy(frame->plain_view);
    world_destroy(&frame->world);
    free(frame);
}

void frame_collect_reports(Frame *frame, bool wait) {
    for (FrameReport report; meter_take(frame->meter, wait, &report); wait = false) {
        hud_record(frame->hud, &report);
        frame->reports[frame->reports_in++ % KEPT_REPORTS] = report;
        frame->reports_out += frame->reports_in - frame->reports_out > KEPT_REPORTS;
    }
}

bool frame_take_report(Frame *frame, bool wait, FrameReport *report) {
    if (frame->reports_in == frame->reports_out)
        frame_collect_reports(frame, wait);
    if (frame->reports_in == frame->reports_out)
        return false;
    *report = frame->reports[frame->reports_out++ % KEPT_REPORTS];
    return true;
}

GLuint frame_framebuffer(const Frame *frame) {
    return frame->picture.colour_framebuffer;
}

FrameMemory frame_memory(const Frame *frame) {
    GpucullMemory memory = gpucull_view_memory(frame->view);
    for (int i = 0; i < MAX_CASCADES; i++) {
        GpucullMemory own = gpucull_view_memory(frame->shadow_views[i]);
        memory.history += own.history;
        memory.pixels += own.pixels;
    }
    const Baselines *baselines = &frame->baselines;
    return (FrameMemory){.instances = memory.instances + memory.history + frame->world.tints.bytes +
                                      baselines->visible.bytes,
                         .basic = baselines->basic.records.bytes + baselines->basic.visible.bytes,
                         .geometry = memory.geometry,
                         .scratch = memory.scratch,
                         .pixels = memory.pixels};
}
