#include "frame/state.h"

#include "base/vector.h"
#include "frame/change.h"
#include "scene/reach.h"
#include "util/memory.h"

#include <stdlib.h>

// Depth is linear in a parallel projection, so any range beyond the scene is precision thrown away.
static double ortho_far_plane(const Scene *scene, const Camera *camera) {
    double depth =
        box_reach(scene->min, scene->max, camera->eye, camera_axes(camera).forward) + scene_roaming(scene);
    return fmin(camera->far_plane,
                camera->near_plane + 1.01 * fmax(depth - camera->near_plane, camera->ortho_half_height));
}

static CameraMatrices matrices_of(const Scene *scene, const FrameOptions *options, Camera camera) {
    if (camera.ortho_half_height > 0)
        camera.far_plane = ortho_far_plane(scene, &camera);
    return camera_matrices(&camera, (double)options->width / options->height, scene->origin);
}

static void plan_shadows(Frame *frame) {
    Plan *plan = &frame->plan;
    const FrameOptions *options = &plan->options;
    plan->cascades = cascades_fit(frame->scene, &options->camera, options->width, options->height);
    GpucullView **views = plan->view == frame->view ? frame->shadow_views : frame->plain_shadow_views;
    for (uint32_t i = 0; i < plan->cascades.count; i++) {
        plan->shadow_views[i] = views[plan->cascades.items[i].slot];
        view_steering(plan->shadow_views[i])->record_fates = options->hud.overview;
    }
}

// A frozen camera holds still, so that what it culls does not flicker.
static void plan_jitter(Frame *frame, Change change) {
    Plan *plan = &frame->plan;
    if (change == CHANGE_JUMP)
        temporal_forget(&frame->temporal);
    plan->is_still = change == CHANGE_NONE;
    plan->unjittered = plan->looking;
    float jitter[2];
    temporal_jitter(&frame->temporal, jitter);
    camera_shift(&plan->looking, jitter[0] / (float)plan->options.width,
                 jitter[1] / (float)plan->options.height);
    if (!plan->options.frozen)
        plan->culling = plan->looking;
}

static void make_plan(Frame *frame, const FrameOptions *options) {
    const Scene *scene = frame->scene;
    Plan *plan = &frame->plan;
    Change change = options->aa ? change_between(&plan->options, options, scene) : CHANGE_JUMP;
    *plan = (Plan){
        .ticks = (int32_t)(options->tick - plan->options.tick),
        .options = *options,
        .view =
            (options->mode == MODE_NONE || options->unculled || options->hardware_only) && !options->frozen
                ? frame->plain_view
                : frame->view,
        .looking = matrices_of(scene, options, options->camera),
        .culling = matrices_of(scene, options, options->frozen ? options->cull_camera : options->camera),
        .shows_culled = options->frozen && options->colouring == COLOUR_FATE,
    };
    for (uint32_t i = 0; i < options->planes.count; i++)
        for (int k = 0; k < 4; k++)
            plan->planes[i][k] =
                options->planes.planes[i][k] + (k == 3 ? dot3(options->planes.planes[i], scene->origin) : 0);
    if (plan->view == frame->view && options->mode != frame->last_mode) {
        gpucull_view_forget(frame->view);
        for (int i = 0; i < MAX_CASCADES; i++)
            gpucull_view_forget(frame->shadow_views[i]);
    }
    frame->last_mode = plan->view == frame->view ? options->mode : frame->last_mode;
    view_steering(plan->view)->hardware_only = options->hardware_only;
    view_steering(plan->view)->record_fates =
        options->hud.overview || options->hud.bounds || options->colouring == COLOUR_FATE;
    if (options->shadows && options->colouring == COLOUR_MATERIAL)
        plan_shadows(frame);
    if (options->aa)
        plan_jitter(frame, change);
}

