// Anti-aliasing: that it smooths, and leaves nothing behind.
#include "support/rig.h"
#include "util/memory.h"

enum {
    SIZE = 64,
    SAMPLES = 16,
    UNSEEN = 8, // of 255, among pixels that differ by all of that
};

static Model model_with_sheet(void) {
    Model model = {.staging.speed = 10};
    model_add_mesh(&model, mesh_sheet(1));
    model.meshes[0].material.unlit = true;
    return model;
}

static FrameOptions options_of(CullMode mode) {
    FrameOptions options = rig_pixel_options(mode, SIZE, SIZE);
    options.aa = true;
    return options;
}

static int channel_at(int x, int y, int shift) {
    return (int)(rig.picture.colours[(SIZE / 2 + y) * SIZE + SIZE / 2 + x] >> shift & 255);
}

// Of white and blue pixels, whose colours give the history much room.
static void place_checks(Model *model, float z) {
    for (int i = 0; i < SIZE * 16; i++) {
        int x = i % SIZE - SIZE / 2, y = i / SIZE - 8;
        model_place(model, 0, V((float)x + 0.5f, (float)y + 0.5f, z), V(0.5f, 0.5f, 1))->colour =
            (x + y) & 1 ? WHITE : BLUE;
    }
}

TEST(a_still_has_each_pixel_as_bright_as_it_is_covered) {
    Model model = model_with_sheet();
    model_place(&model, 0, V(0, 0, -32), V(10.25f, 5.75f, 1));
    rig_load(&model);
    EACH_MODE_FROM (MODE_NONE, mode)
        for (int ortho = 0; ortho < 2; ortho++) {
            FrameOptions options = options_of(mode);
            options.camera.ortho_half_height *= ortho;
            rig_draw(&options, SAMPLES);
            assert_int_equal(channel_at(0, 0, 0), 255);
            assert_int_equal(channel_at(11, 0, 0), 0);
            for (int side = 0; side < 2; side++) {
                assert_in_range(channel_at(side ? 10 : -11, 0, 0), 64 - 24, 64 + 24);
                assert_in_range(channel_at(0, side ? 5 : -6, 0), 191 - 24, 191 + 24);
            }
        }
}

TEST(a_screen_door_becomes_smooth) {
    Model model = model_with_sheet();
    model.meshes[0].material.alpha = ALPHA_BLEND;
    model_place(&model, 0, V(0, 0, -32), V(20, 20, 1))->colour = 0x60ffffffu;
    rig_load(&model);
    EACH_MODE_FROM (MODE_OCCLUSION, mode) {
        FrameOptions options = options_of(mode);
        rig_draw(&options, SAMPLES);
        for (int i = 0; i < 64; i++)
            assert_in_range(channel_at(i % 8, i / 8, 0), 0x60 - 17, 0x60 + 17);
    }
}

// The gap is small for a car on a road, which only the colours tell apart, and large for a bird.
TEST(what_moves_leaves_no_trail) {
    for (int is_bird = 0; is_bird < 2; is_bird++) {
        Model model = model_with_sheet();
        place_checks(&model, -32);
        Placement *mover = model_place(&model, 0, V(-24, 0, is_bird ? -20 : -31.9f), V(3, 3, 1));
        mover->colour = is_bird ? WHITE : RED;
        mover->motion = model_add_motion(&model, V(CYCLE_TICKS, 0, 0));
        rig_load(&model);
        FrameOptions options = options_of(MODE_OCCLUSION);
        for (; options.tick <= 32; options.tick += 2)
            rig_draw(&options, 1);
        assert_int_equal(channel_at(8, 0, 0), 255);
        int white = 0;
        for (int x = -4; x < 4; x++)
            for (int y = -2; y < 2; y++) {
                assert_true(channel_at(x, y, 0) - channel_at(x, y, 8) <= UNSEEN);
                assert_true(channel_at(x, y, 16) >= 255 - UNSEEN);
                white += channel_at(x, y, 0);
            }
        assert_in_range(white / 32, 128 - 8, 128 + 8);
    }
}

