#include "app/bench/pictures.h"

#include "app/output.h"
#include "app/schedule.h"
#include "base/vector.h"
#include "util/memory.h"

#include <math.h>
#include <stdlib.h>

enum {
    OPENING_SIZE = 960,
    VIEW_SIZE = 480,
    MAP_SIZE = 640,
    SECTION_FOV = 70,
};

// Shrinks the frame until its longer side is at most `size`.
static bool take(Picture *picture, Frame *frame, FrameOptions options, double size, Error *error) {
    double shrink = fmin(size / fmax(options.width, options.height), 1);
    picture->width = options.width = (uint32_t)ceil(options.width * shrink);
    picture->height = options.height = (uint32_t)ceil(options.height * shrink);
    if (!frame_render_still(frame, &options, NULL, error))
        return false;
    free(picture->png);
    picture->png = output_encode_png(frame, options.width, options.height, &picture->size);
    return picture->png || FAIL(error, "no memory is left for the report's pictures; leave out --html");
}

// How many frames the camera takes to come round; 0 where it stands still.
static double lap_frames(const Settings *settings, const Scene *scene) {
    if (fabs(settings->orbit) > 0)
        return fmin(360 / fabs(settings->orbit), 1e6);
    return schedule_lap_seconds(settings, scene) * FRAMES_PER_SECOND;
}

// Frames the path, and as much of the scene about it as leaves the path large enough to follow.
static Camera camera_above(const Camera *cameras, const Scene *scene) {
    const Aabb *subject = &scene->subject;
    double low[3] = {INFINITY, 0, INFINITY}, high[3] = {-INFINITY, 0, -INFINITY};
    for (const Camera *camera = cameras; camera < cameras + MAP_POINTS; camera++)
        for (int i = 0; i < 3; i += 2) {
            low[i] = fmin(low[i], camera->eye[i]);
            high[i] = fmax(high[i], camera->eye[i]);
        }
    double span = fmax(high[0] - low[0], high[2] - low[2]), margin = span > 0 ? 0.6 * span : INFINITY;
    Camera above = {.ortho_half_height = 1e-3 * scene->staging.speed, .fov_degrees = SECTION_FOV};
    for (int i = 0; i < 3; i += 2) {
        low[i] = fmin(low[i], fmax(subject->min[i], low[i] - margin));
        high[i] = fmax(high[i], fmin(subject->max[i], high[i] + margin));
        above.eye[i] = above.target[i] = (low[i] + high[i]) / 2;
        above.ortho_half_height = fmax(above.ortho_half_height, 0.54 * (high[i] - low[i]));
    }
    above.near_plane = 0.01 * above.ortho_half_height;
    above.target[1] = subject->max[1];
    above.eye[1] = subject->max[1] + 2 * above.near_plane;
    above.far_plane = above.eye[1] - scene->min[1] + above.near_plane;
    return above;
}

// The same square at that height, where the near plane now lies. It is in perspective, because walls that are
// cut off and seen edge on would vanish.
static Camera section_at(Camera above, double height) {
    double bottom = above.eye[1] - above.far_plane;
    above.near_plane = above.ortho_half_height / tan(0.5 * SECTION_FOV * RADIANS_A_DEGREE);
    above.ortho_half_height = 0;
    above.target[1] = height;
    above.eye[1] = height + above.near_plane;
    above.far_plane = above.eye[1] - fmin(bottom, height) + above.near_plane;
    return above;
}

// After the map is drawn: the usual height of the eye where most of the path is under a roof, and else NAN.
static double indoor_height(const Frame *frame, const Camera *above, const Camera *cameras,
                            const MapPoint *path) {
    float *depths = NEW(float, (size_t)MAP_SIZE *MAP_SIZE);
    frame_read_depth(frame, depths);
    double heights[MAP_POINTS];
    uint32_t covered = 0;
    for (int i = 0; i < MAP_POINTS; i++) {
        int x = (int)fmin(fmax(path[i].x, 0), MAP_SIZE - 1), y = (int)fmin(fmax(path[i].y, 0), MAP_SIZE - 1);
        double depth = depths[(MAP_SIZE - 1 - y) * MAP_SIZE + x];
        double top = above->eye[1] - above->far_plane + depth * (above->far_plane - above->near_plane);
        if (depth > 0 && top > cameras[i].eye[1])
            heights[covered++] = cameras[i].eye[1];
    }
    free(depths);
    return covered > MAP_POINTS / 2 ? percentile(heights, covered, 0.5) : NAN;
}

static MapPoint on_map(const Camera *above, const Camera *camera) {
    CameraAxes axes = camera_axes(above), own = camera_axes(camera);
    double scale = 0.5 * MAP_SIZE / above->ortho_half_height;
    return (MapPoint){0.5 * MAP_SIZE + scale * (dot3(camera->eye, axes.right) - dot3(above->eye, axes.right)),
                      0.5 * MAP_SIZE - scale * (dot3(camera->eye, axes.up) - dot3(above->eye, axes.up)),
                      atan2(-dot3(own.forward, axes.up), dot3(own.forward, axes.right)) / RADIANS_A_DEGREE};
}

bool pictures_take(Pictures *pictures, const Session *session, const Settings *settings, CullMode mode,
                   Error *error) {
    pictures_free(pictures);
    const Scene *scene = session->scene;
    double lap = lap_frames(settings, scene);
    Camera cameras[MAP_POINTS];
    for (int i = 0; i < MAP_POINTS; i++)
        cameras[i] = schedule_options(settings, scene, mode, (uint32_t)(lap * i / MAP_POINTS)).camera;
    Camera above = camera_above(cameras, scene);
    for (int i = 0; i < MAP_POINTS; i++)
        pictures->path[i] = on_map(&above, &cameras[i]);

    pictures->view_count = lap > 0 ? PATH_VIEWS : 0;
    for (uint32_t i = 0; i < pictures->view_count; i++) {
        uint32_t frame = (uint32_t)(lap * (i + 1) / (PATH_VIEWS + 1));
        FrameOptions options = schedule_options(settings, scene, mode, frame);
        PathView *view = &pictures->views[i];
        view->place = on_map(&above, &options.camera);
        view->seconds = (double)frame / FRAMES_PER_SECOND;
        if (!take(&view->picture, session->frame, options, VIEW_SIZE, error))
            return false;
    }
    FrameOptions opening = schedule_options(settings, scene, mode, 0);
    FrameOptions map = {.mode = mode,
                        .width = MAP_SIZE,
                        .height = MAP_SIZE,
                        .camera = above,
                        .lod_pixels = opening.lod_pixels,
                        .tick = opening.tick,
                        .planes = opening.planes};
    if (!take(&pictures->opening, session->frame, opening, OPENING_SIZE, error) ||
        !take(&pictures->map, session->frame, map, MAP_SIZE, error))
        return false;
    double height = indoor_height(session->frame, &above, cameras, pictures->path);
    pictures->map_is_section = !isnan(height);
    if (!pictures->map_is_section)
        return true;
    map.camera = section_at(above, height);
    return take(&pictures->map, session->frame, map, MAP_SIZE, error);
}

void pictures_free(Pictures *pictures) {
    free(pictures->opening.png);
    free(pictures->map.png);
    for (int i = 0; i < PATH_VIEWS; i++)
        free(pictures->views[i].picture.png);
    *pictures = (Pictures){0};
}
