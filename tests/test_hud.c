// The overlay and the debug views. The views are tested through `render`, on a scene whose fates are known.
#include "support/command.h"
#include "support/cubes.h"

#include "draw/colours.h"
#include "hud/overlay.h"
#include "platform/headless.h"
#include "support/unit.h"
#include "util/memory.h"

#include <math.h>
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

enum {
    WIDTH = 640,
    HEIGHT = 360,
};

// With a field of view of 90 degrees, a length of 1 at a distance of 10 covers 18 pixels.
#define FRONT " --eye 0,0,10 --target 0,0,0"
#define FROZEN " --cull-eye 0,0,10 --cull-target 0,0,0 --eye 0,30,0 --target 0,0,0"

static const Cube cubes[] = {
    {{0, 0, 0}, {4, 4, 0.25}},             // a wall
    {{0, 0, -8}, {1, 1, 1}},               // behind it
    {{-14, 0, 8}, {1, 1, 1}},              // beside the camera
    {{9.0, 0.0, 0.0}, {1e-4, 1e-4, 1e-4}}, // on the corner of four pixels
};

static const uint32_t fate_colours[FATE_COUNT] = {FATE_COLOURS};
static const Box map = {WIDTH - 6 - 144, 6, 144, 144}, scenery = {0, 0, WIDTH - 150, HEIGHT};
static uint32_t picture[HEIGHT][WIDTH];

static void render(const char *options) {
    Outcome outcome =
        shell("gpucull render cubes.glb -o view.png --size %dx%d --fov 90 --near 0.1 --far 100 %s", WIDTH,
              HEIGHT, options);
    if (outcome.status != 0)
        fail_msg("%s", outcome.err);
    int width, height;
    uint8_t *pixels = stbi_load("view.png", &width, &height, NULL, 4);
    assert_true(pixels && width == WIDTH && height == HEIGHT);
    if (pixels)
        memcpy(picture, pixels, sizeof picture);
    stbi_image_free(pixels);
}

// The smallest box that holds every pixel of that colour; its width is 0 or less where there is none.
static Box find(uint32_t colour, Box within) {
    int left = WIDTH, right = 0, top = HEIGHT, bottom = 0;
    for (int y = within.y; y < within.y + within.height; y++)
        for (int x = within.x; x < within.x + within.width; x++)
            if (picture[y][x] == colour) {
                left = x < left ? x : left, right = x >= right ? x + 1 : right;
                top = y < top ? y : top, bottom = y + 1;
            }
    return (Box){left, top, right - left, bottom - top};
}

static Box find_on_map(uint32_t fate) {
    return find(fate_colours[fate], map);
}

static int channel(uint32_t colour, int index) {
    return (int)(colour >> 8 * index & 255);
}

// Lighting changes how bright a surface is, and leaves its hue.
static uint32_t fate_at(int x, int y) {
    uint32_t best = 0;
    double best_cosine = 0;
    for (uint32_t fate = 0; fate < FATE_COUNT; fate++) {
        double dot = 0, length = 0;
        for (int i = 0; i < 3; i++) {
            dot += channel(picture[y][x], i) * channel(fate_colours[fate], i);
            length = hypot(length, channel(fate_colours[fate], i));
        }
        if (dot / length > best_cosine)
            best = fate, best_cosine = dot / length;
    }
    return best;
}

TEST(the_overview_shows_each_fate_in_its_place) {
    render("--overview --mode occlusion --frames 4" FRONT);
    Box wall = find_on_map(FATE_EARLY), hidden = find_on_map(FATE_HIDDEN);
    Box outside = find_on_map(FATE_OUTSIDE), small = find_on_map(FATE_TOO_SMALL);
    assert_true(wall.width > 0 && hidden.width > 0 && outside.width > 0 && small.width > 0);
    assert_true(hidden.y < wall.y && hidden.x >= wall.x && hidden.x < wall.x + wall.width);
    assert_true(outside.x < wall.x && outside.y > wall.y);
    assert_true(small.x > wall.x + wall.width);
    assert_true(find_on_map(FATE_LATE).width <= 0);

    // Half a turn a frame brings the cube from behind the wall, too late for the early phase.
    render("--overview --mode occlusion --eye 0,0,12 --target 0,0,0 --orbit 180 --frames 4");
    assert_true(find_on_map(FATE_LATE).width > 0 && find_on_map(FATE_HIDDEN).width <= 0);
}

