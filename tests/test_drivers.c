// What can be checked on a driver that executes nothing: that it takes every program and every call, and how
// many draws it is handed. It runs where GPUCULL_RENDERER holds a part of the renderer's name, as in
//
//     GPUCULL_RENDERER=radeonsi tools/on-driver radeonsi build/release/tests/test_drivers
#include "app/arguments.h"
#include "app/schedule.h"
#include "app/session.h"
#include "cull/context.h"
#include "draw/renderer.h"
#include "draw/shading.h"
#include "support/unit.h"
#include "util/memory.h"

#include <EGL/egl.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

static uint64_t draws;

// A count draw is charged its maximum: before Mesa 24.1, iris issues that many from the CPU.
#define SPY(name, cost, parameters, ...)                                                                     \
    static void(*real_##name) parameters;                                                                    \
    static void spy_##name parameters {                                                                      \
        draws += (uint64_t)(cost);                                                                           \
        real_##name(__VA_ARGS__);                                                                            \
    }
SPY(glDrawArrays, 1, (GLenum mode, GLint first, GLsizei count), mode, first, count)
SPY(glDrawArraysIndirect, 1, (GLenum mode, const void *at), mode, at)
SPY(glDrawElementsIndirect, 1, (GLenum mode, GLenum type, const void *at), mode, type, at)
SPY(glMultiDrawArraysIndirect, count, (GLenum mode, const void *at, GLsizei count, GLsizei stride), mode, at,
    count, stride)
SPY(glMultiDrawElementsIndirect, count,
    (GLenum mode, GLenum type, const void *at, GLsizei count, GLsizei stride), mode, type, at, count, stride)
SPY(glMultiDrawElementsIndirectCount, most,
    (GLenum mode, GLenum type, const void *at, GLintptr count_at, GLsizei most, GLsizei stride), mode, type,
    at, count_at, most, stride)

