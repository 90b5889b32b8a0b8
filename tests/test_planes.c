// The extra planes: how each of their three modes cuts, and that they cull at every stage.
#include "support/rig.h"

static const PlaneMode PLANE_MODES[] = {PLANE_CULL, PLANE_CLIP, PLANE_DISCARD};

// A triangle with its right angle at (-16, -16) and sides of 32, repeated until the meshlet stages take it.
static void load_triangle(void) {
    Model model = {0};
    Mesh mesh = {0};
    for (int i = 0; i < 3; i++)
        mesh_add_vertex(&mesh, V(i == 1 ? 16 : -16, i == 2 ? 16 : -16, 0), V(0, 0, 1), GLMS_VEC2_ZERO, WHITE);
    for (int i = 0; i < 70; i++)
        mesh_add_triangle(&mesh, 0, 1, 2);
    model_place(&model, model_add_mesh(&model, mesh), V(0.25f, 0, -5), V(1, 1, 1));
    rig_load(&model);
}

static uint32_t left_by(CullMode mode, ExtraPlanes planes) {
    FrameOptions options = rig_pixel_options(mode, 64, 64);
    options.planes = planes;
    return covered_pixels(rig_draw_exact(&options, 2));
}

TEST(cull_distance_drops_a_triangle_only_where_one_plane_has_all_of_it) {
    load_triangle();
    EACH_MODE_FROM (MODE_NONE, mode) {
        uint32_t whole = left_by(mode, (ExtraPlanes){0});
        assert_int_equal(whole, 32 * 33 / 2);
        assert_int_equal(left_by(mode, (ExtraPlanes){{{0, 1, 0, -17}}, 1, PLANE_CULL}), 0);
        assert_int_equal(left_by(mode, (ExtraPlanes){{{0, 1, 0, -16}}, 1, PLANE_CULL}), whole);
        ExtraPlanes a_corner_each = {{{1, 1, 0, 8}, {-1, 0, 0, 0}, {0, -1, 0, 0}}, 3, PLANE_CULL};
        assert_int_equal(left_by(mode, a_corner_each), whole);
        ExtraPlanes the_fourth = {{{0, 0, 0, 1}, {0, 0, 0, 1}, {0, 0, 0, 1}, {0, 1, 0, -17}}, 4, PLANE_CULL};
        assert_int_equal(left_by(mode, the_fourth), 0);
    }
}

TEST(clip_and_discard_cut_through_a_triangle_and_cull_does_not) {
    load_triangle();
    EACH_MODE_FROM (MODE_NONE, mode)
        for (size_t i = 0; i < COUNT_OF(PLANE_MODES); i++)
            assert_int_equal(left_by(mode, (ExtraPlanes){{{0, 1, 0, 0}}, 1, PLANE_MODES[i]}),
                             PLANE_MODES[i] == PLANE_CULL ? 32 * 33 / 2 : 16 * 17 / 2);
}

// The whole scene is in view, and the plane keeps its left half. The funnel is one of the rig's report.
static void assert_halves(CullMode first, const GpucullFunnel *funnel) {
    EACH_MODE_FROM (first, mode)
        for (size_t i = 0; i < COUNT_OF(PLANE_MODES); i++) {
            FrameOptions options = rig_pixel_options(mode, 128, 128);
            uint32_t covered = covered_pixels(rig_draw(&options, 2));
            uint64_t whole = funnel->out;
            assert_true(whole >= 16);
            options.planes = (ExtraPlanes){{{-1, 0, 0, 0}}, 1, PLANE_MODES[i]};
            assert_in_range(covered_pixels(rig_draw_exact(&options, 2)), covered / 2, covered * 11 / 20);
            assert_in_range(funnel->out, whole * 2 / 5, whole * 7 / 10);
            options.planes.planes[0][3] = -500;
            assert_int_equal(covered_pixels(rig_draw_exact(&options, 2)), 0);
            assert_int_equal(rig.report.instances.out + rig.report.triangles.out, 0);
        }
}

TEST(a_plane_culls_cells_and_instances) {
    Model model = {0};
    model_add_mesh(&model, mesh_sheet(1));
    for (uint32_t i = 0; i < 64 * 64; i++) {
        uint32_t row = i / 64;
        model_place(&model, 0, V(2 * (float)(i % 64) - 63, 2 * (float)row - 63, -5), V(0.6f, 0.6f, 1));
    }
    rig_load(&model);
    assert_halves(MODE_GPU, &rig.report.cells);
    assert_halves(MODE_CPU, &rig.report.instances);
}

TEST(a_plane_culls_meshlets) {
    Model model = {0};
    model_place(&model, model_add_mesh(&model, mesh_sheet(96)), V(0, 0, -5), V(60, 60, 1));
    rig_load(&model);
    assert_halves(MODE_MESHLETS, &rig.report.meshlets);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cull_distance_drops_a_triangle_only_where_one_plane_has_all_of_it),
        cmocka_unit_test(clip_and_discard_cut_through_a_triangle_and_cull_does_not),
        cmocka_unit_test(a_plane_culls_cells_and_instances),
        cmocka_unit_test(a_plane_culls_meshlets),
    };
    return cmocka_run_group_tests(tests, rig_open, rig_close);
}
