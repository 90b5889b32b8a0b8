// A few passes take another path on a software renderer. These run the graphics card's path on any driver.
#include "app/schedule.h"
#include "support/wander.h"

#include <string.h>

static GLADloadfunc true_load;

static const GLubyte *GLAD_API_PTR get_string(GLenum name) {
    return name == GL_RENDERER ? (const GLubyte *)"a card"
                               : ((PFNGLGETSTRINGPROC)true_load("glGetString"))(name);
}

static GLADapiproc load_as_card(const char *name) {
    return strcmp(name, "glGetString") == 0 ? (GLADapiproc)get_string : true_load(name);
}

// Without mesh shaders, whose faults on llvmpipe would no longer be worked around.
static void open_as(bool card) {
    rig_reopen(EXTENSION_MESH_SHADER);
    true_load = rig.driver.load;
    rig.driver.load = card ? load_as_card : true_load;
}

TEST(the_sky_and_haze_are_the_same_drawn_or_computed) {
    open_as(false);
    rig_load_source(&(SceneSource){.name = "city", .instances = 30000, .seed = 1});
    for (uint32_t frame = 0; frame < 3000; frame += 1000) {
        Settings settings = settings_default(COMMAND_RENDER);
        settings.size[0] = 161, settings.size[1] = 91;
        FrameOptions options = schedule_options(&settings, &rig.scene, MODE_OCCLUSION, frame);
        rig.driver.software = true;
        assert_in_range(covered_pixels(rig_draw(&options, 2)), 200, 161 * 91 - 200);
        Picture drawn = rig_take_picture();
        rig.driver.software = false;
        assert_int_equal(pixels_recoloured(rig_draw(&options, 1), &drawn, 2), 0);
        picture_free(&drawn);
    }
}

// The same pyramid hides the same instances.
TEST(the_cards_pyramid_hides_as_much_and_no_more) {
    uint64_t drawn[2] = {0}, in_frustum = 0;
    for (int card = 0; card < 2; card++) {
        open_as(card);
        Wander wander = wander_begin(4, 600);
        for (int frame = 0; frame < 12; frame++) {
            wander_step(&wander);
            wander.options.mode = MODE_GPU;
            in_frustum += card ? 0 : rig_count(&wander.options, 1)->instances.out;
            wander.options.mode = frame % 2 ? MODE_OCCLUSION : MODE_COMPUTE_RASTER;
            drawn[card] += rig_count_exact(&wander.options, 2)->instances.out;
        }
    }
    assert_int_equal(drawn[0], drawn[1]);
    assert_in_range(drawn[0], 100, in_frustum * 3 / 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sky_and_haze_are_the_same_drawn_or_computed),
        cmocka_unit_test(the_cards_pyramid_hides_as_much_and_no_more),
    };
    return cmocka_run_group_tests(tests, rig_open, rig_close);
}
