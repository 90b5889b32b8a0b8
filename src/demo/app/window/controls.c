#include "app/window/controls.h"

#include "app/schedule.h"
#include "app/window/buttons.h"
#include "app/window/flight.h"
#include "app/window/loading.h"
#include "app/window/saving.h"
#include "scenes/generators.h"

#include <math.h>
#include <string.h>

static const double RADIANS_A_PIXEL = 0.0025;
static const double FAST = 5;
static const double SPEED_A_WHEEL_STEP = 1.25;
static const double TAP_SECONDS = 0.05; // how long a key counts that went down and up within one frame
static const double FINEST_LOD = 0.125, COARSEST_LOD = 64;
static const double PLANE_REACH_SECONDS = 1;
static const double PLANE_RADIANS_A_SECOND = 0.6;

static double plane_reach(const Viewer *viewer) {
    return PLANE_REACH_SECONDS * viewer->speed;
}

// A mode that cannot run says why when the viewer tries to draw with it.
static void set_mode(Viewer *viewer, CullMode mode) {
    if (mode < MODE_COUNT)
        viewer->view.modes.items[0] = mode;
}

static void toggle_freeze(Viewer *viewer) {
    Settings *view = &viewer->view;
    Camera camera = viewer_camera(viewer);
    if (!isnan(view->cull_eye[0]))
        camera.eye[0] = camera.target[0] = NAN;
    memcpy(view->cull_eye, camera.eye, sizeof camera.eye);
    memcpy(view->cull_target, camera.target, sizeof camera.target);
}

static void toggle_lod(Viewer *viewer) {
    if (viewer->view.lod > 0)
        viewer->lod = viewer->view.lod;
    viewer->view.lod = viewer->view.lod > 0 ? 0 : viewer->lod;
    loading_wish_for_levels(viewer);
}

static void scale_lod(Viewer *viewer, double factor) {
    double pixels = viewer->view.lod > 0 ? factor * viewer->view.lod : viewer->lod;
    viewer->view.lod = fmin(fmax(pixels, FINEST_LOD), COARSEST_LOD);
    loading_wish_for_levels(viewer);
}

static void next_camera(Viewer *viewer) {
    Settings *view = &viewer->view;
    const Scene *scene = viewer->session.scene;
    if (scene->cameras.count == 0) {
        viewer_notify(viewer, "This scene has no cameras of its own");
        return;
    }
    const SceneCamera *next = schedule_next_camera(view, scene);
    if (next) {
        snprintf(viewer->camera_number.text, sizeof viewer->camera_number.text, "%s", next->number);
        viewer_notify(viewer, "Camera %s %s", next->number, *next->name ? next->name : next->node_name);
    } else {
        viewer_notify(viewer, "Back on the path");
    }
    view->camera = next ? viewer->camera_number.text : NULL;
    view->eye[0] = view->target[0] = view->orbit = NAN;
    // A file's camera keeps time with the file's animation.
    viewer->path_seconds = viewer->scene_seconds - view->time;
}

static void toggle_tour(Viewer *viewer) {
    Settings *view = &viewer->view;
    if (viewer_follows_path(viewer)) {
        Camera camera = viewer_camera(viewer);
        viewer_hold_camera(viewer, &camera);
    } else {
        view->eye[0] = view->target[0] = view->orbit = NAN;
    }
}

// Steps a list of at most one item: from empty to `first`, on to `last`, and back to empty.
static void cycle(List *list, uint32_t first, uint32_t last) {
    uint32_t next = list->count ? list->items[0] + 1 : first;
    *list = next <= last ? (List){{next}, 1} : (List){0};
}

static void cycle_planes(Viewer *viewer) {
    ExtraPlanes *extra = &viewer->view.planes;
    List *mode = &viewer->view.plane_modes;
    mode->count = extra->count > 0;
    cycle(mode, PLANE_CULL, PLANE_MODE_COUNT - 1);
    Camera camera = viewer_camera(viewer);
    if (extra->count == 0 && viewer->planes_given == 0)
        flight_place_plane(&camera, plane_reach(viewer), extra->planes[0]);
    extra->count = mode->count * (viewer->planes_given ? viewer->planes_given : 1);
}