TEST(the_history_follows_the_camera) {
    Model model = model_with_sheet();
    model_place(&model, 0, V(0, 0, -32), V(10.5f, 5, 1));
    rig_load(&model);
    for (int ortho = 0; ortho < 2; ortho++) {
        FrameOptions options = options_of(MODE_OCCLUSION);
        options.camera.ortho_half_height *= ortho;
        for (int x = -SAMPLES; x <= 0; x++) {
            options.camera.eye[0] = options.camera.target[0] = x;
            rig_draw(&options, 1);
        }
        assert_in_range(channel_at(10, 0, 0), 128 - 32, 128 + 32);
        assert_in_range(channel_at(-11, 0, 0), 128 - 32, 128 + 32);
    }
}

static void pose_bird(const void *state, double seconds, const Pose *pose) {
    (void)state;
    const double place[3] = {seconds * TICKS_PER_SECOND - 31, 0.5, -32};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            pose->matrices[0][row][column] = column == 3     ? (float)(place[row] - pose->origin[row])
                                             : column == row ? 0.5f
                                                             : 0;
}

// A bird of one pixel would fade into a history that did not follow it, along a route or in free flight.
TEST(the_history_follows_an_instance) {
    for (int is_free = 0; is_free < 2; is_free++) {
        Model model = model_with_sheet();
        Placement *bird = model_place(&model, 0, V(-31, 0.5f, -32), V(0.5f, 0.5f, 0.5f));
        if (is_free)
            model.animator = (Animator){.placements = NEW(uint32_t, 1), .count = 1, .pose = pose_bird};
        else
            bird->motion = model_add_motion(&model, V(CYCLE_TICKS, 0, 0));
        rig_load(&model);
        EACH_MODE_FROM (MODE_OCCLUSION, mode) {
            FrameOptions options = options_of(mode);
            for (; options.tick <= 31; options.tick++)
                rig_draw(&options, 1);
            assert_in_range(channel_at(-1, 0, 0), 128 - 40, 128 + 40);
            assert_in_range(channel_at(0, 0, 0), 128 - 40, 128 + 40);
            assert_int_equal(channel_at(-3, 0, 0), 0);
        }
    }
}

TEST(after_a_jump_the_picture_owes_nothing_to_the_last) {
    Model model = model_with_sheet();
    place_checks(&model, -32);
    rig_load(&model);
    FrameOptions options = options_of(MODE_OCCLUSION), elsewhere = options;
    rig_draw(&options, 1);
    Picture first = rig_take_picture();
    elsewhere.camera.eye[0] = elsewhere.camera.target[0] = 11;
    rig_draw(&elsewhere, 5);
    assert_int_equal(pixels_changed(&first, rig_draw(&options, 1)), 0);
    picture_free(&first);
}

TEST(jitter_is_no_jump_to_the_culling) {
    Model model = model_with_sheet();
    model_place(&model, 0, V(0, 0, -32), V(10, 10, 1));
    rig_load(&model);
    FrameOptions options = rig_options(MODE_OCCLUSION);
    options.aa = true;
    assert_int_equal(rig_count(&options, 1)->instances_late, 1);
    for (int i = 0; i < SAMPLES; i++)
        assert_int_equal(rig_count(&options, 1)->instances_late, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_still_has_each_pixel_as_bright_as_it_is_covered),
        cmocka_unit_test(a_screen_door_becomes_smooth),
        cmocka_unit_test(what_moves_leaves_no_trail),
        cmocka_unit_test(the_history_follows_the_camera),
        cmocka_unit_test(the_history_follows_an_instance),
        cmocka_unit_test(after_a_jump_the_picture_owes_nothing_to_the_last),
        cmocka_unit_test(jitter_is_no_jump_to_the_culling),
    };
    return cmocka_run_group_tests(tests, rig_open, rig_close);
}
