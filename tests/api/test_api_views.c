// What views promise beyond a right picture: that they cull, what they remember, and what they cost.
#include "painter.h"
#include "support/unit.h"

#include <stdlib.h>

static GpucullContext *context;
static Level *level;
static GpucullView *view;
static Shot shot;

static int set_up(void **state) {
    (void)state;
    shot = (Shot){.lens = lens_plain(), .techniques.occlusion = true};
    GpucullContextDesc desc = {.load = assets.load, .on_error = engine_give_up};
    return gpucull_context_create(&desc, &context) || !(level = level_create(context, 1)) ||
           gpucull_view_create(level->scene, &view);
}

static int tear_down(void **state) {
    (void)state;
    gpucull_view_destroy(view);
    level_destroy(level);
    gpucull_context_destroy(context);
    return 0;
}

// A wall hides everything from the plain lens but itself and three small cubes.
static void build_wall(uint32_t hidden) {
    level_add_kind(level, 0, (Kind){.solid = CUBE});
    level_add_thing(level, 0, box_at(0, 0, 30, 20, 1));
    for (int i = 0; i < 3; i++)
        level_add_thing(level, 0, box_at((float)i - 1, 0, 35, 0.3f, 0.3f));
    for (uint32_t i = 0; i < hidden; i++)
        level_add_thing(level, 0,
                        box_at((float)(i % 31) - 15, (float)(i % 23) - 11, -(float)(i % 29), 0.3f, 0.3f));
}

static GpucullCounts counts_of(GpucullView *which, const Shot *how) {
    static Picture picture;
    paint_through(which, level, how, false, &picture);
    return picture.counts;
}

// A view with no history draws all that it sees in the late phase.
static void assert_remembers(GpucullCounts counts) {
    assert_int_equal(counts.instances.out, 4);
    assert_int_equal(counts.instances_late, 0);
}

static void settle(void) {
    gpucull_view_forget(view);
    counts_of(view, &shot);
    counts_of(view, &shot);
}

TEST(occlusion_works_in_every_convention_for_depth) {
    const GLenum formats[] = {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT16};
    build_wall(300);
    for (int i = 0; i < 24; i++) {
        shot.lens = lens_plain();
        shot.lens.reversed = i & 1;
        shot.lens.zero_to_one = i & 2;
        shot.lens.parallel = i & 4;
        shot.lens.depth_format = formats[i / 8];
        if (shot.lens.parallel)
            shot.lens.left = shot.lens.bottom = -(shot.lens.right = shot.lens.top = 18);
        settle();
        assert_remembers(counts_of(view, &shot));
    }
}

TEST(history_survives_every_change) {
    build_wall(200);
    settle();
    // Enough come to split the cells of those in sight, and to make every buffer grow.
    level_add_kind(level, 1, (Kind){.solid = BALL, .list = 7});
    for (uint32_t i = 0; i < 3000; i++)
        level_add_thing(level, i % 50 == 0, box_at((float)(i % 7), 0, -(float)(i % 50), 0.3f, 0.3f));
    assert_remembers(paint_and_check(view, level, &shot));

    for (Thing *thing = level->things; thing < level->things + level->count; thing++) {
        thing->matrix.rows[0][0] *= -1;
        thing->matrix.rows[1][3] += 0.1f;
        gpucull_instances_move(level->scene, &thing->handle, &thing->matrix, 1);
    }
    assert_remembers(paint_and_check(view, level, &shot));

    while (level->count > 1000)
        gpucull_instances_remove(level->scene, &level->things[--level->count].handle, 1);
    level_remove_kind(level, 1);
    assert_remembers(paint_and_check(view, level, &shot));

    gpucull_view_forget(view);
    GpucullCounts counts = paint_and_check(view, level, &shot);
    assert_int_equal(counts.instances_late, counts.instances.out);
}

TEST(views_keep_their_own_histories_in_a_few_bits) {
    build_wall(2000);
    settle();
    GpucullView *other;
    Shot behind = shot;
    behind.lens.eye[2] = 20;
    gpucull_view_create(level->scene, &other);
    for (int frame = 0; frame < 2; frame++) {
        assert_true(counts_of(other, &behind).instances.out > 500);
        assert_remembers(counts_of(view, &shot));
    }
    assert_in_range(gpucull_view_memory(other).history, 1, level->count);
    gpucull_view_destroy(other);
}

TEST(a_plane_culls_cells_instances_and_meshlets) {
    level_add_kind(level, 0, (Kind){.solid = FINE_BALL});
    level_add_thing(level, 0, box_at(0, 0, 0, 10, 10));
    level_add_thing(level, 0, box_at(-15, 0, 0, 1, 1));
    shot.techniques = (GpucullTechniques){.meshlets = true};
    GpucullCounts whole = paint_and_check(view, level, &shot);
    shot.plane_count = 1;
    shot.planes[0][0] = 1;
    shot.planes[0][3] = -8;
    GpucullCounts halved = paint_and_check(view, level, &shot);
    assert_int_equal(whole.instances.out, 2);
    assert_int_equal(halved.instances.out, 1);
    assert_in_range(halved.meshlets.out, 1, whole.meshlets.out / 2 - 1);
    shot.planes[0][3] = -11;
    assert_int_equal(paint_and_check(view, level, &shot).cells.out, 0);
}

