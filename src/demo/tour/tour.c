#include "tour/tour.h"

#include "base/vector.h"
#include "scene/subject.h"
#include "scenes/maths.h"
#include "tour/route.h"

#include <stdlib.h>
#include <string.h>

enum {
    KEYS_A_SECOND = 8, // a stride apart, which makes 4 m/s
    FLIGHT_KEYS = 4 * KEYS_A_SECOND,
    OPENING_KEYS = 2 * KEYS_A_SECOND, // before a jump
    MAX_WALK_KEYS = 50 * KEYS_A_SECOND,
    MIN_WALK_KEYS = 12,
    GLANCE_KEYS = 7 * KEYS_A_SECOND, // to look left, right and ahead again
    MIN_SIGHTS = 12,
    MANY_PARTS = 32,
};
_Static_assert(MAX_WALK_KEYS + 2 * FLIGHT_KEYS <= PATH_MAX_KEYS, "the path holds a whole tour");

// In metres.
#define MIN_LEVEL_WIDTH 8.0
#define MARGIN 2.0 // about the subject
#define FLYING_SPEED 7.0
#define FURTHEST_NEAR_PLANE 0.02

// A level's grid and the walk through it.
typedef struct Tour {
    Subject subject;
    double metre; // in the model's units
    Voxels voxels;
    double points[MAX_WALK_KEYS][3]; // in voxels
    uint32_t point_count;
} Tour;

static void to_voxels(const Voxels *voxels, const double point[3], double result[3]) {
    for (int axis = 0; axis < 3; axis++)
        result[axis] = (point[axis] - voxels->corner[axis]) / voxels->size;
}

// A level has floor under a fair share of its ground plan, which a model with a ledge or two has not.
static void find_walk(Tour *tour) {
    const Voxels *voxels = &tour->voxels;
    Floors floors = floors_find(voxels);
    double heart[3];
    to_voxels(voxels, tour->subject.heart, heart);
    bool is_level =
        floors.sight_count >= MIN_SIGHTS && floors.spot_count >= 0.15 * voxels->width * voxels->depth;
    tour->point_count = is_level ? route_find(voxels, &floors, heart, tour->points, MAX_WALK_KEYS) : 0;
    floors_free(&floors);
}

// Many things side by side make a level, even at the scale of a toy or with no ground.
static bool is_spread_out(const Subject *subject, const Model *model) {
    return model->placement_count >= MANY_PARTS &&
           aabb_width(&subject->box) > 4 * fmax(aabb_side(&subject->box, 1), subject->median_size);
}

// Searches from the height `bottom` upward. Leaves the voxels only where it succeeds.
static bool search(Tour *tour, const Model *model, double bottom) {
    const Aabb *box = &tour->subject.box;
    Aabb wanted = *box;
    wanted.min[1] = bottom;
    for (int axis = 0; axis < 3; axis++) {
        // With the odd eighth, round coordinates fall inside a voxel, where no rounding can move them out.
        wanted.min[axis] -= (MARGIN + 0.125) * tour->metre;
        wanted.max[axis] += MARGIN * tour->metre;
    }
    tour->voxels = voxels_build(model, &wanted, tour->subject.heart, tour->metre);
    find_walk(tour);
    if (tour->point_count < MAX_WALK_KEYS / 4 && bottom == box->min[1] &&
        is_spread_out(&tour->subject, model)) {
        Tour grounded = *tour;
        voxels_add_floor(&tour->voxels, (int)(MARGIN * VOXELS_A_METRE));
        find_walk(&grounded);
        if (grounded.point_count > tour->point_count) {
            tour->point_count = grounded.point_count;
            memcpy(tour->points, grounded.points, sizeof tour->points);
        }
    }
    if (tour->point_count >= MIN_WALK_KEYS)
        return true;
    free(tour->voxels.columns);
    return false;
}