TEST(the_overview_shows_what_each_mode_really_did) {
    const char *const modes[] = {"--overview --mode none" FRONT, "--overview --mode cpu" FRONT,
                                 "--overview --mode basic" FRONT, "--overview --mode gpu" FRONT};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        render(modes[i]);
        assert_true(find_on_map(FATE_EARLY).height > 40 && find_on_map(FATE_HIDDEN).width <= 0);
        assert_int_equal(find_on_map(FATE_OUTSIDE).width > 0, i != MODE_NONE);
    }
}

TEST(a_frozen_camera_shows_its_fates_and_its_frustum) {
    render("--colour fate --mode occlusion --frames 4" FROZEN);
    assert_int_equal(fate_at(320, 180), FATE_EARLY);
    assert_int_equal(fate_at(320, 130), FATE_HIDDEN);
    assert_int_equal(fate_at(233, 230), FATE_OUTSIDE);
    // The outline's tip is at the frozen eye, 10 units and so 60 pixels below the middle.
    Box outline = find(0xffffffffu, (Box){310, 200, 20, 160});
    assert_in_range(outline.y + outline.height, 237, 242);
}

TEST(bounds_hug_what_is_near_and_stay_behind_what_hides_them) {
    render("--bounds --mode occlusion --frames 4" FRONT);
    Box wall = find(fate_colours[FATE_EARLY], scenery);
    assert_in_range(wall.width, 147, 150); // 2 * 4 * 180 / 9.75
    assert_in_range(wall.height, 147, 150);
    assert_true(find(fate_colours[FATE_HIDDEN], scenery).width <= 0);
    render("--bounds --mode gpu --eye 0,0,60 --target 0,0,0");
    assert_in_range(find(fate_colours[FATE_EARLY], scenery).width, 23, 26); // the wall alone
}

TEST(a_coarser_pyramid_level_keeps_only_what_fills_its_texels) {
    render("--pyramid 0 --mode occlusion --frames 4" FRONT);
    assert_int_not_equal(picture[180][320], picture[0][0]);
    assert_in_range(find(picture[180][320], scenery).width, 147, 149);
    render("--pyramid 5 --mode occlusion --frames 4" FRONT);
    Box wall = find(picture[180][320], scenery);
    assert_int_equal(wall.x, 256);
    assert_int_equal(wall.width, 128);
}

TEST(the_overlay_and_the_legends_keep_to_their_corners) {
    static uint32_t plain[HEIGHT][WIDTH];
    render("--colour lod --mode meshlets" FRONT);
    static const uint32_t lod_colours[LOD_COLOUR_COUNT] = {LOD_COLOURS};
    assert_true(find(lod_colours[LOD_COLOUR_COUNT - 1], map).width > 0);
    memcpy(plain, picture, sizeof plain);
    render("--colour lod --mode meshlets --overlay" FRONT);
    assert_true(find(INK_ACCENT, (Box){0, 0, 280, HEIGHT}).width > 0);
    for (int y = 0; y < HEIGHT; y++)
        assert_memory_equal(&picture[y][280], &plain[y][280], (WIDTH - 280) * sizeof **plain);
}

TEST(each_mode_keeps_its_time_without_stalls_or_vsync) {
    History history = {0};
    for (int i = 0; i < 100; i++)
        history_record(&history,
                       &(FrameReport){.mode = MODE_CPU, .stage_ms = {3, 9}, .frame_ms = i % 10 ? 8 : 900});
    for (int i = 0; i < 2; i++)
        history_record(&history,
                       &(FrameReport){.mode = MODE_GPU, .stage_ms = {1, i ? 1 : 500}, .frame_ms = 16.7});
    assert_true(history.mode_ms[MODE_CPU] == 8 && history.mode_ms[MODE_GPU] == 2);
    assert_true(history.mode_ms[MODE_NONE] == 0);
    assert_string_equal(count_text(999).text, "999");
    assert_string_equal(count_text(999700).text, "1.00M");
    assert_string_equal(grouped_text(12345678).text, "12,345,678");
}