TEST(a_scene_may_be_empty_and_a_matrix_extreme) {
    const GpucullTechniques techniques[] = {
        {0}, {.occlusion = true, .meshlets = true}, {.occlusion = true, .compute_raster = true}};
    for (int step = 0; step < 4; step++) {
        if (step == 1) {
            build_wall(0);
            level_add_thing(level, 0, box_at(0, 1, 37, 0.2f, 0));
            level_add_thing(level, 0, box_at(0, 0, 0, 0, 0));
            level_add_thing(level, 0, box_at(1e18f, -1e18f, 1e18f, 1e-30f, 1e17f));
        } else if (step == 2) {
            level_remove(level, level->count);
        } else if (step == 3) {
            level_remove_kind(level, 0);
        }
        for (size_t i = 0; i < COUNT_OF(techniques); i++) {
            shot.techniques = techniques[i];
            assert_int_equal(paint_and_check(view, level, &shot).instances.out != 0, step == 1);
        }
    }
}

TEST(a_mesh_may_have_no_triangles) {
    GpucullGeometry *geometry;
    assert_int_equal(gpucull_geometry_build(&(GpucullGeometryDesc){0}, &geometry), GPUCULL_OK);
    gpucull_mesh_add(level->scene, &(GpucullMeshDesc){.geometry = geometry}, &level->kinds[0].handle);
    gpucull_geometry_destroy(geometry);
    level_add(level, 10);
    for (int i = 0; i < 3; i++) {
        shot.techniques =
            (GpucullTechniques){.occlusion = true, .meshlets = i == 1, .compute_raster = i == 2};
        assert_int_equal(counts_of(view, &shot).triangles.out, 0);
    }
}

TEST(a_scene_in_constant_change_stops_growing) {
    level_add_kind(level, 0, (Kind){.solid = CUBE});
    level_add(level, 3000);
    shot.lens.far_plane = 2;
    GpucullMemory settled = {0};
    for (int frame = 0; frame < 200; frame++) {
        level_remove(level, 300);
        level_add(level, 300);
        (frame % 2 ? level_move : level_move_from_buffer)(level, 300);
        level_add_kind(level, 1, (Kind){.solid = frame % SOLID_COUNT});
        counts_of(view, &shot);
        level_remove_kind(level, 1);
        settled = frame == 50 ? gpucull_view_memory(view) : settled;
    }
    GpucullMemory last = gpucull_view_memory(view);
    assert_in_range(last.instances, 1, settled.instances * 11 / 10);
    assert_int_equal(last.geometry, settled.geometry);
}

// More than one piece of the staging memory holds, and enough for threads.
TEST(every_one_of_very_many_moves_arrives) {
    enum {
        COUNT = 100000
    };
    static GpucullMatrix matrices[COUNT];
    static GpucullInstance handles[COUNT];
    level_add_kind(level, 0, (Kind){.solid = CUBE});
    shot.techniques.occlusion = false;
    for (uint32_t round = 0; round < 3; round++) {
        // One in a hundred is in sight. The second round moves in bulk, and the third mirrors them all.
        for (uint32_t i = 0; i < COUNT; i++)
            matrices[i] =
                box_at(0, 0, i % 100 == round ? 0 : 100 + (float)(i % 777), 0.01f, round == 2 ? -1 : 1);
        GpucullInstancesDesc desc = {.count = COUNT, .matrices = matrices, .mesh = level->kinds[0].handle};
        if (round == 0)
            gpucull_instances_add(level->scene, &desc, handles);
        else
            gpucull_instances_move(level->scene, handles, matrices, COUNT);
        assert_int_equal(counts_of(view, &shot).instances.out, COUNT / 100);
        for (uint32_t i = round; i < COUNT; i += 100) {
            matrices[i].rows[2][3] = 500;
            gpucull_instances_move(level->scene, &handles[i], &matrices[i], 1);
        }
        assert_int_equal(counts_of(view, &shot).instances.out, 0);
    }
}

TEST(cells_grow_tight_again_after_their_instances_scatter) {
    level_add_kind(level, 0, (Kind){.solid = CUBE});
    level_add(level, 4000);
    shot.lens.far_plane = 12;
    shot.techniques.occlusion = false;
    for (int from_buffer = 0; from_buffer < 2; from_buffer++) {
        (from_buffer ? level_move_from_buffer : level_move)(level, 2000);
        assert_true(counts_of(view, &shot).instances.in > 3500);
        for (int frame = 0; frame < 40; frame++)
            counts_of(view, &shot);
        assert_in_range(paint_and_check(view, level, &shot).instances.in, 1, 2800);
    }
}

typedef struct Seen {
    float corners[3][4]; // a position from the eye, and the vertex's number in the engine's mesh
    float point[3];
    uint32_t instance, triangle, padding[3];
} Seen;