// glTF's unit is the metre, but a file whose parts are hundreds wide may be in centimetres or millimetres,
// and kits often make a house two units tall.
static bool find_level(Tour *tour, const Model *model) {
    static const double metres[] = {1000, 100, 1, 0.2};
    const Subject *subject = &tour->subject;
    double width = aabb_width(&subject->box);
    if (model->placement_count < MANY_PARTS && width < 3 * aabb_side(&subject->box, 1))
        return false;
    for (size_t i = 0; i < COUNT_OF(metres); i++) {
        double metre = tour->metre = metres[i], reach = metre * VOXEL_LAYERS / VOXELS_A_METRE / 2;
        if (width < MIN_LEVEL_WIDTH * metre ||
            (metre > 1 && (subject->median_size < 0.1 * metre || subject->large_size < 2 * metre)) ||
            (metre < 1 && !is_spread_out(subject, model)))
            continue;
        // Streets are at the bottom of a city, but a town may be high on its hill.
        if (search(tour, model, subject->box.min[1]) || (subject->heart[1] - reach > subject->box.min[1] &&
                                                         search(tour, model, subject->heart[1] - reach)))
            return true;
    }
    return false;
}

// Of 32 headings, in turns, the one that best joins a long view with the way that the walk goes, `glance`
// aside.
static double wished_heading(const Tour *tour, uint32_t point, double glance) {
    uint32_t ahead = point + 6 < tour->point_count ? point + 6 : tour->point_count - 1;
    const double *from = tour->points[point < ahead ? point : ahead - 1], *to = tour->points[ahead];
    double x = to[0] - from[0], z = to[2] - from[2], length = sqrt(x * x + z * z) + 1e-9, best = 0,
           heading = 0;
    for (int i = 0; i < 32; i++) {
        vec2s direction = unit_circle(i / 32.0), unturned = unit_circle(i / 32.0 - glance);
        double agreement = 1 + (unturned.x * x + unturned.y * z) / length;
        int sight =
            voxels_sight(&tour->voxels, tour->points[point], direction.x, direction.y, 6 * VOXELS_A_METRE);
        double score = agreement * agreement * agreement * sight;
        if (score > best) {
            best = score;
            heading = i / 32.0;
        }
    }
    return heading;
}

// From point `first` on.
static void make_walk_keys(const Tour *tour, uint32_t first, double heading, PathKey *keys) {
    const double most_turn = 0.25 / KEYS_A_SECOND, widest_glance = 0.13, downward = 0.06;
    const Voxels *voxels = &tour->voxels;
    double turning = 0;
    for (uint32_t i = first; i < tour->point_count; i++) {
        double wish =
            wished_heading(tour, i, widest_glance * unit_circle((double)i / GLANCE_KEYS).y) - heading;
        turning = 0.5 * turning + 0.5 * fmax(-most_turn, fmin(0.3 * (wish - round(wish)), most_turn));
        vec2s direction = unit_circle(heading += turning);
        const double forward[3] = {direction.x, -downward, direction.y};
        for (int axis = 0; axis < 3; axis++) {
            keys[i].eye[axis] = voxels->corner[axis] + voxels->size * tour->points[i][axis];
            keys[i].target[axis] = keys[i].eye[axis] + 8 * tour->metre * forward[axis];
        }
    }
}

static double eased(double time) {
    return time * time * (3 - 2 * time);
}

// A parabola that starts and ends at rest. With a `steepness` of 1 it comes straight down.
static void flight_eye(const PathKey *opening, const PathKey *walk, double steepness, double time,
                       double eye[3]) {
    double t = eased(time);
    for (int axis = 0; axis < 3; axis++) {
        double from = opening->eye[axis], to = walk->eye[axis];
        double bend = to + (from - to) * (axis == 1 ? steepness : (1 - steepness) / 2);
        eye[axis] = (1 - t) * (1 - t) * from + 2 * t * (1 - t) * bend + t * t * to;
    }
}

// In turns.
static double heading_of(const PathKey *key) {
    return atan2(key->target[2] - key->eye[2], key->target[0] - key->eye[0]) / (360 * RADIANS_A_DEGREE);
}

// The view turns evenly about the vertical, so that it never sweeps through straight down.
static PathKey flight_key(const PathKey *opening, const PathKey *walk, double steepness, double time) {
    const PathKey *ends[2] = {opening, walk};
    double headings[2], reaches[2], slopes[2], t = eased(time);
    for (int i = 0; i < 2; i++) {
        double x = ends[i]->target[0] - ends[i]->eye[0], z = ends[i]->target[2] - ends[i]->eye[2];
        headings[i] = heading_of(ends[i]);
        reaches[i] = sqrt(x * x + z * z);
        slopes[i] = (ends[i]->target[1] - ends[i]->eye[1]) / reaches[i];
    }
    vec2s direction = unit_circle(headings[0] + t * t * remainder(headings[1] - headings[0], 1));
    const double forward[3] = {direction.x, slopes[0] + t * t * (slopes[1] - slopes[0]), direction.y};
    PathKey key;
    flight_eye(opening, walk, steepness, time, key.eye);
    for (int axis = 0; axis < 3; axis++)
        key.target[axis] = key.eye[axis] + forward[axis] * (reaches[0] + t * (reaches[1] - reaches[0]));
    return key;
}

