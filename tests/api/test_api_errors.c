// Each named error: it is returned, it reaches on_error with its cause, and the scene still draws as it
// should.
#include "painter.h"
#include "support/unit.h"

#include <stdio.h>
#include <string.h>

static GpucullContext *context;
static Level *level;
static GpucullView *view;
static Shot shot;

static struct {
    GpucullStatus status;
    char text[2048];
} heard;

static void hear(void *user, GpucullStatus status, const char *text) {
    assert_ptr_equal(user, &heard);
    heard.status = status;
    snprintf(heard.text, sizeof heard.text, "%s", text);
}

#define ASSERT_FAILS(call, name, cause)                                                                      \
    do {                                                                                                     \
        heard.status = GPUCULL_OK;                                                                           \
        assert_string_equal(gpucull_status_name(call), "GPUCULL_ERROR_" #name);                              \
        assert_int_equal(heard.status, GPUCULL_ERROR_##name);                                                \
        if (!strstr(heard.text, cause))                                                                      \
            fail_msg("`%s` does not say `%s`", heard.text, cause);                                           \
    } while (0)

static GpucullStatus create_context(GLADloadfunc load, GpucullContext **made) {
    GpucullContextDesc desc = {
        .load = load, .on_error = hear, .user = &heard, .hidden = GPUCULL_HIDE_MESH_SHADER};
    return gpucull_context_create(&desc, made);
}

static int set_up(void **state) {
    (void)state;
    shot = (Shot){.lens = lens_plain(), .techniques.occlusion = true};
    return create_context(assets.load, &context) || !(level = level_create(context, 1)) ||
           level_add_kind(level, 0, (Kind){.solid = CUBE}) || level_add(level, 300) ||
           gpucull_view_create(level->scene, &view);
}

static int check_and_tear_down(void **state) {
    (void)state;
    assert_in_range(paint_and_check(view, level, &shot).instances.out, 50, 300);
    gpucull_view_destroy(view);
    level_destroy(level);
    gpucull_context_destroy(context);
    return 0;
}

TEST(a_stale_handle_spoils_its_whole_call) {
    GpucullScene *scene = level->scene;
    assert_int_equal(level_remove(level, 1), GPUCULL_OK);
    GpucullInstance gone = level->things[level->count].handle, good = level->things[0].handle;
    assert_int_equal(level_add(level, 1), GPUCULL_OK);
    assert_int_equal(level->things[level->count - 1].handle.index, gone.index);

    const GpucullInstance stale[] = {gone, {0}, {good.index, good.generation + 1}, {1u << 30, 1}};
    const GpucullMatrix walls[] = {box_at(0, 0, 30, 9, 1), box_at(0, 0, 30, 9, 1)};
    for (size_t i = 0; i < COUNT_OF(stale); i++) {
        const GpucullInstance pair[] = {good, stale[i]};
        ASSERT_FAILS(gpucull_instances_move(scene, pair, walls, 2), STALE_HANDLE, "entry 1");
        ASSERT_FAILS(gpucull_instances_remove(scene, pair, 2), STALE_HANDLE, "entry 1");
    }
    ASSERT_FAILS(gpucull_instances_remove(scene, (GpucullInstance[]){good, good}, 2), STALE_HANDLE,
                 "entry 1");

    assert_int_equal(level_add_kind(level, 1, (Kind){.solid = BALL}), GPUCULL_OK);
    GpucullMesh mesh = level->kinds[1].handle, meshes[] = {level->kinds[0].handle, mesh};
    assert_int_equal(level_remove_kind(level, 1), GPUCULL_OK);
    assert_int_equal(level_add_kind(level, 1, (Kind){.solid = CUBE}), GPUCULL_OK);
    GpucullInstance handles[2];
    ASSERT_FAILS(gpucull_mesh_remove(scene, mesh), STALE_HANDLE, "mesh 1");
    ASSERT_FAILS(gpucull_mesh_add(scene, &(GpucullMeshDesc){.like = mesh}, &mesh), STALE_HANDLE, "mesh 1");
    GpucullInstancesDesc desc = {.count = 2, .matrices = walls, .meshes = meshes};
    ASSERT_FAILS(gpucull_instances_add(scene, &desc, handles), STALE_HANDLE, "entry 1");
    assert_memory_equal(handles, (GpucullInstance[2]){0}, sizeof handles);
}

TEST(a_matrix_that_is_not_finite_is_refused) {
    const float numbers[] = {NAN, INFINITY, -2e18f};
    for (int i = 0; i < 12; i++) {
        GpucullMatrix pair[] = {box_at(0, 0, 30, 9, 1), box_at(0, 0, 30, 9, 1)};
        GpucullInstance handles[] = {level->things[0].handle, level->things[1].handle};
        GpucullInstancesDesc desc = {.count = 2, .matrices = pair, .mesh = level->kinds[0].handle};
        pair[1].rows[i / 4][i % 4] = numbers[i % 3];
        ASSERT_FAILS(gpucull_instances_move(level->scene, handles, pair, 2), NOT_FINITE, "entry 1");
        ASSERT_FAILS(gpucull_instances_add(level->scene, &desc, handles), NOT_FINITE, "entry 1");
    }
}

static GpucullStatus move_one_from_buffer(GpucullInstance handle, GpucullMatrix matrix) {
    GpucullBufferMove move = {engine_buffer(sizeof handle, &handle), engine_buffer(sizeof matrix, &matrix),
                              .count = 1};
    assert_int_equal(gpucull_instances_move_from_buffer(level->scene, &move), GPUCULL_OK);
    glDeleteBuffers(2, (GLuint[]){move.instance_buffer, move.matrix_buffer});
    return gpucull_scene_check_moves(level->scene);
}

TEST(the_gpu_skips_a_wrong_move_and_says_so) {
    GpucullMatrix wall = box_at(0, 0, 30, 9, 1);
    assert_int_equal(level_remove(level, 1), GPUCULL_OK);
    GpucullInstance gone = level->things[level->count].handle;
    ASSERT_FAILS(move_one_from_buffer(gone, wall), STALE_HANDLE, "skipped");
    assert_int_equal(level_add_thing(level, 0, box_at(0, 0, 0, 1, 1)), GPUCULL_OK);
    Thing *thing = &level->things[level->count - 1];
    ASSERT_FAILS(move_one_from_buffer(gone, wall), STALE_HANDLE, "skipped");
    ASSERT_FAILS(move_one_from_buffer((GpucullInstance){0}, wall), STALE_HANDLE, "skipped");
    ASSERT_FAILS(move_one_from_buffer((GpucullInstance){~0u, 1}, wall), STALE_HANDLE, "skipped");
    ASSERT_FAILS(move_one_from_buffer(thing->handle, box_at(0, NAN, 30, 9, 1)), NOT_FINITE, "skipped");
    ASSERT_FAILS(move_one_from_buffer(thing->handle, box_at(0, 0, 30, 9, -1)), WRONG_CALL, "handedness");
    thing->matrix = box_at(1, 1, 30, 1, 1);
    assert_int_equal(move_one_from_buffer(thing->handle, thing->matrix), GPUCULL_OK);

    GLuint buffer = engine_buffer(96, NULL);
    const GpucullBufferMove wrong[] = {{buffer, 0, .count = 1},
                                       {buffer, buffer, .count = 3},
                                       {buffer, buffer, 8, 0, 1},
                                       {buffer, buffer, 0, SIZE_MAX - 15, 1}};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        ASSERT_FAILS(gpucull_instances_move_from_buffer(level->scene, &wrong[i]), WRONG_CALL,
                     "within a buffer");
    glCreateBuffers(1, &buffer);
    glNamedBufferStorage(buffer, 96, NULL, GL_MAP_WRITE_BIT);
    glMapNamedBuffer(buffer, GL_WRITE_ONLY);
    ASSERT_FAILS(
        gpucull_instances_move_from_buffer(level->scene, &(GpucullBufferMove){buffer, buffer, .count = 1}),
        WRONG_CALL, "mapped");
}

static GpucullStatus add_mesh(GpucullMeshDesc desc) {
    return gpucull_mesh_add(level->scene, &desc, &(GpucullMesh){0});
}

TEST(a_wrong_mesh_or_instance_is_refused) {
    const GpucullLevel *cube = &assets.ranges[CUBE], falling[] = {{0, 3, 0, 2}, {0, 3, 0, 1}};
    ASSERT_FAILS(add_mesh((GpucullMeshDesc){0}), WRONG_CALL, "exactly one");
    ASSERT_FAILS(add_mesh((GpucullMeshDesc){.geometry = assets.geometries[0], .levels = cube}), WRONG_CALL,
                 "exactly one");
    ASSERT_FAILS(add_mesh((GpucullMeshDesc){.levels = cube, .max = {1}}), WRONG_CALL, "levels");
    ASSERT_FAILS(add_mesh((GpucullMeshDesc){.levels = cube, .level_count = 1}), WRONG_CALL, "a point");
    ASSERT_FAILS(add_mesh((GpucullMeshDesc){.levels = cube, .level_count = 1, .min = {1}}), WRONG_CALL,
                 "beyond");
    ASSERT_FAILS(add_mesh((GpucullMeshDesc){.levels = cube, .level_count = 1, .max = {NAN}}), NOT_FINITE,
                 "box");
    ASSERT_FAILS(add_mesh((GpucullMeshDesc){.levels = falling, .level_count = 2, .max = {1}}), WRONG_CALL,
                 "level 1");
    ASSERT_FAILS(gpucull_mesh_remove(level->scene, level->kinds[0].handle), WRONG_CALL, "300 instances");

    GpucullInstance handle;
    GpucullInstancesDesc desc = {.count = 1, .mesh = level->kinds[0].handle};
    ASSERT_FAILS(gpucull_instances_add(level->scene, &desc, &handle), WRONG_CALL, "matrices");
    desc.matrices = &level->things[0].matrix;
    desc.rides = &(GpucullRide){.motion = 1};
    ASSERT_FAILS(gpucull_instances_add(level->scene, &desc, &handle), WRONG_CALL, "motion");
    ASSERT_FAILS(gpucull_instances_move(level->scene, NULL, NULL, 1), WRONG_CALL, "handles");
    ASSERT_FAILS(gpucull_instances_remove(level->scene, NULL, 1), WRONG_CALL, "handles");
    ASSERT_FAILS(gpucull_scene_create(context, NULL, NULL), WRONG_CALL, "somewhere");
    assert_int_equal(gpucull_instances_add(NULL, &desc, &handle), GPUCULL_ERROR_WRONG_CALL);

    GpucullGeometry *geometry;
    GpucullVertex vertices[3] = {{.position = {NAN}}};
    GpucullGeometryDesc triangle = {vertices, (uint32_t[]){0, 1, 2}, 3, 3, .textured = false};
    assert_int_equal(gpucull_geometry_build(&triangle, &geometry), GPUCULL_ERROR_NOT_FINITE);
    triangle.vertex_count = 0;
    assert_int_equal(gpucull_geometry_build(&triangle, &geometry), GPUCULL_ERROR_WRONG_CALL);
    assert_null(geometry);
}

static void meddle(void *user, const GpucullDraw *draw) {
    (void)draw;
    ASSERT_FAILS(level_add(level, 1), WRONG_CALL, "callback");
    ASSERT_FAILS(level_move(level, 1), WRONG_CALL, "callback");
    ASSERT_FAILS(level_move_from_buffer(level, 1), WRONG_CALL, "callback");
    ASSERT_FAILS(level_remove(level, 1), WRONG_CALL, "callback");
    ASSERT_FAILS(level_add_kind(level, 1, (Kind){0}), WRONG_CALL, "callback");
    ASSERT_FAILS(gpucull_view_draw(view, user), WRONG_CALL, "callback");
}

TEST(a_wrong_draw_is_refused) {
    LensMatrices matrices = lens_matrices(&shot.lens);
    Target small = target_create(8, 8, GL_DEPTH_COMPONENT24);
    const GpucullDrawDesc good = {.camera = {matrices.view[0], matrices.projection[0], {0}},
                                  .width = 16,
                                  .height = 16,
                                  .draw = meddle,
                                  .user = (void *)&good};
    GpucullDrawDesc desc;
#define ASSERT_REFUSED(change, name, cause)                                                                  \
    ASSERT_FAILS((desc = good, change, gpucull_view_draw(view, &desc)), name, cause)
    ASSERT_REFUSED(desc.width = 0, WRONG_CALL, "width");
    ASSERT_REFUSED(desc.width = gpucull_context_limits(context).max_size + 1, LIMIT, "at most");
    ASSERT_REFUSED(desc.draw = NULL, WRONG_CALL, "callback");
    ASSERT_REFUSED(desc.camera.view = NULL, WRONG_CALL, "view");
    ASSERT_REFUSED(desc.camera.view = matrices.projection[0], WRONG_CALL, "(0, 0, 0, 1)");
    ASSERT_REFUSED(desc.camera.projection = (float[16]){0}, WRONG_CALL, "flatten");
    ASSERT_REFUSED(desc.camera.projection = (float[16]){NAN}, NOT_FINITE, "camera");
    ASSERT_REFUSED(desc.depth_reversed = true, WRONG_CALL, "depth_reversed");
    ASSERT_REFUSED(desc.plane_count = 1, WRONG_CALL, "planes");
    ASSERT_REFUSED((desc.plane_count = 1, desc.planes = (const double[][4]){{NAN}}), NOT_FINITE, "plane 0");
    ASSERT_REFUSED(desc.lod_view = view, WRONG_CALL, "lod_view");
    ASSERT_REFUSED(desc.techniques.mesh_shaders = true, UNSUPPORTED, "no mesh shaders");
    ASSERT_REFUSED(desc.techniques.occlusion = true, WRONG_CALL, "depth_texture");
    ASSERT_REFUSED((desc.techniques.occlusion = true, desc.depth_texture = small.depth), WRONG_CALL, "16x16");
    ASSERT_REFUSED(
        (desc.techniques.occlusion = true, desc.depth_texture = small.colour, desc.width = desc.height = 8),
        WRONG_CALL, "depth format");
    ASSERT_REFUSED(desc.depth_limit = small.depth, WRONG_CALL, "depth_limit must be");
    ASSERT_REFUSED((desc.depth_limit = small.depth, desc.depth_limit_level = 1, desc.width = 17), WRONG_CALL,
                   "9x8");
    ASSERT_REFUSED(desc.depth_limit_level = 11, WRONG_CALL, "depth_limit_level");
    assert_int_equal(gpucull_view_draw(view, &good), GPUCULL_OK);
    ASSERT_FAILS(gpucull_view_bind_visibility(view), WRONG_CALL, "compute_raster");
    assert_null(gpucull_glsl(context, GPUCULL_GLSL_TASK, (GpucullVariant){0}));

    assert_int_equal(level_add_kind(level, 1, (Kind){.own = true}), GPUCULL_OK);
    assert_int_equal(level_add_thing(level, 1, box_at(0, 0, 0, 1, 1)), GPUCULL_OK);
    ASSERT_REFUSED(desc.techniques.compute_raster = true, WRONG_CALL, "geometry");
    target_destroy(&small);
}

TEST(too_much_is_refused_before_it_is_read) {
    GpucullInstancesDesc desc = {.count = gpucull_context_limits(context).max_instances - 299,
                                 .matrices = &level->things[0].matrix,
                                 .mesh = level->kinds[0].handle};
    ASSERT_FAILS(gpucull_instances_add(level->scene, &desc, &(GpucullInstance){0}), LIMIT, "at most");
    GpucullScene *scene;
    GpucullSceneDesc motions = {.motions = &(GpucullMotion){.route_rate = 1},
                                .motion_count = GPUCULL_MAX_MOTIONS + 1};
    ASSERT_FAILS(gpucull_scene_create(context, &motions, &scene), LIMIT, "motions");
    assert_null(scene);
}

// A loader can stand a worse driver in for the real one.
static const char *replaced_name;
static GpucullGlFunction replacement;

static GpucullGlFunction load_with_replacement(const char *name) {
    return strcmp(name, replaced_name) == 0 ? replacement : assets.load(name);
}

static GpucullStatus create_context_with(const char *name, GpucullGlFunction function,
                                         GpucullContext **made) {
    replaced_name = name;
    replacement = function;
    return create_context(load_with_replacement, made);
}

static const GLubyte *GLAD_API_PTR old_version(GLenum name) {
    return name == GL_VERSION ? (const GLubyte *)"3.3 of long ago" : glGetString(name);
}

static void GLAD_API_PTR few_bindings(GLenum name, GLint64 *value) {
    glGetInteger64v(name, value);
    *value = name == GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS ? 8 : *value;
}

static void GLAD_API_PTR spoil_source(GLuint shader, GLsizei count, const GLchar *const *texts,
                                      const GLint *lengths) {
    (void)count, (void)texts, (void)lengths;
    glShaderSource(shader, 1, (const char *[]){"#version 450\nvoid main() { misspelt = 1; }"}, NULL);
}

TEST(a_driver_that_falls_short_is_named) {
    GpucullContext *other;
    GpucullScene *scene;
    ASSERT_FAILS(create_context(NULL, &other), WRONG_CALL, "loader");
    ASSERT_FAILS(create_context_with("glGetString", NULL, &other), UNSUPPORTED, "make a context current");
    ASSERT_FAILS(create_context_with("glGetString", (GpucullGlFunction)old_version, &other), UNSUPPORTED,
                 "3.3 of long ago");
    ASSERT_FAILS(create_context_with("glGetInteger64v", (GpucullGlFunction)few_bindings, &other), LIMIT,
                 "GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS of 8");
    assert_null(other);
    assert_int_equal(create_context_with("glShaderSource", (GpucullGlFunction)spoil_source, &other),
                     GPUCULL_OK);
    ASSERT_FAILS(gpucull_scene_create(other, NULL, &scene), SHADER, "misspelt");
    gpucull_context_destroy(other);
    // The library's contexts share one table of functions.
    assert_int_equal(create_context(assets.load, &other), GPUCULL_OK);
    gpucull_context_destroy(other);
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, check_and_tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_stale_handle_spoils_its_whole_call),
        CASE(a_matrix_that_is_not_finite_is_refused),
        CASE(the_gpu_skips_a_wrong_move_and_says_so),
        CASE(a_wrong_mesh_or_instance_is_refused),
        CASE(a_wrong_draw_is_refused),
        CASE(too_much_is_refused_before_it_is_read),
        CASE(a_driver_that_falls_short_is_named),
    };
    return cmocka_run_group_tests(tests, assets_load, assets_unload);
}
