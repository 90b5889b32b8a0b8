// The compute rasterizer and its visibility buffer: which pixels, and whose.
#include "support/rig.h"

#include <stdlib.h>

// A sheet in the plane z = 0 whose lines lie at these places, both ways. With `random`, its inner vertices
// stray by up to a third of a pixel.
static Mesh graded_sheet(const float *lines, uint32_t count, Random *random) {
    Mesh mesh = {0};
    for (uint32_t row = 0; row < count; row++)
        for (uint32_t column = 0; column < count; column++) {
            bool strays = random && row % (count - 1) && column % (count - 1);
            vec3s stray = strays ? random_in_cube(random, -0.33f, 0.33f) : V(0, 0, 0);
            mesh_add_vertex(&mesh, glms_vec3_add(V(lines[column], lines[row], 0), stray), V(0, 0, 1),
                            GLMS_VEC2_ZERO, WHITE);
        }
    mesh_join_grid(&mesh, count - 1, count - 1);
    return mesh;
}

// Its triangles are of every size, from those that one thread draws, through those of one tile and of many,
// to those that are too wide for compute.
TEST(no_crack_opens_between_triangles_of_any_two_sizes) {
    static const float lines[] = {-449, -448, -447, -445, -441, -435, -426,
                                  -400, -336, -271, -140, 390,  391,  449};
    for (uint64_t seed = 0; seed < 3; seed++) {
        Model model = {0};
        model_add_mesh(&model, graded_sheet(lines, COUNT_OF(lines), seed ? &(Random){seed} : NULL));
        // With no strays, the lines run through pixel centres.
        model_place(&model, 0, V(0.5f, 0.5f, -5), V(seed == 2 ? -1 : 1, 1, 1));
        rig_load(&model);
        EACH_MODE_FROM (MODE_COMPUTE_RASTER, mode) {
            FrameOptions options = rig_pixel_options(mode, 900, 900);
            assert_int_equal(covered_pixels(rig_draw_exact(&options, 2)), 898 * 898);
            assert_in_range(rig.report.triangles_in_compute, 250, rig.report.triangles.out - 40);
        }
    }
}

// Lone triangles of many shapes and sizes, whose corners all lie on pixel centres, and so their edges on
// many.
static void load_triangles_on_centres(void) {
    Random random = {5};
    Mesh mesh = {0};
    for (uint32_t i = 0; i < 144; i++) {
        uint32_t row = i / 12, reach = 2 + i % 15, first = mesh.vertex_count;
        for (int corner = 0; corner < 3; corner++)
            mesh_add_vertex(&mesh,
                            V((float)(i % 12 * 16 + random_below(&random, reach)),
                              (float)(row * 16 + random_below(&random, reach)), 0),
                            V(0, 0, 1), GLMS_VEC2_ZERO, WHITE);
        mesh_add_triangle(&mesh, first, first + 1, first + 2);
    }
    Model model = {0};
    model_place(&model, model_add_mesh(&model, mesh), V(-95.5f, -95.5f, -5), V(1, 1, 1));
    model.meshes[0].material.double_sided = true;
    rig_load(&model);
}

TEST(a_pixel_centre_on_an_edge_goes_as_the_hardware_has_it) {
    load_triangles_on_centres();
    EACH_MODE_FROM (MODE_MESHLETS, mode) {
        FrameOptions options = rig_pixel_options(mode, 200, 200);
        assert_true(covered_pixels(rig_draw_exact(&options, 2)) > 500);
        if (mode_techniques(mode).compute_raster)
            assert_int_equal(rig.report.triangles_in_compute, rig.report.triangles.out);
    }
}

TEST(a_wrong_fill_rule_is_caught) {
    load_triangles_on_centres();
    for (uint32_t wrong = FILLS_LEFT; wrong <= FILLS_BOTTOM; wrong *= 2) {
        rig_restart((FrameDesc){.wrong_fill_rule = wrong});
        EACH_MODE_FROM (MODE_COMPUTE_RASTER, mode) {
            FrameOptions options = rig_pixel_options(mode, 200, 200);
            assert_true(rig_judge(&options).wrong > 20);
        }
    }
}

