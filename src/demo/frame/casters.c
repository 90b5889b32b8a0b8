// The sun's views. They are drawn after the picture, so that they need hold only what shades its pixels.
#include "frame/state.h"

static bool draw_cascade(Frame *frame, uint32_t number, bool seeded, Error *error) {
    const Plan *plan = &frame->plan;
    GpucullView *view = plan->shadow_views[number];
    ShadowMaps *maps = &frame->shadow_maps;
    const Target *map = &maps->layers[number];
    if (!baselines_steer(&frame->baselines, plan->options.mode, frame->driver, &frame->world, view, error) ||
        (seeded && !shadow_maps_take_limit(maps, frame->driver, number, error)))
        return false;
    if (!map->for_compute)
        target_clear(map);

    CameraMatrices matrices = camera_matrices(&plan->cascades.items[number].camera, 1, frame->scene->origin);
    GpucullDrawDesc desc = frame_draw_desc(frame);
    desc.camera = library_camera(&matrices);
    desc.observer = (GpucullCamera){0};
    desc.width = desc.height = map->width;
    desc.depth_limit = seeded ? maps->limit : 0;
    desc.depth_limit_level = SEED_LEVEL;
    desc.depth_only = true;
    desc.lod_view = plan->view;
    Painter painter = {frame, map, .depth_test = GL_GREATER, .writes = WRITES_NOTHING, .error = error};
    return frame_paint(painter, view, desc) &&
           (!map->for_compute ||
            (world_check(&frame->world, gpucull_view_bind_visibility(view), error) &&
             shadow_maps_keep(maps, frame->driver, frame->world.context, number, error)));
}

bool frame_draw_casters(Frame *frame, Error *error) {
    const Plan *plan = &frame->plan;
    GpucullTechniques techniques = mode_techniques(plan->options.mode);
    bool seeded = techniques.occlusion && !plan->options.unculled;
    Sun sun = cascades_describe(&plan->cascades, plan->options.camera.eye);
    if (!shadow_maps_begin(&frame->shadow_maps, frame->driver, &sun, &frame->picture,
                           techniques.compute_raster, seeded, error))
        return false;
    meter_mark(frame->meter, STAGE_RECEIVERS);
    for (uint32_t i = 0; i < plan->cascades.count; i++)
        if (!draw_cascade(frame, i, seeded, error))
            return false;
    meter_mark(frame->meter, STAGE_SHADOWS);
    shadow_maps_bind(&frame->shadow_maps);
    return true;
}