// Takes the place of EGL's, through which the demo and the library both load OpenGL.
GLADapiproc eglGetProcAddress(const char *name) {
    GLADloadfunc load;
    *(void **)&load = dlsym(RTLD_NEXT, "eglGetProcAddress");
#define DIVERT(function)                                                                                     \
    if (strcmp(name, #function) == 0 || strcmp(name, #function "ARB") == 0) {                                \
        real_##function = (__typeof__(real_##function))load(name);                                           \
        return (GLADapiproc)spy_##function;                                                                  \
    }
    DIVERT(glDrawArrays)
    DIVERT(glDrawArraysIndirect)
    DIVERT(glDrawElementsIndirect)
    DIVERT(glMultiDrawArraysIndirect)
    DIVERT(glMultiDrawElementsIndirect)
    DIVERT(glMultiDrawElementsIndirectCount)
    return load(name);
}

static void check(bool done, const char *context, const Error *error) {
    if (!done)
        fail_msg("%s: %s", context, error->text);
}

// The settings point into a buffer that the next call reuses.
static Settings parse(const char *scene, const char *options) {
    static char line[512], *words[64];
    snprintf(line, sizeof line, "render %s --size 320x180 -o unused.png %s", scene, options);
    size_t count = 0;
    for (char *rest = line; (words[count] = strtok_r(rest, " ", &rest));)
        count++;
    Settings settings;
    Error error;
    check(settings_parse(&settings, words, &error), options, &error);
    return settings;
}

static void open_scene(Session *session, const char *scene, const char *options) {
    const char *renderer = getenv("GPUCULL_RENDERER");
    if (!renderer)
        skip();
    Settings settings = parse(scene, options);
    settings.command = COMMAND_VERIFY; // for a debug context
    Error error;
    check(session_open(session, &settings, &error), scene, &error);
    if (!strstr(session->driver.renderer, renderer ? renderer : ""))
        fail_msg("the renderer is %s, and not %s", session->driver.renderer, renderer);
    check(session_load(session, &settings, settings.instances.items[0], NULL, &error), scene, &error);
}

// Returns the draws of the last frame, which has a history to work from.
static uint64_t draw_frames(Session *session, const Settings *settings, CullMode mode) {
    for (uint32_t i = 0; i < 3; i++) {
        FrameOptions options = schedule_options(settings, session->scene, mode, i);
        FrameReport report;
        Error error;
        draws = 0;
        check(frame_render(session->frame, &options, &error), mode_name(mode), &error);
        frame_take_report(session->frame, true, &report);
    }
    return draws;
}

static bool runs(const Session *session, CullMode mode) {
    Error reason;
    return mode_check(mode, &session->driver, scene_instance_count(session->scene), &reason);
}

static void build_variant(ScenePrograms *programs, Variant variant) {
    Error error;
    check(scene_programs_use(programs, variant, &error), "a program of the scene", &error);
}

// For each plane mode, and each kind of draw that needs no mesh shader.
static void build_draws(ScenePrograms *programs, Variant variant) {
    for (variant.kind = GPUCULL_DRAW_INSTANCES; variant.kind <= GPUCULL_DRAW_TRIANGLES; variant.kind++)
        for (variant.plane_mode = 0; variant.plane_mode < GPUCULL_PLANE_MODE_COUNT; variant.plane_mode++)
            build_variant(programs, variant);
}

static void build_scene_programs(ScenePrograms *programs) {
    for (int bits = 0; bits < 32; bits++) {
        Variant variant = {.writes = WRITES_COLOUR,
                           .masked = bits & 1,
                           .double_sided = bits & 2,
                           .flat_shading = bits & 4,
                           .debug_colours = bits & 8,
                           .shadows = bits & 16};
        build_draws(programs, variant);
        variant.deferred = true;
        for (; !variant.masked && !variant.double_sided && variant.writes <= WRITES_SLOPES; variant.writes++)
            build_variant(programs, variant);
    }
    build_draws(programs, (Variant){.writes = WRITES_NOTHING});
    build_draws(programs, (Variant){.writes = WRITES_NOTHING, .masked = true});
    build_draws(programs, (Variant){.writes = WRITES_NOTHING, .masked = true, .to_visibility = true});
}

TEST(every_program_builds) {
    Session session;
    open_scene(&session, "city", "--instances 100");
    GpucullContext *context;
    assert_int_equal(gpucull_context_create(&(GpucullContextDesc){.load = eglGetProcAddress}, &context),
                     GPUCULL_OK);
    check(context_build_programs(context, PROGRAM_BIT(PROGRAM_COUNT) - 1), "the library", &context->error);

    Renderer renderer;
    renderer_create(&renderer, &session.driver, context, session.scene);
    build_scene_programs(&renderer.programs);
    print_message("%d programs of the library and %u of the scene\n", PROGRAM_COUNT, renderer.programs.count);
    renderer_destroy(&renderer);
    gpucull_context_destroy(context);
    session_close(&session);
}

TEST(every_mode_draws_with_every_option) {
    static const char *const scenes[][2] = {
        {"city", "--instances 3000"},
        {"city", "--instances 3000 --hide subgroup,anisotropy"},
        {"swarm", "--instances 3000"},
    };
    static const char *const options[] = {
        "",
        "--lod 0 --ortho 50 --overlay --bounds --pyramid 1",
        "--shadows --aa",
        "--cull-plane 1,0,0,0 --plane-mode cull",
        "--cull-plane 1,0,0,0 --plane-mode clip",
        "--cull-plane 1,0,0,0 --plane-mode discard",
        "--cull-plane 1,0,0,0 --plane-mode clip --shadows --aa",
        "--colour fate --overview --cull-eye 0,50,0 --cull-target 9,0,0",
        "--colour lod",
        "--colour meshlet",
        "--colour cell",
    };
    for (size_t s = 0; s < COUNT_OF(scenes); s++) {
        Session session;
        open_scene(&session, scenes[s][0], scenes[s][1]);
        for (size_t i = 0; i < COUNT_OF(options); i++) {
            print_message("%s %s %s\n", scenes[s][0], scenes[s][1], options[i]);
            Settings settings = parse(scenes[s][0], options[i]);
            for (CullMode mode = 0; mode < MODE_COUNT; mode++)
                if (mode != MODE_MESH_SHADER || runs(&session, mode))
                    draw_frames(&session, &settings, mode);
        }
        session_close(&session);
    }
}

TEST(a_frame_of_the_whole_city_issues_few_draws) {
    Session session;
    open_scene(&session, "city", "");
    Settings settings = parse("city", "");
    for (CullMode mode = 0; mode < MODE_COUNT; mode++)
        if (runs(&session, mode)) {
            uint64_t count = draw_frames(&session, &settings, mode);
            print_message("%s: %llu draws\n", mode_name(mode), (unsigned long long)count);
            assert_in_range(count, 1, 2000);
        }
    session_close(&session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_program_builds),
        cmocka_unit_test(every_mode_draws_with_every_option),
        cmocka_unit_test(a_frame_of_the_whole_city_issues_few_draws),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
