// Seeded runs of everything that an engine can do to a scene, seen through every kind of camera and
// technique. `test_api_random FIRST END` runs other seeds.
#include "gl_state.h"
#include "painter.h"
#include "support/unit.h"

#include <stdlib.h>

enum {
    VIEWS = 2,
    FRAMES = 8
};

static uint64_t first_seed, end_seed = 8;

static bool one_in(Level *level, uint32_t count) {
    return random_below(&level->random, count) == 0;
}

static void change_kind(Level *level, uint32_t place, bool allows_own) {
    if (level->kinds[place].handle.generation) {
        level_remove_kind(level, place);
        return;
    }
    Kind kind = {.solid = (int)(place % SOLID_COUNT), .list = 100 * random_below(&level->random, 3)};
    kind.own = allows_own && one_in(level, 2);
    kind.double_sided = one_in(level, 4);
    kind.masked = one_in(level, 4);
    level_add_kind(level, place, kind);
}

static void change(Level *level, bool allows_own) {
    static GpucullStatus (*const changes[])(Level *, uint32_t) = {level_add, level_remove, level_move,
                                                                  level_move_from_buffer};
    uint32_t choice = random_below(&level->random, COUNT_OF(changes) + 1);
    uint32_t count = random_below(&level->random, one_in(level, 2) ? 1000 : 20);
    if (choice >= 2 && one_in(level, 3))
        count = level->count;
    gl_state_scramble(&level->random);
    if (choice < COUNT_OF(changes))
        changes[choice](level, count);
    else
        change_kind(level, count % 6, allows_own);
    gl_state_assert_kept();
}

static Shot random_shot(Level *level, bool has_own) {
    Random *random = &level->random;
    Shot shot = {.lens = lens_random(random, level->origin)};
    shot.techniques.occlusion = !one_in(level, 4);
    shot.techniques.meshlets = one_in(level, 2);
    shot.techniques.cluster_lod = one_in(level, 4);
    shot.techniques.compute_raster = !has_own && !one_in(level, 3);
    shot.techniques.mesh_shaders = one_in(level, 3) && !shot.techniques.compute_raster &&
                                   gpucull_context_limits(level->context).mesh_shaders;
    shot.lod_pixels = one_in(level, 4) ? 2 : 0;
    shot.plane_count = one_in(level, 3) ? 1 + random_below(random, GPUCULL_MAX_PLANES) : 0;
    shot.plane_mode = (GpucullPlaneMode)random_below(random, GPUCULL_PLANE_MODE_COUNT);
    for (uint32_t i = 0; i < shot.plane_count; i++) {
        shot.planes[i][3] = random_between(random, 0, 40);
        for (int axis = 0; axis < 3; axis++) {
            shot.planes[i][axis] = random_between(random, -2, 2);
            shot.planes[i][3] -= shot.planes[i][axis] * level->origin[axis];
        }
    }
    return shot;
}

// Adds the instances that there were, and those that were drawn, to `total`.
static void run(GpucullContext *context, uint64_t seed, GpucullFunnel *total) {
    Level *level = level_create(context, seed);
    bool allows_own = seed % 2;
    for (int axis = 0; axis < 3 && seed % 3 == 2; axis++)
        level->origin[axis] = axis == 1 ? 3000 : -100000;
    for (uint32_t place = 0; place < 4; place++)
        change_kind(level, place, allows_own);
    level_add(level, seed % 4 ? 1200 : 2600);

    GpucullView *views[VIEWS];
    Shot shots[VIEWS];
    for (int i = 0; i < VIEWS; i++)
        gpucull_view_create(level->scene, &views[i]);
    for (int turn = 0; turn < FRAMES; turn++) {
        Shot *shot = &shots[turn % VIEWS];
        if (turn < VIEWS || one_in(level, 4))
            *shot = random_shot(level, allows_own);
        lens_drift(&shot->lens, &level->random);
        while (!one_in(level, 5))
            change(level, allows_own);
        total->in += level->count;
        total->out += paint_and_check(views[turn % VIEWS], level, shot).instances.out;
    }
    gpucull_scene_check_moves(level->scene);
    for (int i = 0; i < VIEWS; i++)
        gpucull_view_destroy(views[i]);
    level_destroy(level);
}

TEST(no_change_and_no_camera_loses_a_pixel) {
    // The second has so little scratch that its lists overflow.
    GpucullContext *contexts[2];
    for (size_t i = 0; i < 2; i++)
        gpucull_context_create(&(GpucullContextDesc){.load = assets.load,
                                                     .on_error = engine_give_up,
                                                     .scratch_bytes = 20000 * i},
                               &contexts[i]);
    GpucullFunnel total = {0};
    for (uint64_t seed = first_seed; seed < end_seed; seed++) {
        print_message("seed %u\n", (unsigned)seed);
        run(contexts[seed % 5 == 4], seed, &total);
    }
    // Neither a blank picture nor an unculled one would prove much.
    assert_in_range(total.out, total.in / 50, total.in / 2);
    for (int i = 0; i < 2; i++)
        gpucull_context_destroy(contexts[i]);
}

int main(int argc, char **argv) {
    if (argc == 3) {
        first_seed = strtoull(argv[1], NULL, 10);
        end_seed = strtoull(argv[2], NULL, 10);
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_change_and_no_camera_loses_a_pixel)};
    return cmocka_run_group_tests(tests, assets_load, assets_unload);
}
