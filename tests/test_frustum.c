// The plane-sphere test, wherever an engine or a tutorial has gone wrong with it.
#include "support/rig.h"

#include <stdlib.h>

static Placement *place_sphere(Model *model, vec3s position, vec3s scale) {
    return model_place(model, model_add_mesh(model, solid_sphere(16, 8)), position, scale);
}

static void assert_visible_in_every_mode(Model *model, FrameOptions options) {
    rig_load(model);
    EACH_MODE_FROM (MODE_CPU, mode) {
        options.mode = mode;
        assert_true(covered_pixels(rig_draw_exact(&options, 3)) > 0);
        assert_int_equal(rig.report.instances.out, 1);
    }
}

static FrameOptions ortho_of_half_width_10(void) {
    FrameOptions options = rig_options(MODE_NONE);
    options.width = options.height = 256;
    options.camera.ortho_half_height = 10;
    return options;
}

TEST(shear_stretches_further_than_the_longest_column) {
    Model model = {0};
    Placement *sphere = place_sphere(&model, V(13.5f, 0, -5), V(1, 1, 1));
    glm_vec3_copy((vec3){4 * GLM_SQRT1_2f, GLM_SQRT1_2f, 0}, sphere->basis[0]);
    glm_vec3_copy((vec3){-4 * GLM_SQRT1_2f, GLM_SQRT1_2f, 0}, sphere->basis[1]);
    assert_visible_in_every_mode(&model, ortho_of_half_width_10());
}

TEST(negative_scale_gives_a_positive_radius) {
    Model model = {0};
    place_sphere(&model, V(12, 0, -10), V(-13, -13, -13));
    assert_visible_in_every_mode(&model, rig_options(MODE_NONE));
}

TEST(planes_in_object_space_allow_for_the_scale) {
    Model model = {0};
    place_sphere(&model, V(13, 0, -5), V(4, 1, 1));
    assert_visible_in_every_mode(&model, ortho_of_half_width_10());
}

TEST(a_sheet_with_zero_thickness_scale_is_drawn) {
    Model model = {0};
    model_place(&model, model_add_mesh(&model, mesh_sheet(12)), V(0, 0, -5), V(2, 2, 0));
    assert_visible_in_every_mode(&model, rig_options(MODE_NONE));
}

TEST(a_distant_or_infinite_far_plane_is_where_it_should_be) {
    static const double fars[] = {INFINITY, 1e7, 1.0001e6, 0.9999e6};
    Model model = {0};
    place_sphere(&model, V(0, 0, -1e6f), V(1, 1, 1));
    rig_load(&model);
    EACH_MODE_FROM (MODE_CPU, mode)
        for (size_t i = 0; i < COUNT_OF(fars); i++) {
            FrameOptions options = rig_options(mode);
            options.width = options.height = 65; // the sphere holds the middle pixel's centre
            options.camera.fov_degrees = 0.01;
            options.camera.far_plane = fars[i];
            assert_int_equal(rig_count_exact(&options, 2)->instances.out, fars[i] > 1e6);
            assert_int_equal(covered_pixels(&rig.picture) > 0, fars[i] > 1e6);
        }
}

TEST(a_sphere_that_touches_a_plane_is_kept) {
    Model model = {0};
    place_sphere(&model, V(11, 0, -5), V(1, 1, 1));
    place_sphere(&model, V(11.01f, 3, -5), V(1, 1, 1));
    rig_load(&model);
    FrameOptions options = ortho_of_half_width_10();
    for (options.mode = MODE_CPU; options.mode <= MODE_GPU; options.mode++)
        assert_int_equal(rig_count(&options, 1)->instances.out, 1);
}

// How far a point is inside each plane, from the camera's axes and not from any matrix.
static void plane_distances(const FrameOptions *options, const double point[3], double distances[6]) {
    const Camera *camera = &options->camera;
    CameraAxes axes = camera_axes(camera);
    double across[2] = {0}, depth = 0;
    for (int i = 0; i < 3; i++) {
        across[0] += (point[i] - camera->eye[i]) * axes.right[i];
        across[1] += (point[i] - camera->eye[i]) * axes.up[i];
        depth += (point[i] - camera->eye[i]) * axes.forward[i];
    }
    for (int side = 0; side < 4; side++) {
        double widening = side < 2 ? (double)options->width / options->height : 1;
        double slope = camera->ortho_half_height > 0 ? 0 : widening * tan(camera->fov_degrees * M_PI / 360);
        double half = widening * camera->ortho_half_height + slope * depth;
        distances[side] = (half + (side % 2 ? 1 : -1) * across[side / 2]) / hypot(1, slope);
    }
    distances[4] = depth - camera->near_plane;
    distances[5] = camera->far_plane - depth;
}

