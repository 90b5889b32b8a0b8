// Each allocation fails in turn, on the host and on the GPU. The call must say so and change nothing, or get
// by without; and nothing may leak.
#include "painter.h"
#include "support/unit.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static atomic_long blocks, countdown = -1;
static long refusals;

static bool is_refused(void) {
    return atomic_fetch_sub(&countdown, 1) == 0;
}

static void *allocate(void *user, void *block, size_t bytes) {
    (void)user;
    if (bytes == 0) {
        blocks--;
        free(block);
        return NULL;
    }
    if (is_refused())
        return NULL;
    blocks += !block;
    return realloc(block, bytes);
}

// A driver with no memory leaves the object empty.
static void GLAD_API_PTR buffer_storage(GLuint buffer, GLsizeiptr bytes, const void *data, GLbitfield flags) {
    if (!is_refused())
        glNamedBufferStorage(buffer, bytes, data, flags);
}

static void GLAD_API_PTR texture_storage(GLuint texture, GLsizei levels, GLenum format, GLsizei width,
                                         GLsizei height) {
    if (!is_refused())
        glTextureStorage2D(texture, levels, format, width, height);
}

static GpucullGlFunction load(const char *name) {
    return strcmp(name, "glNamedBufferStorage") == 0 ? (GpucullGlFunction)buffer_storage
           : strcmp(name, "glTextureStorage2D") == 0 ? (GpucullGlFunction)texture_storage
                                                     : assets.load(name);
}

// Repeats the call with its first allocation failing, then its second, and so on until it succeeds.
#define INSIST(call)                                                                                         \
    for (long turn = 0, status = GPUCULL_ERROR_NO_MEMORY; status != GPUCULL_OK; turn++) {                    \
        assert_int_equal(status, GPUCULL_ERROR_NO_MEMORY);                                                   \
        countdown = turn;                                                                                    \
        status = (call);                                                                                     \
        countdown = -1;                                                                                      \
        refusals += status != GPUCULL_OK;                                                                    \
    }

// The engine's own programs must not be built while allocations fail.
static void ask_for_glsl(GpucullContext *context) {
    for (int i = 0; i < 2 * 2 * GPUCULL_DRAW_MESHLETS; i++) {
        GpucullVariant variant = {(GpucullDrawKind)(i / 4), GPUCULL_PLANES_NONE, i >= 4 && i % 2};
        INSIST(gpucull_glsl(context, i & 2 ? GPUCULL_GLSL_VERTEX : GPUCULL_GLSL_FRAGMENT, variant)
                   ? GPUCULL_OK
                   : GPUCULL_ERROR_NO_MEMORY);
    }
    INSIST(gpucull_glsl(context, GPUCULL_GLSL_VISIBILITY, (GpucullVariant){0}) ? GPUCULL_OK
                                                                               : GPUCULL_ERROR_NO_MEMORY);
}

static void live(GpucullContext *context, uint64_t seed) {
    static Picture picture;
    Level *level;
    GpucullView *view;
    INSIST((level = level_create(context, seed)) ? GPUCULL_OK : GPUCULL_ERROR_NO_MEMORY);
    INSIST(gpucull_view_create(level->scene, &view));
    for (uint32_t round = 0; round < 3; round++) {
        Shot shot = {.lens = lens_plain(),
                     .techniques = {.occlusion = true, .meshlets = round == 1, .compute_raster = round == 0}};
        INSIST(level_add_kind(level, round, (Kind){.solid = round == 1 ? BALL : CUBE, .own = round == 2}));
        INSIST(level_add(level, 900));
        INSIST(level_remove(level, round * 200));
        INSIST(level_move(level, round == 2 ? 2100 : 601));
        INSIST(level_move_from_buffer(level, 100));
        INSIST(paint_through(view, level, &shot, false, &picture));
        assert_picture_is_right(&picture, level, &shot);
    }
    INSIST(level_remove_kind(level, 0));
    paint_and_check(view, level, &(Shot){.lens = lens_plain(), .techniques.occlusion = true});
    gpucull_view_destroy(view);
    level_destroy(level);
}

TEST(a_scene_outlives_every_failure) {
    gpucull_set_allocator(allocate, NULL);
    GpucullContext *context;
    refusals = 0;
    INSIST(gpucull_context_create(&(GpucullContextDesc){.load = load}, &context));
    ask_for_glsl(context);
    for (uint64_t seed = 0; seed < 3; seed++)
        live(context, seed);
    gpucull_context_destroy(context);
    gpucull_set_allocator(NULL, NULL);
    assert_true(refusals > 200);
    assert_int_equal(blocks, 0);
}

TEST(so_does_the_building_of_geometry) {
    gpucull_set_allocator(allocate, NULL);
    GpucullGeometryDesc desc = solid_desc(&assets.solids[BALL]);
    GpucullGeometry *geometry;
    refusals = 0;
    INSIST(gpucull_geometry_build(&desc, &geometry));
    assert_int_equal(gpucull_geometry_facts(geometry).level_count,
                     gpucull_geometry_facts(assets.geometries[BALL]).level_count);
    gpucull_geometry_destroy(geometry);
    gpucull_set_allocator(NULL, NULL);
    assert_true(refusals > 5);
    assert_int_equal(blocks, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_outlives_every_failure),
        cmocka_unit_test(so_does_the_building_of_geometry),
    };
    return cmocka_run_group_tests(tests, assets_load, assets_unload);
}