static bool number_cells(Frame *frame, Error *error) {
    Inspection inspection = view_inspect(frame->plan.view);
    if (frame->cell_numbers.buffer && frame->cell_numbers_version == inspection.version)
        return true;
    if (!store_fit(&frame->cell_numbers, inspection.instance_end * sizeof(uint32_t), error))
        return false;
    uint32_t *numbers = NEW(uint32_t, inspection.instance_end);
    for (uint32_t i = 0; i < inspection.instance_end; i++)
        numbers[i] = inspection.tree->records[i].place / CELL_INSTANCES;
    store_write(&frame->cell_numbers, 0, inspection.instance_end * sizeof(uint32_t), numbers);
    frame->cell_numbers_version = inspection.version;
    free(numbers);
    return true;
}

static bool move_scene(Frame *frame, Error *error) {
    bool moves = world_pose(&frame->world, frame->plan.options.tick);
    if (moves)
        meter_mark_host(frame->meter, STAGE_POSE);
    if ((moves && !world_update(&frame->world, error)) ||
        !baselines_steer(&frame->baselines, frame->plan.options.mode, frame->driver, &frame->world,
                         frame->plan.view, error))
        return false;
    if (moves)
        meter_mark_host(frame->meter, STAGE_UPDATE);
    return true;
}

static bool begin_drawing(Frame *frame, const GpucullDrawDesc *desc, Error *error) {
    const Plan *plan = &frame->plan;
    const FrameOptions *options = &plan->options;
    if (options->colouring == COLOUR_CELL && !number_cells(frame, error))
        return false;
    RenderDesc render = {
        .shading = shading_build(frame->scene, &options->camera, &plan->looking, options->width,
                                 options->height, options->colouring),
        .techniques = desc->techniques,
        .plane_mode = desc->plane_mode,
        .full_detail = options->lod_pixels == 0,
        .shadows = plan->cascades.count > 0,
        .names_instances = options->aa && scene_moves(frame->scene),
        .tints = frame->world.tints.buffer,
        .cell_numbers = frame->cell_numbers.buffer,
    };
    if (options->frozen) // land would fill the holes that are there to be seen
        render.shading.eye[3] = 0;
    if (options->aa)
        temporal_shift_door(&frame->temporal, &render.shading);
    bool in_compute = desc->techniques.compute_raster;
    target_resize(&frame->picture, options->width, options->height, in_compute && !plan->shows_culled,
                  render.names_instances);
    if (!frame->picture.for_compute)
        target_clear(&frame->picture);
    if (options->frozen)
        target_resize(&frame->frozen, options->width, options->height, false, false);
    if (options->frozen && !in_compute)
        target_clear(&frame->frozen);
    if (!in_compute)
        meter_mark(frame->meter, STAGE_DRAW);
    return renderer_begin(&frame->renderer, &render, error);
}

// Draws all that the flying camera sees, in the colours that the frozen one's culling has just recorded.
static bool draw_culled_too(Frame *frame, GpucullDrawDesc desc, Error *error) {
    desc.camera = desc.observer;
    desc.observer = (GpucullCamera){0};
    desc.techniques = (GpucullTechniques){0};
    desc.count = false;
    *view_steering(frame->plain_view) = (Steering){0};
    bool ok = frame_paint((Painter){frame, &frame->picture, .depth_test = GL_GREATER, .error = error},
                          frame->plain_view, desc);
    meter_mark(frame->meter, STAGE_HUD);
    return ok;
}

static bool draw_scene(Frame *frame, Error *error) {
    const Plan *plan = &frame->plan;
    GpucullDrawDesc desc = frame_draw_desc(frame);
    Painter painter = {.frame = frame,
                       .target = plan->options.frozen ? &frame->frozen : &frame->picture,
                       .observer_target = plan->shows_culled ? NULL : &frame->picture,
                       .depth_test = GL_GREATER,
                       .timed = true,
                       .error = error};
    return begin_drawing(frame, &desc, error) && frame_paint(painter, plan->view, desc) &&
           (!plan->shows_culled || draw_culled_too(frame, desc, error));
}