typedef enum Due {
    DUE_EITHER,
    DUE_KEPT,
    DUE_DROPPED
} Due;

// Kept, unless one plane has every vertex outside it; dropped, where they are outside by more than the
// object's reach.
static Due due_of(const Model *model, const Placement *placement, const FrameOptions *options, double slack) {
    const Mesh *mesh = &model->meshes[placement->mesh];
    double inside[6] = {-INFINITY, -INFINITY, -INFINITY, -INFINITY, -INFINITY, -INFINITY};
    double point[3], distances[6], reach = 0, stretch = 0, least = INFINITY;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        placed_point(model, placement, mesh->vertices[i].position, options->tick, point);
        plane_distances(options, point, distances);
        for (int side = 0; side < 6; side++)
            inside[side] = fmax(inside[side], distances[side]);
        reach = fmax(reach, glm_vec3_norm(mesh->vertices[i].position));
    }
    for (int i = 0; i < 3; i++)
        stretch =
            hypot(stretch,
                  glms_vec3_norm(V(placement->basis[i][0], placement->basis[i][1], placement->basis[i][2])));
    for (int side = 0; side < 6; side++)
        least = fmin(least, inside[side]);
    return least > slack ? DUE_KEPT : least < -3 * reach * stretch - slack ? DUE_DROPPED : DUE_EITHER;
}

TEST(random_sets_match_a_reference_in_double) {
    uint32_t checked[3] = {0};
    for (uint64_t seed = 1; seed <= 3 * setting_or("GPUCULL_TEST_ROUNDS", 1); seed++) {
        RandomWorld world;
        Model model = random_model(&(Random){seed}, 500, &world);
        rig_load(&model);
        Random random = {seed};
        model = random_model(&random, 500, &world);
        // Positions are stored as floats about the middle of the scene.
        double slack = 1e-6 * (rig.scene.max[0] - rig.scene.min[0] + 10 * world.size);
        for (uint32_t shot = 0; shot < 4; shot++) {
            FrameOptions options = {.width = 48, .height = 16 + 20 * shot, .colouring = COLOUR_FATE};
            options.camera = random_camera(&random, &world);
            options.tick = (uint32_t)random_bits(&random);
            Due due[500];
            for (uint32_t i = 0; i < COUNT_OF(due); i++)
                checked[due[i] = due_of(&model, &model.placements[i], &options, slack)]++;
            for (options.mode = MODE_CPU; options.mode <= MODE_GPU; options.mode++) {
                uint64_t left = rig_count(&options, 1)->instances.out;
                uint8_t *fates = rig_fates();
                for (uint32_t i = 0; i < COUNT_OF(due); left -= fates[i++] == FATE_EARLY)
                    if (due[i] == (fates[i] == FATE_EARLY ? DUE_DROPPED : DUE_KEPT))
                        fail_msg("seed %d, shot %u: %s gave placement %u fate %d", (int)seed, shot,
                                 mode_name(options.mode), i, fates[i]);
                assert_int_equal(left, 0);
                free(fates);
            }
        }
        model_free(&model);
    }
    assert_true(checked[DUE_KEPT] > 500 && checked[DUE_DROPPED] > 500);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shear_stretches_further_than_the_longest_column),
        cmocka_unit_test(negative_scale_gives_a_positive_radius),
        cmocka_unit_test(planes_in_object_space_allow_for_the_scale),
        cmocka_unit_test(a_sheet_with_zero_thickness_scale_is_drawn),
        cmocka_unit_test(a_distant_or_infinite_far_plane_is_where_it_should_be),
        cmocka_unit_test(a_sphere_that_touches_a_plane_is_kept),
        cmocka_unit_test(random_sets_match_a_reference_in_double),
    };
    return cmocka_run_group_tests(tests, rig_open, rig_close);
}
