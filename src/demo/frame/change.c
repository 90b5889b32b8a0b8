#include "frame/change.h"

#include "base/vector.h"

#define JUMP_DEGREES 25.0
#define JUMP_SECONDS 1.0 // of the scene's time, or of flight at its speed

static bool same_switches(const FrameOptions *a, const FrameOptions *b) {
    return a->aa == b->aa && a->shadows == b->shadows && a->mode == b->mode && a->width == b->width &&
           a->height == b->height && a->frozen == b->frozen && a->lod_pixels == b->lod_pixels &&
           a->colouring == b->colouring && a->planes.count == b->planes.count &&
           a->planes.mode == b->planes.mode &&
           (a->camera.ortho_half_height > 0) == (b->camera.ortho_half_height > 0);
}

static bool same_camera(const Camera *a, const Camera *b) {
    return distance3(a->eye, b->eye) == 0 && distance3(a->target, b->target) == 0 &&
           a->fov_degrees == b->fov_degrees && a->ortho_half_height == b->ortho_half_height &&
           a->near_plane == b->near_plane && a->far_plane == b->far_plane &&
           a->roll_degrees == b->roll_degrees;
}

static bool same_planes(const ExtraPlanes *a, const ExtraPlanes *b) {
    for (uint32_t i = 0; i < 4 * a->count; i++)
        if (a->planes[i / 4][i % 4] != b->planes[i / 4][i % 4])
            return false;
    return true;
}

Change change_between(const FrameOptions *before, const FrameOptions *now, const Scene *scene) {
    double seconds =
        scene_moves(scene) ? fabs((double)(int32_t)(now->tick - before->tick)) / TICKS_PER_SECOND : 0;
    if (!same_switches(before, now) || seconds > JUMP_SECONDS ||
        distance3(before->camera.eye, now->camera.eye) > JUMP_SECONDS * scene->staging.speed ||
        dot3(camera_axes(&before->camera).forward, camera_axes(&now->camera).forward) <
            cos(JUMP_DEGREES * RADIANS_A_DEGREE))
        return CHANGE_JUMP;
    bool is_still = seconds == 0 && same_camera(&before->camera, &now->camera) &&
                    same_planes(&before->planes, &now->planes) &&
                    (!now->frozen || same_camera(&before->cull_camera, &now->cull_camera));
    return is_still ? CHANGE_NONE : CHANGE_MOTION;
}
