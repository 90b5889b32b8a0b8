// Draw lists and indirect commands: that each survivor is drawn once, with its own mesh, whatever the count.
#include "support/rig.h"

static const vec3s PIXEL = {{0.4f, 0.4f, 0.4f}};

// The centre of pixel i, in a picture 64 wide and 64 high.
static vec3s on_pixel(uint32_t i, float z) {
    uint32_t row = i / 64;
    return V((float)(i % 64) - 31.5f, (float)row - 31.5f, z);
}

TEST(counts_about_the_size_of_a_group_are_exact_on_every_frame) {
    static const uint32_t counts[] = {0, 1, 63, 64, 65, 255, 256, 257, 1025};
    Model model = {0};
    model_add_mesh(&model, solid_box(1));
    for (uint32_t i = 0; i < 1100; i++)
        model_place(&model, 0, on_pixel(i, -2 - (float)i), PIXEL);
    rig_load(&model);
    EACH_MODE_FROM (MODE_CPU, mode)
        for (size_t i = 0; i < COUNT_OF(counts); i++)
            for (int frame = 0; frame < 3; frame++) {
                FrameOptions options = rig_pixel_options(mode, 64, 64);
                options.camera.far_plane = 1.25 + counts[i];
                assert_int_equal(rig_count(&options, 1)->instances.out, counts[i]);
                assert_int_equal(covered_pixels(&rig.picture), counts[i]);
            }
}

TEST(a_full_cell_keeps_nothing_of_the_frame_before) {
    Model model = {0};
    model_add_mesh(&model, mesh_sheet(1));
    for (uint32_t i = 0; i < 64 * 64; i++)
        model_place(&model, 0, on_pixel(i, -5), PIXEL);
    rig_load(&model);
    EACH_MODE_FROM (MODE_CPU, mode)
        for (uint32_t side = 64; side >= 22; side -= 14) {
            FrameOptions options = rig_pixel_options(mode, side, side);
            assert_int_equal(covered_pixels(rig_draw(&options, 1)), side * side);
            assert_in_range(rig.report.instances.out, side * side, (side + 2) * (side + 2));
        }
}

TEST(each_command_draws_its_own_mesh_and_its_own_instances) {
    static const uint32_t colours[] = {RED, GREEN, BLUE};
    Model model = {0};
    for (uint32_t mesh = 0; mesh < 3; mesh++) {
        Mesh square = mesh_sheet(1 + 4 * mesh);
        for (uint32_t i = 0; i < square.vertex_count; i++)
            glm_vec3_scale(square.vertices[i].position, (float)mesh + 1, square.vertices[i].position);
        model_add_mesh(&model, square);
        for (uint32_t i = 0; i < 2 + mesh; i++)
            model_place(&model, mesh, V(8 * (float)i, 8 * (float)mesh, -5), V(1, 1, 1))->colour =
                colours[mesh];
    }
    rig_load(&model);
    EACH_MODE_FROM (MODE_NONE, mode) {
        FrameOptions options = rig_pixel_options(mode, 64, 64);
        rig_draw(&options, 2);
        for (uint32_t mesh = 0; mesh < 3; mesh++)
            assert_int_equal(pixels_coloured(&rig.picture, colours[mesh]),
                             (2 + mesh) * 4 * (mesh + 1) * (mesh + 1));
    }
}

TEST(every_other_instance_survives_whatever_the_width_of_a_subgroup) {
    Model model = {0};
    model_add_mesh(&model, solid_box(3));
    for (uint32_t i = 0; i < 64; i++)
        model_place(&model, 0, on_pixel(i, i % 2 ? -5 : 5), PIXEL);
    rig_load(&model);
    EACH_MODE_FROM (MODE_CPU, mode) {
        FrameOptions options = rig_pixel_options(mode, 64, 64);
        assert_int_equal(rig_count_exact(&options, 2)->instances.out, 32);
        assert_int_equal(covered_pixels(&rig.picture), 32);
    }
}