// What is outside the grid is unknown, and so safe only outside the subject.
static bool flight_is_clear(const Tour *tour, const PathKey *opening, const PathKey *walk, double steepness) {
    const Voxels *voxels = &tour->voxels;
    const Aabb grid = {.max = {voxels->width, VOXEL_LAYERS, voxels->depth}};
    enum {
        SAMPLES = 4096
    };
    for (int i = SAMPLES - 1; i >= 0; i--) {
        double eye[3], at[3];
        flight_eye(opening, walk, steepness, (double)i / SAMPLES, eye);
        to_voxels(voxels, eye, at);
        if (aabb_holds(&grid, at) ? !voxels_leave_room(voxels, at) : aabb_holds(&tour->subject.box, eye))
            return false;
    }
    return true;
}

// Returns the gentlest steepness that is clear, or 0 for none. It may move `*end` of the walk a little
// inward.
static double find_flight(const Tour *tour, const PathKey *opening, const PathKey **end, ptrdiff_t inward) {
    for (ptrdiff_t trimmed = 0; trimmed <= tour->point_count / 8; trimmed += 2)
        for (int quarters = 1; quarters <= 4; quarters++)
            if (flight_is_clear(tour, opening, *end + inward * trimmed, quarters / 4.0)) {
                *end += inward * trimmed;
                return quarters / 4.0;
            }
    return 0;
}

// The camera flies in and out where there is a way, and else jumps, as it must to enter a closed building.
static void make_path(const Tour *tour, CameraPath *path) {
    PathKey opening = path->keys[0], walk[MAX_WALK_KEYS];
    make_walk_keys(tour, 0, wished_heading(tour, 0, 0), walk);
    const PathKey *first = walk, *last = &walk[tour->point_count - 1];
    double in = find_flight(tour, &opening, &first, 1), out = find_flight(tour, &opening, &last, -1);
    if (in > 0) // it lands facing as it flew
        make_walk_keys(tour, (uint32_t)(first - walk), round(32 * heading_of(&opening)) / 32, walk);

    uint32_t count = 1;
    for (; count < (in > 0 ? FLIGHT_KEYS : OPENING_KEYS); count++)
        path->keys[count] = in > 0 ? flight_key(&opening, first, in, (double)count / FLIGHT_KEYS) : opening;
    path->jumps[count - 1] = in == 0;
    for (const PathKey *key = first; key <= last; key++)
        path->keys[count++] = *key;
    path->jumps[count - 1] = out == 0;
    for (int i = FLIGHT_KEYS - 1; i > 0 && out > 0; i--)
        path->keys[count++] = flight_key(&opening, last, out, (double)i / FLIGHT_KEYS);
    path->key_count = count;
    path->seconds = (double)count / KEYS_A_SECOND;
}

// A level seen whole is a thin strip in the picture, and its corners matter little.
static void close_in(PathKey *opening, const Aabb *level) {
    PathKey closer = *opening;
    for (int axis = 0; axis < 3; axis++)
        closer.eye[axis] += 0.3 * (opening->target[axis] - opening->eye[axis]);
    if (closer.eye[1] > level->max[1] + aabb_side(level, 1) / 2)
        *opening = closer;
}

bool tour_stage(const Model *model, Staging *staging) {
    Tour tour = {.subject = subject_find(model)};
    if (!find_level(&tour, model))
        return false;
    *staging = staging_fit(tour.subject.box.min, tour.subject.box.max, INFINITY);
    close_in(&staging->path.keys[0], &tour.subject.box);
    make_path(&tour, &staging->path);
    path_place(&staging->path, 0, &staging->camera);
    staging->speed = fmax(fmin(staging->speed, FLYING_SPEED * tour.metre), staging->speed / 10);
    staging->camera.near_plane = fmin(staging->camera.near_plane, FURTHEST_NEAR_PLANE * tour.metre);
    free(tour.voxels.columns);
    return true;
}
