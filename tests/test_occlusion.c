// Two-phase Hi-Z: that it culls, and never too much.
#include "support/rig.h"

#include <stdlib.h>

// Enough frames for a wrong verdict to reach the history and then the picture.
enum {
    SETTLE = 3,
    CROWD = 300
};

// Fine enough for the meshlet stages to take it.
static Model model_with_sheet(void) {
    Model model = {0};
    model_add_mesh(&model, mesh_sheet(18));
    return model;
}

static Placement *place_rectangle(Model *model, float left, float bottom, float right, float top, float z) {
    return model_place(model, 0, V((left + right) / 2, (bottom + top) / 2, z),
                       V((right - left) / 2, (top - bottom) / 2, 1));
}

static void pan(FrameOptions *options, double x, double y) {
    options->camera.eye[0] = options->camera.target[0] = x;
    options->camera.eye[1] = options->camera.target[1] = y;
}

TEST(the_last_row_and_column_of_an_odd_size_reach_the_top_of_the_pyramid) {
    static const uint32_t sizes[][2] = {{5, 1}, {1, 5}, {37, 19}, {333, 77}, {129, 1025}};
    Model model = model_with_sheet();
    place_rectangle(&model, -1100, -1100, 0, 0, -2);
    place_rectangle(&model, -1100, -1100, 9, 9, -9)->colour = RED;
    rig_load(&model);
    EACH_MODE_FROM (MODE_OCCLUSION, mode)
        for (size_t i = 0; i < COUNT_OF(sizes); i++)
            for (int open = 0; open < 3; open++) {
                FrameOptions options = rig_pixel_options(mode, sizes[i][0], sizes[i][1]);
                pan(&options, (open == 1) - 0.5 * options.width, (open == 2) - 0.5 * options.height);
                rig_draw_exact(&options, SETTLE);
                assert_int_equal(pixels_coloured(&rig.picture, RED), open ? sizes[i][2 - open] : 0);
                assert_int_equal(rig.report.instances.out,
                                 1 + (open > 0) - (open && sizes[i][open - 1] == 1));
            }
}

TEST(an_object_seen_through_one_pixel_at_its_corner_is_visible) {
    static const float sizes[] = {1, 7, 8, 9, 17, 45};
    const uint32_t count = 4 * COUNT_OF(sizes);
    Model model = model_with_sheet();
    // Side by side, each corner of each size, behind a wall with a hole of one pixel.
    for (uint32_t i = 0; i < count; i++) {
        float hole = 99 * (float)i, size = sizes[i / 4];
        place_rectangle(&model, hole - 49, -60, hole, 60, -2);
        place_rectangle(&model, hole + 1, -60, hole + 50, 60, -2);
        place_rectangle(&model, hole, 1, hole + 1, 60, -2);
        place_rectangle(&model, hole, -60, hole + 1, 0, -2);
        float left = i % 2 ? hole : hole + 1 - size, bottom = i / 2 % 2 ? 0 : 1 - size;
        place_rectangle(&model, left, bottom, left + size, bottom + size, -9)->colour = RED;
    }
    rig_load(&model);
    EACH_MODE_FROM (MODE_OCCLUSION, mode)
        for (int shift = 0; shift < 4; shift++) {
            FrameOptions options = rig_pixel_options(mode, 99 * count, 100);
            pan(&options, 49.5 * count - 49 + shift, shift);
            assert_int_equal(pixels_coloured(rig_draw_exact(&options, SETTLE), RED), count);
        }
}

TEST(bounds_that_cross_the_near_plane_are_visible) {
    Model model = model_with_sheet();
    place_rectangle(&model, -9, -9, 9, 9, -3);
    model_place(&model, model_add_mesh(&model, solid_sphere(16, 8)), V(0, 0, -0.5f), V(1, 1, 1))->colour =
        RED;
    model.meshes[1].material.double_sided = true;
    rig_load(&model);
    EACH_MODE_FROM (MODE_OCCLUSION, mode) {
        FrameOptions options = rig_options(mode);
        assert_int_equal(pixels_coloured(rig_draw_exact(&options, SETTLE), RED), 64 * 64);
    }
}

// Placement 0 is the wall, which slides out of view in the course of a cycle.
static void load_wall_and_crowd(AlphaMode alpha) {
    Model model = model_with_sheet();
    uint16_t slide = model_add_motion(&model, V(40, 0, 0));
    place_rectangle(&model, -6, -6, 6, 6, -5)->motion = slide;
    model_add_mesh(&model, solid_sphere(12, 6));
    for (uint32_t i = 0; i < CROWD; i++) {
        uint32_t row = i / 20;
        model_place(&model, 1, V((float)(i % 20) - 9.5f, (float)row - 7, -15), V(0.45f, 0.45f, 0.45f))
            ->colour = RED;
    }
    if (alpha != ALPHA_OPAQUE) {
        Image window = {NEW(uint8_t, 4 * 8 * 8), 8, 8};
        for (uint32_t i = 0; i < 4 * 8 * 8; i++)
            window.pixels[i] = i % 4 == 3 && i / 4 % 8 == 3 ? 100 : 255;
        APPEND(model.images, model.image_count, window);
        model.meshes[0].material =
            (Material){.colour = WHITE, .texture = 1, .alpha = alpha, .alpha_cutoff = 0.7f};
    }
    rig_load(&model);
}