// Long triangles in one tilted plane, each less than a step of the grid wide, and laid through a pixel
// centre.
TEST(a_sliver_has_the_depth_of_its_plane) {
    Random random = {7};
    Mesh mesh = {0};
    for (uint32_t i = 0; i < 4000; i++) {
        float x = (float)random_below(&random, 100) - 49.5f, y = (float)random_below(&random, 100) - 49.5f;
        vec3s along = glms_vec3_scale(random_direction(&random), 60);
        for (int corner = 0; corner < 3; corner++) {
            float share = (float)corner - 1 + random_float(&random, -0.3f, 0.3f);
            vec3s at = V(roundf((x + share * along.x) * GRID_STEPS) / GRID_STEPS,
                         roundf((y + share * along.y) * GRID_STEPS) / GRID_STEPS, 0);
            mesh_add_vertex(&mesh, V(at.x, at.y, 0.25f * at.x), V(0, 0, 1), GLMS_VEC2_ZERO, WHITE);
        }
        mesh_add_triangle(&mesh, 3 * i, 3 * i + 1, 3 * i + 2);
    }
    Model model = {0};
    model_place(&model, model_add_mesh(&model, mesh), V(0, 0, -50), V(1, 1, 1));
    model.meshes[0].material.double_sided = true;
    rig_load(&model);
    EACH_MODE_FROM (MODE_MESHLETS, mode) {
        FrameOptions options = rig_pixel_options(mode, 300, 300);
        assert_true(covered_pixels(rig_draw_exact(&options, 2)) > 500);
    }
}

// The wall behind keeps every pixel covered, so only the depth can tell.
static void load_sheet_before_wall(uint32_t dropped_triangles) {
    Model model = {0};
    Mesh sheet = mesh_sheet(20);
    sheet.index_count -= 3 * dropped_triangles;
    model_place(&model, model_add_mesh(&model, sheet), V(0.1f, 0.3f, -5), V(20, 20, 1));
    model_place(&model, model_add_mesh(&model, mesh_sheet(1)), V(0, 0, -5.01f), V(40, 40, 1));
    rig_load(&model);
}

TEST(one_dropped_triangle_is_caught) {
    EACH_MODE_FROM (MODE_MESHLETS, mode) {
        FrameOptions options = rig_pixel_options(mode, 64, 64), plain = rig_pixel_options(MODE_NONE, 64, 64);
        load_sheet_before_wall(1);
        assert_int_equal(covered_pixels(rig_draw(&options, 2)), 64 * 64);
        Picture spoiled = rig_take_picture();
        load_sheet_before_wall(0);
        rig_draw(&plain, 1);
        Difference difference;
        assert_true(picture_judge(&spoiled, &rig.picture, rig.frame, &difference, &(Error){0}));
        assert_in_range(difference.wrong, 1, 6);
        picture_free(&spoiled);
    }
}

// Sheets in one plane that overlap, each of its own colour, behind a wall that slides away.
static void load_ties(void) {
    Model model = {0};
    Random random = {9};
    uint16_t slide = model_add_motion(&model, V(4000, 0, 0));
    model_place(&model, model_add_mesh(&model, mesh_sheet(1)), V(0, 0, -2), V(150, 400, 1))->motion = slide;
    for (uint32_t divisions = 1; divisions < 60; divisions *= 3)
        model_add_mesh(&model, mesh_sheet(divisions));
    for (uint32_t i = 0; i < 40; i++) {
        float size = i < 4 ? 280 : random_float(&random, 10, 100);
        vec3s place = V(random_float(&random, -20, 20), random_float(&random, -20, 20), -5);
        model_place(&model, 1 + i % 4, place, V(size, size / 8, 1))->colour =
            (uint32_t)random_bits(&random) | RED;
    }
    rig_load(&model);
}

TEST(a_tie_goes_the_same_way_whatever_the_history) {
    load_ties();
    EACH_MODE_FROM (MODE_COMPUTE_RASTER, mode) {
        FrameOptions options = rig_pixel_options(mode, 640, 120);
        options.tick = CYCLE_TICKS / 2;
        rig_draw_exact(&options, 1);
        Picture first = rig_take_picture();
        for (int history = 0; history < 6; history++) {
            FrameOptions before = options;
            before.tick = history == 1 ? 0 : history == 2 ? 30 : options.tick;
            before.width = history == 3 ? 40 : options.width;
            before.mode = history == 4 ? MODE_OCCLUSION : mode;
            before.camera.eye[0] = before.camera.target[0] = history == 5 ? 330 : 0;
            rig_draw(&before, 2);
            assert_int_equal(pixels_changed(rig_draw(&options, 1), &first), 0);
        }
        picture_free(&first);
    }
}

