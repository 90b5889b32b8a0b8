#include "support/wander.h"

#include <stdlib.h>

// The placements that an animator moves, as they stand at time 0.
typedef struct Swayers {
    uint32_t count;
    double reach;
    Placement placements[];
} Swayers;

// Each sways at its own pace. Some also come and go, and some are pressed flat and on into their mirror
// image.
static void sway(const void *state, double seconds, const Pose *pose) {
    const Swayers *swayers = state;
    for (uint32_t i = 0; i < swayers->count; i++) {
        const Placement *placement = &swayers->placements[i];
        double angle = seconds * (1 + i % 7);
        pose->present[i] = i % 3 || cos(3 * angle) > 0;
        for (uint32_t row = 0; row < 3; row++) {
            for (int column = 0; column < 3; column++)
                pose->matrices[i][row][column] =
                    (float)(placement->basis[column][row] * (i % 4 || column ? 1 : cos(angle)));
            pose->matrices[i][row][3] = (float)(placement->position[row] - pose->origin[row] +
                                                (row == i % 5 ? swayers->reach * sin(angle) : 0));
        }
    }
}

static void animate(Model *model, double reach) {
    Swayers *swayers = memory_zeroed(1, sizeof *swayers + model->placement_count * sizeof(Placement));
    swayers->reach = reach;
    model->animator = (Animator){.state = swayers, .pose = sway, .free_state = free};
    for (uint32_t i = 0; i < model->placement_count; i += 2)
        if (!model->placements[i].motion) {
            swayers->placements[swayers->count++] = model->placements[i];
            APPEND(model->animator.placements, model->animator.count, i);
        }
}

static Wander wander_from(uint64_t seed) {
    Wander wander = {
        .random = {seed}, .options = rig_options(MODE_MESHLETS), .max_size = 200, .restlessness = 0.15};
    wander.options.mode = rig_mode_from((CullMode)(MODE_MESHLETS + seed % (MODE_COUNT - MODE_MESHLETS)));
    wander.options.tick = UINT32_MAX - 200; // soon wraps
    return wander;
}

Wander wander_begin(uint64_t seed, uint32_t placement_count) {
    Wander wander = wander_from(seed);
    Model model = random_model(&wander.random, placement_count, &wander.world);
    if (seed % 2 == 1)
        animate(&model, wander.world.size);
    rig_load(&model);
    if (seed % 3 == 0) {
        rig.desc.max_tasks = random_below(&wander.random, 40);
        rig.desc.max_meshlets = random_below(&wander.random, 60);
        rig.desc.max_triangles = random_below(&wander.random, 600);
        rig.desc.max_tiles = random_below(&wander.random, 30);
    }
    wander.options.camera = random_camera(&wander.random, &wander.world);
    return wander;
}

Wander wander_begin_in_swarm(uint64_t seed, uint32_t instance_count) {
    Wander wander = wander_from(seed);
    rig_load_source(&(SceneSource){.name = "swarm", .instances = instance_count, .seed = seed});
    wander.options.camera = rig.scene.staging.camera;
    const Camera *camera = &wander.options.camera;
    wander.world =
        (RandomWorld){{camera->eye[0], camera->eye[1], camera->eye[2]}, 2 * rig.scene.staging.speed};
    return wander;
}

static ExtraPlanes random_planes(Random *random, const RandomWorld *world) {
    ExtraPlanes planes = {.mode = (PlaneMode)random_below(random, PLANE_MODE_COUNT)};
    planes.count = random_chance(random, 0.6) ? 0 : 1 + random_below(random, MAX_PLANES);
    for (uint32_t i = 0; i < planes.count; i++) {
        vec3s normal = random_direction(random);
        planes.planes[i][3] = world->size * random_between(random, 0, 1);
        for (int axis = 0; axis < 3; axis++) {
            planes.planes[i][axis] = normal.raw[axis];
            planes.planes[i][3] -= normal.raw[axis] * world->centre[axis];
        }
    }
    return planes;
}

static void resize(Wander *wander) {
    static const uint32_t awkward[][2] = {{1, 1}, {333, 77}, {2, 131}, {128, 128}};
    const uint32_t *size = RANDOM_PICK(&wander->random, awkward);
    bool is_awkward = random_chance(&wander->random, 0.25);
    wander->options.width = is_awkward ? size[0] : 1 + random_below(&wander->random, wander->max_size);
    wander->options.height = is_awkward ? size[1] : 1 + random_below(&wander->random, wander->max_size);
}

void wander_step(Wander *wander) {
    static const float lod_pixels[] = {0, 0, 1, 4};
    Random *random = &wander->random;
    FrameOptions *options = &wander->options;
    options->camera = camera_orbited(&options->camera, random_between(random, 0, 2));
    options->tick += random_below(random, 40);
    if (random_chance(random, wander->restlessness))
        options->camera = random_camera(random, &wander->world);
    if (random_chance(random, wander->restlessness))
        resize(wander);
    if (random_chance(random, wander->restlessness))
        options->lod_pixels = RANDOM_PICK(random, lod_pixels);
    if (random_chance(random, wander->restlessness))
        options->planes = random_planes(random, &wander->world);
    // The modes with a history have the most to get wrong.
    CullMode first = random_chance(random, 0.6) ? MODE_OCCLUSION : MODE_NONE;
    if (random_chance(random, 2 * wander->restlessness))
        options->mode = rig_mode_from((CullMode)(first + random_below(random, MODE_COUNT - first)));
}
