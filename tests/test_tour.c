// The walk through a level, held against the exact boxes that the level is made of.
#include "base/vector.h"
#include "scene/aabb.h"
#include "support/models.h"
#include "support/rooms.h"
#include "support/unit.h"
#include "tour/tour.h"

#include <omp.h>
#include <stdlib.h>
#include <string.h>

enum {
    FRAMES_A_SECOND = 60
};

typedef struct Survey {
    uint32_t frames, frames_at_eye_height, jumps, rooms, storeys;
    double least_gap, fastest_turn; // in metres, and in radians a frame
} Survey;

static const Aabb unit_box = {{-1, -1, -1}, {1, 1, 1}};

static void scale_model(Model *model, float scale) {
    for (Placement *at = model->placements; at < model->placements + model->placement_count; at++)
        for (int i = 0; i < 3; i++) {
            at->position[i] *= scale;
            at->basis[i][i] *= scale;
        }
}

// Of a model in metres, whose path is in `metre`s.
static Survey survey_of(const Model *model, const Staging *staging, double metre) {
    Survey survey = {.frames = (uint32_t)(staging->path.seconds * FRAMES_A_SECOND), .least_gap = INFINITY};
    bool rooms[4][16][16] = {0};
    Camera before = staging->camera, now = before;
    for (uint32_t frame = 0; frame <= survey.frames; frame++, before = now) {
        path_place(&staging->path, (double)frame / FRAMES_A_SECOND, &now);
        Aabb eye;
        for (int i = 0; i < 3; i++)
            eye.min[i] = eye.max[i] = now.eye[i] / metre;
        for (uint32_t i = 0; i < model->placement_count; i++) {
            Aabb box = aabb_placed(&unit_box, &model->placements[i]);
            survey.least_gap = fmin(survey.least_gap, aabb_gap(&eye, &box));
        }
        CameraAxes axes = camera_axes(&now), axes_before = camera_axes(&before);
        if (distance3(now.eye, before.eye) > 10 * metre)
            survey.jumps++;
        else
            survey.fastest_turn = fmax(survey.fastest_turn, distance3(axes.forward, axes_before.forward));
        double storey = floor(eye.min[1] / STOREY_METRES), height = eye.min[1] - storey * STOREY_METRES;
        double x = eye.min[0] / ROOM_METRES, z = eye.min[2] / ROOM_METRES;
        if (height > 1.3 && height < 1.9 && storey < 4 && x >= 0 && x < 16 && z >= 0 && z < 16) {
            survey.frames_at_eye_height++;
            survey.rooms += !rooms[(int)storey][(int)x][(int)z];
            survey.storeys |= 1u << (int)storey;
            rooms[(int)storey][(int)x][(int)z] = true;
        }
    }
    assert_true(survey.least_gap > 0.1 && staging->camera.near_plane < 0.05 * metre);
    assert_true(survey.fastest_turn < 0.06);
    return survey;
}

TEST(a_closed_building_is_walked_room_by_room_in_any_unit) {
    for (int metre = 1; metre <= 100; metre *= 100) {
        Model model = rooms_model(6, 1);
        scale_model(&model, (float)metre);
        Staging staging;
        assert_true(tour_stage(&model, &staging));
        scale_model(&model, 1 / (float)metre);
        Survey survey = survey_of(&model, &staging, metre);
        assert_true(staging.camera.eye[2] > 6.0 * ROOM_METRES * metre);
        assert_int_equal(survey.jumps, 2);
        assert_true(survey.rooms >= 15 && survey.frames_at_eye_height > 0.9 * survey.frames);
        assert_true(staging.speed > 2 * metre && staging.speed < 8 * metre);
        model_free(&model);
    }
}

TEST(stairs_lead_to_another_storey) {
    Model model = rooms_model(3, 2);
    Staging staging;
    assert_true(tour_stage(&model, &staging));
    assert_int_equal(survey_of(&model, &staging, 1).storeys, 3);
    model_free(&model);
}

static Model blocks(bool has_ground) {
    Model model = {0};
    model_add_mesh(&model, solid_box(1));
    for (int row = 0; row < 6; row++)
        for (int column = 0; column < 6; column++)
            model_place(&model, 0, V(8 + 16 * (float)column, 6, 8 + 16 * (float)row),
                        V(column % 2 ? 5 : -5, 6, 5));
    if (has_ground)
        model_place(&model, 0, V(0, -1, 0), V(1000, 1, 1000));
    return model;
}

TEST(streets_are_flown_into_and_solid_blocks_are_not_entered) {
    for (int has_ground = 0; has_ground < 2; has_ground++) {
        Model model = blocks(has_ground);
        Staging staging;
        assert_true(tour_stage(&model, &staging));
        Survey survey = survey_of(&model, &staging, 1);
        assert_int_equal(survey.jumps, 0);
        assert_true(survey.rooms >= 20 && survey.frames_at_eye_height > 0.8 * survey.frames);
        model_free(&model);
    }
}