static bool finish_picture(Frame *frame, Error *error) {
    const Plan *plan = &frame->plan;
    const Target *picture = &frame->picture;
    bool has_shadows = plan->cascades.count > 0;
    if (picture->for_compute) {
        if (!world_check(&frame->world, gpucull_view_bind_visibility(plan->view), error) ||
            !renderer_shade(&frame->renderer, picture, WRITES_COLOUR, error))
            return false;
        meter_mark(frame->meter, STAGE_SHADE);
    }
    if (has_shadows || !picture->for_compute) {
        if ((has_shadows && !frame_draw_casters(frame, error)) ||
            !renderer_finish(&frame->renderer, picture, error))
            return false;
        meter_mark(frame->meter, STAGE_SKY);
    }
    return true;
}

static bool anti_alias(Frame *frame, Error *error) {
    const Plan *plan = &frame->plan;
    view_bind_for_inspection(plan->view);
    TemporalFrame input = {&frame->picture,
                           &plan->unjittered,
                           plan->is_still,
                           frame->scene->staging.speed,
                           frame->scene->animator.count ? view_inspect(plan->view).instance_end : 0,
                           plan->ticks};
    bool ok = temporal_resolve(&frame->temporal, frame->driver, &input, error);
    meter_mark(frame->meter, STAGE_AA);
    return ok;
}

static bool draw_hud(Frame *frame, Error *error) {
    const FrameOptions *options = &frame->plan.options;
    HudInput input = {
        .options = &options->hud,
        .scene = frame->scene,
        .mode = options->mode,
        .width = options->width,
        .height = options->height,
        .framebuffer = frame->picture.colour_framebuffer,
        .colour_texture = frame->picture.colour,
        .depth_texture = frame->picture.depth,
        .camera = options->camera,
        .cull_camera = options->frozen ? options->cull_camera : options->camera,
        .frozen = options->frozen,
        .colouring = options->colouring,
        .planes = &options->planes,
        .cell_count = view_inspect(frame->plan.view).tree->cells.end,
    };
    for (; input.shadow_view_count < frame->plan.cascades.count; input.shadow_view_count++)
        input.shadow_fates[input.shadow_view_count] =
            view_inspect(frame->plan.shadow_views[input.shadow_view_count]).fates->texture;
    view_bind_for_inspection(frame->plan.view);
    bool ok = hud_draw(frame->hud, &input, error);
    meter_mark(frame->meter, STAGE_HUD);
    return ok;
}

bool frame_render(Frame *frame, const FrameOptions *options, Error *error) {
    if (options->width == 0 || options->height == 0)
        return true;
    uint32_t limit = frame->driver->max_picture_size;
    if (options->width > limit || options->height > limit)
        return FAIL(error, "a picture can be at most %ux%u on this driver; use a smaller --size", limit,
                    limit);
    if (!mode_check(options->mode, frame->driver, scene_instance_count(frame->scene), error))
        return false;
    frame_collect_reports(frame, meter_is_full(frame->meter));
    make_plan(frame, options);

    meter_begin(frame->meter, options->mode);
    if (!move_scene(frame, error) || !draw_scene(frame, error) || !finish_picture(frame, error) ||
        (options->aa && !anti_alias(frame, error)))
        return false;
    bool ok = draw_hud(frame, error);
    meter_end(frame->meter, frame->plan.view, frame->plan.shadow_views, frame->plan.cascades.count);
    return ok && driver_check(error);
}

bool frame_render_still(Frame *frame, const FrameOptions *options, const Progress *progress, Error *error) {
    temporal_forget(&frame->temporal);
    for (int i = 0; i < (options->aa ? JITTER_SAMPLES : 1); i++) {
        progress_step(progress, "Anti-aliasing", (double)i / JITTER_SAMPLES);
        if (!frame_render(frame, options, error))
            return false;
    }
    return true;
}