static void press(Viewer *viewer, const Setting *setting, uint32_t which) {
    Settings *view = &viewer->view;
    switch (setting->action) {
    case ACTION_TOGGLE:
        *(bool *)((char *)view + setting->offset) ^= true;
        break;
    case ACTION_MODE:
        set_mode(viewer, which);
        break;
    case ACTION_SWAP_MODE:
        set_mode(viewer, view->modes.items[0] == MODE_CPU ? viewer->gpu_mode : MODE_CPU);
        break;
    case ACTION_FREEZE:
        toggle_freeze(viewer);
        break;
    case ACTION_LOD:
        toggle_lod(viewer);
        break;
    case ACTION_LOD_ERROR:
        scale_lod(viewer, which ? 2 : 0.5);
        break;
    case ACTION_SCENE:
        loading_wish_for_scene(viewer, BUILT_IN_SCENES[which].name);
        break;
    case ACTION_INSTANCES:
        loading_wish_for_instances(viewer, which);
        break;
    case ACTION_CAMERA:
        next_camera(viewer);
        break;
    case ACTION_RECORD:
        saving_toggle_recording(viewer);
        break;
    case ACTION_PLANE:
        cycle_planes(viewer);
        break;
    case ACTION_COLOUR:
        cycle(&view->colouring, COLOUR_MATERIAL + 1, COLOUR_COUNT - 1);
        break;
    case ACTION_PYRAMID:
        cycle(&view->pyramid, 0, (uint32_t)setting->high);
        break;
    case ACTION_TOUR:
        toggle_tour(viewer);
        break;
    case ACTION_PRINT:
        viewer->wants_command = true;
        break;
    case ACTION_SCREENSHOT:
        viewer->wants_screenshot = true;
        break;
    case ACTION_VSYNC:
        viewer->vsync ^= true;
        break;
    case ACTION_FULL_SCREEN:
        viewer->full_screen ^= true;
        break;
    case ACTION_HELP:
        viewer->help ^= true;
        break;
    case ACTION_ESCAPE:
        viewer->quit = !viewer->mouse_look && !viewer->help;
        viewer->mouse_look = viewer->help = false;
        break;
    default:
        viewer->held[setting->action][which] = (HeldKey){.down = true, .pressed = true};
    }
}

// Where `name` comes among the row's keys, or -1.
static int key_index(const Setting *setting, const char *name) {
    const char *key = setting->keys;
    for (int index = 0; key && *key; index++) {
        size_t length = strcspn(key, " ");
        if (length == strlen(name) && strncmp(key, name, length) == 0)
            return index;
        key += length + (key[length] == ' ');
    }
    return -1;
}

void controls_key(Viewer *viewer, const char *name, bool down) {
    for (const Setting *setting = setting_table; setting < setting_table + setting_count; setting++) {
        int which = key_index(setting, name);
        if (which >= 0 && down)
            press(viewer, setting, (uint32_t)which);
        else if (which >= 0 && setting->action >= ACTION_FLY)
            viewer->held[setting->action][which].down = false;
    }
}

void controls_point(Viewer *viewer, double x, double y) {
    viewer->status.pointer[0] = viewer->mouse_look ? -1 : (int)floor(x);
    viewer->status.pointer[1] = viewer->mouse_look ? -1 : (int)floor(y);
}

void controls_click(Viewer *viewer) {
    const Button *button = buttons_pointed_at(&viewer->status);
    if (viewer->help) {
        viewer->help = false; // it may cover the buttons
    } else if (button) {
        controls_key(viewer, button->key, true);
    } else if (!viewer->mouse_look) {
        viewer->mouse_look = true;
        viewer_notify(viewer, "Esc frees the mouse");
    }
}

void controls_mouse(Viewer *viewer, double x, double y) {
    if (!viewer->mouse_look || (x == 0 && y == 0))
        return;
    Camera camera = viewer_camera(viewer);
    flight_look(&camera, x * RADIANS_A_PIXEL, -y * RADIANS_A_PIXEL);
    viewer_hold_camera(viewer, &camera);
}

void controls_wheel(Viewer *viewer, double steps) {
    double usual = viewer->session.scene->staging.speed;
    viewer->speed = fmin(fmax(viewer->speed * pow(SPEED_A_WHEEL_STEP, steps), usual / 1000), usual * 1000);
    viewer_notify(viewer, "Speed %.3g a second", viewer->speed);
}

// How long a key was down in a frame of `seconds`.
static double take_key(HeldKey *key, double seconds) {
    double time = key->down ? seconds : key->pressed ? fmin(seconds, TAP_SECONDS) : 0;
    key->pressed = false;
    return time;
}

// Of two keys that oppose each other.
static double take_axis(HeldKey keys[2], double seconds) {
    return take_key(&keys[0], seconds) - take_key(&keys[1], seconds);
}

void controls_advance(Viewer *viewer, double seconds) {
    Settings *view = &viewer->view;
    double boost = take_key(viewer->held[ACTION_FAST], seconds) > 0 ? FAST : 1, speed = boost * viewer->speed;
    double ahead = take_axis(viewer->held[ACTION_FLY], seconds);
    double left = take_axis(viewer->held[ACTION_FLY] + 2, seconds);
    double rise = take_axis(viewer->held[ACTION_RISE], seconds);
    double push = take_axis(viewer->held[ACTION_MOVE_PLANE], seconds);
    double turn = take_axis(viewer->held[ACTION_MOVE_PLANE] + 2, seconds);

    Camera camera = viewer_camera(viewer);
    if (ahead != 0 || left != 0 || rise != 0) {
        flight_move(&camera, speed * ahead, -speed * left, speed * rise);
        viewer_hold_camera(viewer, &camera);
    }
    if (view->planes.count > 0 && (push != 0 || turn != 0))
        flight_move_plane(&camera, plane_reach(viewer), -boost * PLANE_RADIANS_A_SECOND * turn,
                          speed * push / 2, view->planes.planes[0]);
    viewer->seconds += seconds;
    viewer->scene_seconds += view->paused ? 0 : seconds;
    viewer->path_seconds += isnan(view->eye[0]) ? seconds : 0;
    viewer->frame++;
}