TEST(a_wall_hides_a_crowd) {
    load_wall_and_crowd(ALPHA_OPAQUE);
    EACH_MODE_FROM (MODE_CPU, mode) {
        FrameOptions options = rig_options(mode);
        options.colouring = COLOUR_FATE;
        assert_int_equal(rig_count_exact(&options, SETTLE)->instances.out,
                         mode_occludes(mode) ? 1 : 1 + CROWD);
        rig_render(&options); // the comparison may have drawn a reference since
        uint8_t *fates = rig_fates();
        for (uint32_t i = 0; i <= CROWD; i++)
            assert_int_equal(fates[i], i && mode_occludes(mode) ? FATE_HIDDEN : FATE_EARLY);
        free(fates);
    }
}

TEST(see_through_surfaces_hide_nothing_behind_their_holes) {
    for (AlphaMode alpha = ALPHA_MASK; alpha <= ALPHA_BLEND; alpha++) {
        load_wall_and_crowd(alpha);
        EACH_MODE_FROM (MODE_OCCLUSION, mode) {
            FrameOptions options = rig_options(mode);
            assert_true(pixels_coloured(rig_draw_exact(&options, SETTLE), RED) > 20);
        }
    }
}

TEST(nothing_pops_when_the_last_frame_is_no_guide) {
    load_wall_and_crowd(ALPHA_OPAQUE);
    EACH_MODE_FROM (MODE_OCCLUSION, mode)
        for (int change = 0; change < 4; change++) {
            FrameOptions hidden = rig_options(mode), shown = hidden;
            assert_int_equal(pixels_coloured(rig_draw(&hidden, SETTLE), RED), 0);
            if (change == 0) { // a jump
                shown.camera.eye[2] = -6;
                shown.camera.target[2] = -7;
            } else { // the wall has gone
                shown.tick = CYCLE_TICKS / 2;
            }
            if (change == 2)
                shown.width = 97;
            if (change == 3) {
                hidden.mode = MODE_GPU;
                rig_render(&hidden);
            }
            assert_true(pixels_coloured(rig_draw_exact(&shown, 1), RED) > 500);
        }
}

TEST(a_frozen_camera_culls_live_and_leaves_holes_to_see) {
    load_wall_and_crowd(ALPHA_OPAQUE);
    FrameOptions options = rig_options(MODE_NONE);
    options.cull_camera = options.camera;
    options.frozen = true;
    options.camera.eye[2] = -6; // past the wall
    options.camera.target[2] = -7;
    uint32_t crowd = pixels_coloured(rig_draw(&options, 1), RED);
    EACH_MODE_FROM (MODE_CPU, mode) {
        options.mode = mode;
        options.tick = 0;
        assert_int_equal(pixels_coloured(rig_draw(&options, SETTLE), RED), mode_occludes(mode) ? 0 : crowd);
        options.tick = CYCLE_TICKS / 2;
        assert_int_equal(rig_count(&options, 1)->instances.out, CROWD);
        // The meshlet modes keep only the triangles that cover a pixel of the frozen camera.
        assert_in_range(pixels_coloured(&rig.picture, RED), mode_techniques(mode).meshlets ? 100 : crowd,
                        crowd);
    }
}

TEST(an_instance_between_pixel_centres_is_dropped) {
    Model model = model_with_sheet();
    place_rectangle(&model, -0.4f, -9, 0.4f, 9, -5);
    place_rectangle(&model, 2.4f, 0.4f, 2.6f, 0.6f, -5);
    rig_load(&model);
    EACH_MODE_FROM (MODE_OCCLUSION, mode) {
        FrameOptions options = rig_pixel_options(mode, 64, 64);
        assert_int_equal(rig_count_exact(&options, SETTLE)->instances.out, 1);
        assert_int_equal(covered_pixels(&rig.picture), 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_last_row_and_column_of_an_odd_size_reach_the_top_of_the_pyramid),
        cmocka_unit_test(an_object_seen_through_one_pixel_at_its_corner_is_visible),
        cmocka_unit_test(bounds_that_cross_the_near_plane_are_visible),
        cmocka_unit_test(a_wall_hides_a_crowd),
        cmocka_unit_test(see_through_surfaces_hide_nothing_behind_their_holes),
        cmocka_unit_test(nothing_pops_when_the_last_frame_is_no_guide),
        cmocka_unit_test(a_frozen_camera_culls_live_and_leaves_holes_to_see),
        cmocka_unit_test(an_instance_between_pixel_centres_is_dropped),
    };
    return cmocka_run_group_tests(tests, rig_open, rig_close);
}
