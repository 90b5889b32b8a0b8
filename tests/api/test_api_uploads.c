// What reaches the GPU must not depend on what fresh memory holds, nor on the driver keeping a write from the
// host behind an earlier copy. NVIDIA's does not, once it has moved the buffer to host memory.
#include "painter.h"
#include "support/unit.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_BUFFERS = 4096,
    FILLERS_A_KIND = 40, // of about 50 kB each, so that the uploads take several pieces of staging memory
};

static bool written_by_gpu[MOST_BUFFERS];
static uint32_t copies, overtaking_writes;

static void GLAD_API_PTR storage(GLuint buffer, GLsizeiptr bytes, const void *data, GLbitfield flags) {
    assert_true(buffer < MOST_BUFFERS);
    written_by_gpu[buffer] = false;
    uint8_t *rubbish = data ? NULL : malloc((size_t)bytes);
    if (rubbish)
        memset(rubbish, 0xa7, (size_t)bytes);
    glNamedBufferStorage(buffer, bytes, data ? data : rubbish, flags);
    free(rubbish);
}

static void GLAD_API_PTR copy(GLuint from, GLuint to, GLintptr source, GLintptr offset, GLsizeiptr bytes) {
    written_by_gpu[to] = true;
    copies++;
    glCopyNamedBufferSubData(from, to, source, offset, bytes);
}

static void GLAD_API_PTR clear(GLuint buffer, GLenum stored, GLenum format, GLenum type, const void *value) {
    written_by_gpu[buffer] = true;
    glClearNamedBufferData(buffer, stored, format, type, value);
}

static void GLAD_API_PTR sub_data(GLuint buffer, GLintptr offset, GLsizeiptr bytes, const void *data) {
    overtaking_writes += written_by_gpu[buffer];
    glNamedBufferSubData(buffer, offset, bytes, data);
}

static GpucullGlFunction load(const char *name) {
    return strcmp(name, "glNamedBufferStorage") == 0       ? (GpucullGlFunction)storage
           : strcmp(name, "glCopyNamedBufferSubData") == 0 ? (GpucullGlFunction)copy
           : strcmp(name, "glClearNamedBufferData") == 0   ? (GpucullGlFunction)clear
           : strcmp(name, "glNamedBufferSubData") == 0     ? (GpucullGlFunction)sub_data
                                                           : assets.load(name);
}

static void add_fillers(GpucullScene *scene) {
    for (int i = 0; i < FILLERS_A_KIND; i++)
        assert_int_equal(gpucull_mesh_add(scene, &(GpucullMeshDesc){.geometry = assets.geometries[FINE_BALL]},
                                          &(GpucullMesh){0}),
                         GPUCULL_OK);
}

TEST(hundreds_of_meshes_arrive_whole_and_in_order) {
    GpucullContext *context;
    GpucullScene *with_motions;
    GpucullView *view;
    const GpucullMotion motions[3] = {0};
    assert_int_equal(gpucull_context_create(&(GpucullContextDesc){.load = load}, &context), GPUCULL_OK);
    assert_int_equal(gpucull_scene_create(context, &(GpucullSceneDesc){.motions = motions, .motion_count = 3},
                                          &with_motions),
                     GPUCULL_OK);
    Level *level = level_create(context, 1);
    assert_int_equal(gpucull_view_create(level->scene, &view), GPUCULL_OK);
    // The painter knows only the first few mesh indices, so stand-ins hold those.
    for (uint32_t round = 0; round < MAX_KINDS / 2; round++)
        assert_int_equal(level_add_kind(level, 2 * round, (Kind){.own = true}), GPUCULL_OK);
    for (uint32_t round = 0; round < MAX_KINDS / 2; round++) {
        add_fillers(level->scene);
        assert_int_equal(level_remove_kind(level, 2 * round), GPUCULL_OK);
        assert_int_equal(level_add_kind(level, 2 * round, (Kind){.solid = (int)round % SOLID_COUNT}),
                         GPUCULL_OK);
        assert_int_equal(level_add(level, 60), GPUCULL_OK);
        // The engine's own geometry cannot go to a visibility buffer, so that comes last.
        Shot shot = {.lens = lens_plain(),
                     .techniques = {.occlusion = true,
                                    .meshlets = round % 2,
                                    .compute_raster = round + 1 == MAX_KINDS / 2}};
        assert_true(paint_and_check(view, level, &shot).instances.out > 0);
    }
    assert_true(gpucull_view_memory(view).geometry > 8 << 20);
    assert_true(copies > 1000);
    assert_int_equal(overtaking_writes, 0);
    gpucull_view_destroy(view);
    level_destroy(level);
    gpucull_scene_destroy(with_motions);
    gpucull_context_destroy(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(hundreds_of_meshes_arrive_whole_and_in_order)};
    return cmocka_run_group_tests(tests, assets_load, assets_unload);
}