// 65,535 groups of 64 end at 4,194,240 instances. A software driver's blocks hold fewer, so there it is the
// largest that they do hold.
TEST(a_scene_at_the_limits_of_a_dispatch_or_a_block_loses_nothing) {
    uint32_t limit = mode_max_instances(MODE_BASIC, &rig.driver), count = limit < 4300000 ? limit : 4300000;
    Error error;
    assert_true(mode_check(MODE_BASIC, &rig.driver, limit, &error));
    assert_false(mode_check(MODE_BASIC, &rig.driver, limit + 1, &error));
    Model model = {0};
    model_add_mesh(&model, mesh_sheet(1));
    model_add_mesh(&model, mesh_sheet(1));
    for (uint32_t i = 0; i < count; i++) {
        bool in_view = i < 100 || i >= count - 200;
        model_place(&model, i >= count - 200,
                    on_pixel(i < 100 ? i : 100 + (count - i) % 4000, in_view ? -5 : 500), PIXEL);
    }
    rig_load(&model);
    EACH_MODE_FROM (MODE_CPU, mode) {
        FrameOptions options = rig_pixel_options(mode, 64, 64);
        assert_int_equal(rig_count(&options, 2)->instances.out, 300);
        assert_int_equal(covered_pixels(&rig.picture), 300);
    }
}

TEST(thousands_of_distinct_meshes_are_each_drawn) {
    Model model = {0};
    for (uint32_t i = 0; i < 3000; i++) {
        model_add_mesh(&model, i % 50 ? mesh_sheet(1 + i % 2) : solid_box(3));
        model.meshes[i].material.double_sided = i % 5 == 0;
        model_place(&model, i, on_pixel(i, i % 3 ? -5 : 5), V(i % 7 ? 0.4f : -0.4f, 0.4f, 0.4f));
    }
    rig_load(&model);
    EACH_MODE_FROM (MODE_CPU, mode) {
        FrameOptions options = rig_pixel_options(mode, 64, 64);
        assert_int_equal(rig_count_exact(&options, 2)->instances.out, 2000);
        assert_int_equal(covered_pixels(&rig.picture), 2000);
    }
}

static PFNGLMULTIDRAWELEMENTSINDIRECTCOUNTPROC real_count_draw;
static uint32_t bounds_given;

static void GLAD_API_PTR add_up_bounds(GLenum mode, GLenum type, const void *at, GLintptr count_at,
                                       GLsizei most, GLsizei stride) {
    bounds_given += (uint32_t)most;
    real_count_draw(mode, type, at, count_at, most, stride);
}

// A group puts off only so many long runs of tasks; its threads write the others alone.
TEST(a_cell_of_many_fine_meshes_loses_no_task) {
    Model model = {0};
    model_add_mesh(&model, mesh_sheet(176));
    for (uint32_t i = 0; i < 72; i++) {
        uint32_t row = i / 8;
        model_place(&model, 0, V(6 * (float)(i % 8) - 28, 6 * (float)row - 28, -5), V(2, 2, 1));
    }
    rig_load(&model);
    EACH_MODE_FROM (MODE_MESHLETS, mode) {
        FrameOptions options = rig_pixel_options(mode, 64, 64);
        assert_int_equal(covered_pixels(rig_draw(&options, 1)), 72 * 16);
        assert_true(rig.report.meshlets.in > 72 * 16 * TASK_MESHLETS);
    }
}

// Some drivers issue as many draws as the bound allows. An instance has one level, however many its mesh has.
TEST(a_count_draw_is_bounded_by_the_instances_that_could_fill_it) {
    enum {
        MESHES = 200
    };
    Model model = {0};
    Random random = {1};
    for (uint32_t i = 0; i < MESHES; i++)
        model_place(&model, model_add_mesh(&model, mesh_lump(&random, 16)), on_pixel(4 * i, -5), V(1, 1, 1));
    rig_load(&model);
    assert_true(rig.scene.meshes.prepared[0].geometry->level_count > 2);
    uint32_t in_all = 0;
    EACH_MODE_FROM (MODE_GPU, mode) {
        FrameOptions options = rig_pixel_options(mode, 64, 64);
        options.lod_pixels = 1;
        rig_draw_exact(&options, 2);
        bounds_given = 0;
        real_count_draw = glMultiDrawElementsIndirectCount;
        glMultiDrawElementsIndirectCount = add_up_bounds;
        rig_render(&options);
        glMultiDrawElementsIndirectCount = real_count_draw;
        assert_in_range(bounds_given, 0, (mode_occludes(mode) ? 2 : 1) * MESHES);
        in_all += bounds_given;
    }
    assert_true(in_all >= MESHES);
}