static const char SEE[] = "layout(local_size_x = 1) in;\n"
                          "struct Level { vec4 corners[3]; vec3 point; uint instance, triangle; };\n"
                          "layout(std430, binding = 0) buffer Pass { Level levels[]; };\n"
                          "void main() {\n"
                          "    ivec2 at = ivec2(gl_WorkGroupID.xy);\n"
                          "    Level seen = Level(vec4[3](vec4(0), vec4(0), vec4(0)), vec3(0), ~0u, 0u);\n"
                          "    if (gpucull_depth(at) > 0.0) {\n"
                          "        GpucullPixel pixel = gpucull_pixel(at);\n"
                          "        for (int i = 0; i < 3; i++) {\n"
                          "            seen.corners[i] = vec4(pixel.corner[i].position, "
                          "packUnorm4x8(pixel.corner[i].colour) & 0xffffu);\n"
                          "            seen.point += pixel.weights[i] * pixel.corner[i].position;\n"
                          "        }\n"
                          "        seen.instance = pixel.instance;\n"
                          "        seen.triangle = pixel.triangle;\n"
                          "    }\n"
                          "    levels[at.y * gl_NumWorkGroups.x + at.x] = seen;\n"
                          "}\n";

// The number of the engine's triangle that has these corners in this order.
static uint32_t triangle_of(const Solid *solid, const Seen *seen) {
    for (uint32_t at = 0; at < solid->index_count; at++) {
        uint32_t same = 0;
        for (uint32_t i = 0; i < 3; i++)
            same += solid->indices[at / 3 * 3 + (at + i) % 3] == (uint32_t)seen->corners[i][3];
        if (same == 3)
            return at / 3;
    }
    fail_msg("a pixel's corners are those of no triangle");
    return 0;
}

static void check_corners(const Seen *seen, const Solid *solid) {
    const Thing *thing = level->things;
    while (thing->handle.index != seen->instance)
        assert_true(++thing < level->things + level->count);
    for (int i = 0; i < 3; i++)
        for (int axis = 0; axis < 3; axis++) {
            const float *row = thing->matrix.rows[axis],
                        *own = solid->vertices[(int)seen->corners[i][3]].position;
            float placed = row[0] * own[0] + row[1] * own[1] + row[2] * own[2] + row[3] - shot.lens.eye[axis];
            assert_float_equal(seen->corners[i][axis], placed, 1e-4f);
        }
}

TEST(a_pixel_knows_its_instance_its_triangle_and_its_place_there) {
    static Seen pixels[MOST_PIXELS];
    const Solid *solid = &assets.solids[BALL];
    const Lens *lens = &shot.lens;
    level_add_kind(level, 0, (Kind){.solid = BALL});
    level_add(level, 200);
    level_add_thing(level, 0, box_at(-12, 0, 36, 3, 6)); // passes beside the eye
    shot.techniques.compute_raster = true;
    counts_of(view, &shot);

    const char *start = gpucull_glsl(context, GPUCULL_GLSL_VISIBILITY, (GpucullVariant){0});
    GLuint buffer = engine_buffer(sizeof pixels, NULL);
    gpucull_view_bind_visibility(view);
    glUseProgram(engine_program(&(ShaderText){GL_COMPUTE_SHADER, {start, SEE}}, 1));
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
    glDispatchCompute(lens->width, lens->height, 1);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glGetNamedBufferSubData(buffer, 0, sizeof pixels, pixels);

    uint32_t covered = 0, engines[1024] = {0};
    for (uint32_t i = 0; i < lens->width * lens->height; i++) {
        const Seen *seen = &pixels[i];
        if (seen->instance == ~0u)
            continue;
        covered++;
        check_corners(seen, solid);
        assert_in_range(seen->triangle, 0, COUNT_OF(engines) - 1);
        uint32_t *known = &engines[seen->triangle], triangle = 1 + triangle_of(solid, seen);
        assert_int_equal(*known ? *known : triangle, triangle);
        *known = triangle;
        uint32_t column = i % lens->width, row = i / lens->width;
        float x = (seen->point[0] / -seen->point[2] - lens->left) / (lens->right - lens->left),
              y = (seen->point[1] / -seen->point[2] - lens->bottom) / (lens->top - lens->bottom);
        assert_float_equal(x * (float)lens->width - (float)column, 0.5f, 0.02f);
        assert_float_equal(y * (float)lens->height - (float)row, 0.5f, 0.02f);
    }
    assert_true(covered > 1000);
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(occlusion_works_in_every_convention_for_depth),
        CASE(history_survives_every_change),
        CASE(views_keep_their_own_histories_in_a_few_bits),
        CASE(a_plane_culls_cells_instances_and_meshlets),
        CASE(a_scene_may_be_empty_and_a_matrix_extreme),
        CASE(a_mesh_may_have_no_triangles),
        CASE(a_scene_in_constant_change_stops_growing),
        CASE(every_one_of_very_many_moves_arrives),
        CASE(cells_grow_tight_again_after_their_instances_scatter),
        CASE(a_pixel_knows_its_instance_its_triangle_and_its_place_there),
    };
    return cmocka_run_group_tests(tests, assets_load, assets_unload);
}