TEST(a_modes_time_leaves_out_the_debug_views) {
    History history = {0};
    history_record(&history,
                   &(FrameReport){.mode = MODE_OCCLUSION,
                                  .stage_ms = {[STAGE_INSTANCES] = 1, [STAGE_DRAW] = 2, [STAGE_HUD] = 40},
                                  .frame_ms = 43});
    // Here the host culls while the GPU draws the views.
    history_record(&history,
                   &(FrameReport){.mode = MODE_CPU,
                                  .stage_ms = {[STAGE_INSTANCES] = 9, [STAGE_DRAW] = 4, [STAGE_HUD] = 40},
                                  .frame_ms = 44});
    assert_true(history.mode_ms[MODE_OCCLUSION] == 3 && history.mode_ms[MODE_CPU] == 9);
}

static void assert_canvas_holds_its_quads(const Canvas *canvas) {
    assert_true(canvas->quad_count > 0);
    for (const Quad *quad = canvas->quads; quad < canvas->quads + canvas->quad_count; quad++) {
        assert_true(quad->origin_texel[0] >= 0 &&
                    quad->origin_texel[0] + quad->sides[0] <= (float)canvas->width);
        assert_true(quad->origin_texel[1] >= 0 &&
                    quad->origin_texel[1] + quad->sides[3] <= (float)canvas->height);
    }
}

TEST(any_text_fits_a_small_picture_at_any_scale) {
    Headless headless;
    Driver driver;
    Error error;
    assert_true(headless_create(&headless, &driver, &(DriverDesc){.debug = true}, &error));
    History history = {0};
    for (CullMode mode = 0; mode < MODE_COUNT; mode++) {
        GpucullFunnel step = {1ull << 52, 1ull << 52};
        history_record(&history, &(FrameReport){.mode = mode,
                                                .cells = step,
                                                .instances = step,
                                                .meshlets = step,
                                                .triangles = step,
                                                .triangles_in_compute = step.out / 2,
                                                .stage_ms = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1},
                                                .cull_ms = 1,
                                                .frame_ms = 1e6});
    }
    // More distinct characters than the atlas holds, on lines of a key and its action.
    char text[4096] = "caf\xc3\xa9 \xe6\x97\xa5 \xf0\x9f\x8c\x8d \xff\xc3", *end = text + strlen(text);
    for (int character = 0x100; character < 0x500; character++) {
        end += sprintf(end, "%c%c", 0xc0 | character >> 6, 0x80 | (character & 63));
        end += sprintf(end, "%s", character % 24 == 3 ? "\t" : character % 24 == 23 ? "\n" : "");
    }
    char long_line[400] = {0};
    memset(long_line, 'x', sizeof long_line - 1);
    Status status = {.tool_count = 20};
    for (uint32_t i = 0; i < status.tool_count; i++)
        status.tools[i] = (Button){.key = "F2", .label = "Z\xc3\xbcrich \xe2\x82"};
    Canvas *canvas = NEW(Canvas, 1);
    for (uint32_t scale = 1; scale <= 3; scale++) {
        canvas_begin(canvas, WIDTH * scale, HEIGHT * scale, (float)scale);
        assert_int_equal(canvas->column, 6 * scale);
        assert_int_not_equal(font_cell(&canvas->font, 0xe9), font_cell(&canvas->font, 0x65e5));
        overlay_add(canvas, &history, MODE_GPU, UINT32_MAX, &status);
        assert_true(status.tools[0].box.width > 0 && status.modes[MODE_COUNT - 1].box.width > 0);
        overlay_add_help(canvas, text);
        overlay_add_notice(canvas, long_line);
        assert_canvas_holds_its_quads(canvas);
    }
    canvas_free(canvas);
    free(canvas);
    assert_true(driver_check(&error));
    headless_destroy(&headless);
}

static int set_up(void **state) {
    int status = scratch_enter(state);
    write_cubes("cubes.glb", cubes, COUNT_OF(cubes));
    return status;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_overview_shows_each_fate_in_its_place),
        cmocka_unit_test(the_overview_shows_what_each_mode_really_did),
        cmocka_unit_test(a_frozen_camera_shows_its_fates_and_its_frustum),
        cmocka_unit_test(bounds_hug_what_is_near_and_stay_behind_what_hides_them),
        cmocka_unit_test(a_coarser_pyramid_level_keeps_only_what_fills_its_texels),
        cmocka_unit_test(the_overlay_and_the_legends_keep_to_their_corners),
        cmocka_unit_test(each_mode_keeps_its_time_without_stalls_or_vsync),
        cmocka_unit_test(a_modes_time_leaves_out_the_debug_views),
        cmocka_unit_test(any_text_fits_a_small_picture_at_any_scale),
    };
    return cmocka_run_group_tests(tests, set_up, scratch_leave);
}