TEST(coincident_quads_give_one_picture_in_any_order) {
    static const uint32_t colours[] = {RED, GREEN, BLUE};
    for (uint32_t order = 0; order < 3; order++) {
        Model model = {0};
        // Lists follow the order of the meshes. The quads are 32 placements apart, where ranks would repeat.
        for (int i = 0; i < 4; i++)
            model_add_mesh(&model, mesh_sheet(6));
        for (uint32_t i = 0; i <= 64; i++) {
            Placement *quad =
                model_place(&model, i % 32 ? 3 : (i / 32 + order) % 3, V(0, 0, i % 32 ? 9 : -5), V(1, 1, 1));
            basis_upright(quad->basis, 0.1, V(2, 2, 2));
            quad->colour = colours[i / 32];
        }
        rig_load(&model);
        EACH_MODE_FROM (MODE_NONE, mode) {
            FrameOptions options = rig_options(mode);
            assert_true(covered_pixels(rig_draw(&options, 2)) > 400);
            assert_int_equal(pixels_coloured(&rig.picture, BLUE), covered_pixels(&rig.picture));
        }
    }
}

TEST(a_frame_with_no_pixels_is_skipped) {
    Model model = {0};
    model_place(&model, model_add_mesh(&model, solid_box(1)), V(0, 0, -5), V(1, 1, 1));
    rig_load(&model);
    EACH_MODE_FROM (MODE_NONE, mode) {
        FrameOptions options = rig_options(mode), minimised = options;
        for (minimised.height = minimised.width = 0; minimised.width <= 800; minimised.width += 800)
            rig_render(&minimised);
        assert_false(frame_take_report(rig.frame, true, &(FrameReport){0}));
        assert_int_equal(covered_pixels(rig_draw(&options, 1)), 16 * 16);
    }
}

TEST(a_scene_with_nothing_to_draw_is_an_empty_picture) {
    for (int placed = 0; placed < 2; placed++) {
        Model model = {0};
        Mesh point = mesh_sheet(1);
        for (uint32_t i = 0; i < point.index_count; i++)
            point.indices[i] = 0;
        model_add_mesh(&model, point);
        if (placed)
            model_place(&model, 0, V(0, 0, -5), V(1, 1, 1));
        rig_load(&model);
        EACH_MODE_FROM (MODE_NONE, mode) {
            FrameOptions options = rig_options(mode);
            assert_int_equal(covered_pixels(rig_draw(&options, 2)), 0);
            assert_int_equal(rig.report.triangles.out, 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_about_the_size_of_a_group_are_exact_on_every_frame),
        cmocka_unit_test(a_full_cell_keeps_nothing_of_the_frame_before),
        cmocka_unit_test(each_command_draws_its_own_mesh_and_its_own_instances),
        cmocka_unit_test(every_other_instance_survives_whatever_the_width_of_a_subgroup),
        cmocka_unit_test(a_scene_at_the_limits_of_a_dispatch_or_a_block_loses_nothing),
        cmocka_unit_test(thousands_of_distinct_meshes_are_each_drawn),
        cmocka_unit_test(a_cell_of_many_fine_meshes_loses_no_task),
        cmocka_unit_test(a_count_draw_is_bounded_by_the_instances_that_could_fill_it),
        cmocka_unit_test(coincident_quads_give_one_picture_in_any_order),
        cmocka_unit_test(a_frame_with_no_pixels_is_skipped),
        cmocka_unit_test(a_scene_with_nothing_to_draw_is_an_empty_picture),
    };
    return cmocka_run_group_tests(tests, rig_open, rig_close);
}