// Each house is a shell on a slab of its own, so there is room to stand inside. There is no ground.
TEST(a_toy_town_is_walked_outside_its_hollow_houses) {
    Model model = blocks(false);
    for (uint32_t i = 0, count = model.placement_count; i < count; i++) {
        vec3s foot = V((float)model.placements[i].position[0], 0.1f, (float)model.placements[i].position[2]);
        model_place(&model, 0, foot, V(5.5f, 0.1f, 5.5f));
        model_place(&model, 0, V(foot.x, 11, foot.z), V(5.5f, 0.3f, 5.5f)); // eaves, which make a ceiling
    }
    scale_model(&model, 0.1f);
    Staging staging;
    assert_true(tour_stage(&model, &staging));
    scale_model(&model, 10);
    assert_true(survey_of(&model, &staging, 0.1).frames > 30 * FRAMES_A_SECOND);
    model_free(&model);
}

TEST(a_single_model_has_no_walk) {
    static const float sizes[] = {0.01f, 1, 10, 100, 5000};
    for (size_t i = 0; i < 2 * COUNT_OF(sizes); i++) {
        float size = sizes[i / 2];
        Model model = {0};
        model_place(&model, model_add_mesh(&model, solid_sphere(16, 8)), V(0, size / 4, 0),
                    V(size, size / 4, size));
        if (i % 2)
            model_place(&model, model_add_mesh(&model, solid_box(1)), V(0, 0, 0), V(3 * size, 0, 3 * size));
        Staging staging;
        assert_false(tour_stage(&model, &staging));
        model_free(&model);
    }
}

TEST(clutter_at_any_angle_is_never_entered) {
    for (uint64_t seed = 0; seed < 4; seed++) {
        Random random = {seed};
        Model model = {0};
        model_place(&model, model_add_mesh(&model, solid_box(1)), V(20, -1, 20), V(20, 1, 20));
        for (int i = 0; i < 150; i++) {
            vec3s at = random_in_cube(&random, 0, 40), size = random_in_cube(&random, 0.01f, 1.5f);
            Placement *placement = model_place(&model, 0, V(at.x, at.y / 12, at.z), size);
            basis_upright(placement->basis, random_between(&random, 0, 1), size);
        }
        Staging staging;
        assert_true(tour_stage(&model, &staging));
        Camera camera;
        for (int frame = 0; frame < staging.path.seconds * FRAMES_A_SECOND; frame++) {
            path_place(&staging.path, (double)frame / FRAMES_A_SECOND, &camera);
            for (const Placement *at = model.placements; at < model.placements + model.placement_count;
                 at++) {
                double gap = -INFINITY, offset[3];
                for (int i = 0; i < 3; i++)
                    offset[i] = camera.eye[i] - at->position[i];
                for (int i = 0; i < 3; i++) {
                    double axis[3] = {at->basis[i][0], at->basis[i][1], at->basis[i][2]},
                           half = length3(axis);
                    gap = fmax(gap, fabs(dot3(offset, axis)) / half - half);
                }
                assert_true(gap > 0.05);
            }
        }
        model_free(&model);
    }
}

// The opening view uses libm, but the walk only operations that IEEE 754 rounds exactly.
TEST(the_walk_is_the_same_on_every_machine) {
    Model model = rooms_model(4, 1);
    int threads = omp_get_max_threads();
    for (int count = 1; count <= 5; count += 4) {
        omp_set_num_threads(count);
        Staging staging;
        assert_true(tour_stage(&model, &staging));
        Random hash = {0};
        for (uint32_t i = 0; i < staging.path.key_count; i++) {
            uint64_t words[6];
            memcpy(words, &staging.path.keys[i], sizeof words);
            for (int k = 0; k < 6 && staging.path.keys[i].eye[1] < STOREY_METRES; k++)
                hash.state = random_bits(&hash) ^ words[k];
        }
        assert_int_equal(hash.state, 0xb737e33b5442e3e6);
    }
    omp_set_num_threads(threads);
    model_free(&model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_closed_building_is_walked_room_by_room_in_any_unit),
        cmocka_unit_test(stairs_lead_to_another_storey),
        cmocka_unit_test(streets_are_flown_into_and_solid_blocks_are_not_entered),
        cmocka_unit_test(a_toy_town_is_walked_outside_its_hollow_houses),
        cmocka_unit_test(a_single_model_has_no_walk),
        cmocka_unit_test(clutter_at_any_angle_is_never_entered),
        cmocka_unit_test(the_walk_is_the_same_on_every_machine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