TEST(any_size_of_picture_keeps_the_promise) {
    static const uint32_t sizes[][2] = {{1, 1},    {2, 1},    {1, 2},    {3, 5},   {65, 63},
                                        {7680, 9}, {9, 7680}, {8192, 1}, {1, 8192}};
    Model model = {0};
    Random random = {4};
    model_add_mesh(&model, mesh_lump(&random, 30));
    model_place(&model, 0, V(0, 0, -15), V(12, 12, 2));
    for (int i = -4; i <= 4; i++) {
        float size = i ? 0.003f * (float)(1 << abs(2 * i)) : 0.01f;
        model_place(&model, 0, V((float)i, 0, -5), V(size, size, size));
        model_place(&model, 0, V(0, (float)i, -5.5f), V(size, size, size));
    }
    rig_load(&model);
    EACH_MODE_FROM (MODE_MESHLETS, mode)
        for (size_t i = 0; i < COUNT_OF(sizes); i++) {
            FrameOptions options = rig_options(mode);
            options.width = sizes[i][0];
            options.height = sizes[i][1];
            // The longer side sees 90 degrees.
            options.camera.fov_degrees = 360 / M_PI * atan(fmin(1, (double)options.height / options.width));
            assert_true(covered_pixels(rig_draw_exact(&options, 2)) > 0);
        }
}

// 19 bits of instance and 17 of triangle are more than two words have left beside the depth.
TEST(a_key_of_three_words_names_its_surface) {
    Model model = {0};
    Mesh fine = mesh_sheet(192);
    for (uint32_t i = 0; i < fine.vertex_count; i++)
        fine.vertices[i].colour = i * 0x9e3779b1u | 0xff000000u;
    model_add_mesh(&model, mesh_sheet(1));
    model_add_mesh(&model, fine);
    // So many are in view that the last round reaches the fine mesh only in a group's later turns.
    for (uint32_t i = 0; i < 270000; i++)
        model_place(&model, 0,
                    V((float)(i % 200) - 100 + 1e-3f * (float)(i / 200 % 256), -56, i < 40000 ? -5 : 50),
                    V(1, 1, 1));
    basis_upright(model_place(&model, 1, V(0, 4, -50), V(1, 1, 1))->basis, 0.06, V(100, 50, 1));
    rig_load(&model);
    FrameOptions options = rig_pixel_options(MODE_NONE, 256, 128);
    rig_draw(&options, 1);
    Picture plain = rig_take_picture();
    EACH_MODE_FROM (MODE_COMPUTE_RASTER, mode) {
        options.mode = mode;
        assert_true(covered_pixels(rig_draw_exact(&options, 2)) > 15000);
        assert_int_equal(pixels_recoloured(&rig.picture, &plain, 3), 0);
        assert_true(rig.report.meshlets.out > MOST_GROUPS_OF_LAST_ROUND * 2 * MESHLETS_A_GROUP);
        assert_true(frame_memory(rig.frame).pixels >= 12 * 256 * 128);
    }
    picture_free(&plain);
}

static int open_with_32_bit_atomics(void **state) {
    (void)state;
    rig_reopen(EXTENSION_ATOMIC64);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_crack_opens_between_triangles_of_any_two_sizes),
        cmocka_unit_test(a_pixel_centre_on_an_edge_goes_as_the_hardware_has_it),
        cmocka_unit_test(a_wrong_fill_rule_is_caught),
        cmocka_unit_test(a_sliver_has_the_depth_of_its_plane),
        cmocka_unit_test(one_dropped_triangle_is_caught),
        cmocka_unit_test(a_tie_goes_the_same_way_whatever_the_history),
        cmocka_unit_test(any_size_of_picture_keeps_the_promise),
        cmocka_unit_test(a_key_of_three_words_names_its_surface),
    };
    int failures = cmocka_run_group_tests(tests, rig_open, rig_close);
    return failures +
           (rig.driver.atomic64 ? cmocka_run_group_tests(tests, open_with_32_bit_atomics, rig_close) : 0);
}
