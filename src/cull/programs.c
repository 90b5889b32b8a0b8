// The library's own programs, and the GLSL that it gives to the caller's.
#include "cull/context.h"

#include "gl/source.h"

#define INSTANCE_PASSES(output)                                                                              \
    {"cull/instances.comp", "#define LATE false\n" output},                                                  \
        {"cull/two_phase.comp", "#define LATE false\n" output}, {                                            \
        "cull/two_phase.comp", "#define LATE true\n" output                                                  \
    }

static const struct {
    const char *path, *defines;
} computes[PROGRAM_OPAQUE_INSTANCES] = {
    [PROGRAM_ZERO] = {"cull/zero.comp", ""},
    [PROGRAM_MOVE] = {"cull/move.comp", "#define FROM_BUFFER false"},
    [PROGRAM_MOVE_FROM_BUFFER] = {"cull/move.comp", "#define FROM_BUFFER true"},
    [PROGRAM_REFIT] = {"cull/refit.comp", ""},
    [PROGRAM_INSTANCES] = INSTANCE_PASSES("#define MESHLETS 0"),
    INSTANCE_PASSES("#define MESHLETS 1\n#define MESH_TASKS false"),
    INSTANCE_PASSES("#define MESHLETS 1\n#define MESH_TASKS true"),
    [PROGRAM_COMPACT] = {"cull/compact_commands.comp", ""},
    [PROGRAM_COUNT_COMMANDS] = {"cull/count_commands.comp", ""},
    [PROGRAM_PYRAMID_FROM_DEPTH] = {"cull/pyramid.comp", "#define UPPER false\n#define FROM_KEYS false"},
    [PROGRAM_PYRAMID_FROM_KEYS] = {"cull/pyramid.comp", "#define UPPER false\n#define FROM_KEYS true"},
    [PROGRAM_PYRAMID_UPPER] = {"cull/pyramid.comp", "#define UPPER true\n#define FROM_KEYS false"},
    [PROGRAM_ADVANCE] = {"cull/advance.comp", ""},
    [PROGRAM_MESHLETS] = {"cull/meshlets.comp", ""},
    [PROGRAM_RACE] = {"cull/race.comp", ""},
    [PROGRAM_WINNERS] = {"cull/winners.comp", ""},
    [PROGRAM_RASTER] = {"raster/triangles.comp", ""},
    [PROGRAM_TILES] = {"raster/tiles.comp", ""},
};

static bool start(GpucullContext *context, int program) {
    ProgramDesc desc = {0};
    if (program < PROGRAM_OPAQUE_INSTANCES) {
        desc.compute = computes[program].path;
        desc.defines = computes[program].defines;
    } else {
        GpucullVariant variant = {
            program < PROGRAM_OPAQUE_TRIANGLES ? GPUCULL_DRAW_INSTANCES : GPUCULL_DRAW_TRIANGLES,
            (GpucullPlaneMode)((program - PROGRAM_OPAQUE_INSTANCES) % GPUCULL_PLANE_MODE_COUNT), true};
        desc.vertex = "raster/opaque.vert";
        desc.fragment = "raster/opaque.frag";
        desc.starts.vertex = context_glsl(context, GPUCULL_GLSL_VERTEX, variant);
        desc.starts.fragment = context_glsl(context, GPUCULL_GLSL_FRAGMENT, variant);
        if (!desc.starts.vertex || !desc.starts.fragment)
            return false;
    }
    return program_start(&context->programs[program], &context->driver, &desc, &context->error);
}

bool context_build_programs(GpucullContext *context, uint64_t programs) {
    programs &= ~context->finished_programs;
    for (int i = 0; programs >> i; i++)
        if (programs & PROGRAM_BIT(i) && !start(context, i))
            return false;
    for (int i = 0; programs >> i; i++)
        if (programs & PROGRAM_BIT(i) && !program_finish(&context->programs[i], &context->error))
            return false;
    context->finished_programs |= programs;
    return true;
}

// NULL where that kind of draw has no such stage.
static const char *file_of(GpucullGlsl part, GpucullDrawKind kind) {
    static const char *const vertices[GPUCULL_DRAW_KIND_COUNT] = {
        "cull/api/own.vert", "cull/api/instances.vert", "cull/api/triangles.vert"};
    if (part == GPUCULL_GLSL_TASK || part == GPUCULL_GLSL_MESH)
        return kind != GPUCULL_DRAW_MESHLETS ? NULL
               : part == GPUCULL_GLSL_TASK   ? "cull/meshlets.task"
                                             : "cull/api/meshlets.mesh";
    return part == GPUCULL_GLSL_VERTEX     ? vertices[kind]
           : part == GPUCULL_GLSL_FRAGMENT ? "cull/api/keep.frag"
                                           : "raster/pixel.glsl";
}

static char *compose(GpucullContext *context, GpucullGlsl part, GpucullVariant variant) {
    static const GLenum stages[GPUCULL_GLSL_COUNT] = {GL_VERTEX_SHADER, GL_TASK_SHADER_NV, GL_MESH_SHADER_NV,
                                                      GL_FRAGMENT_SHADER, GL_COMPUTE_SHADER};
    static const char *const plane_modes[GPUCULL_PLANE_MODE_COUNT] = {
        "", "#define PLANES_CULL\n", "#define PLANES_CLIP\n", "#define PLANES_DISCARD\n"};
    const Driver *driver = &context->driver;
    char defines[256];
    snprintf(defines, sizeof defines, "%s%s%s%s%s",
             variant.kind == GPUCULL_DRAW_OWN ? "" : plane_modes[variant.plane_mode],
             variant.to_visibility ? "#define TO_VISIBILITY\n" : "",
             variant.kind == GPUCULL_DRAW_INSTANCES ? "#define WHOLE_INSTANCES\n" : "",
             variant.kind == GPUCULL_DRAW_MESHLETS && driver->software ? "#define LOSES_VARYINGS\n" : "",
             part == GPUCULL_GLSL_FRAGMENT ? "#define FRAGMENT_STAGE\n" : "");

    Source body = {0}, whole = {0};
    bool ok = source_add_file(&body, driver, defines, file_of(part, variant.kind), &context->error);
    if (ok) {
        source_add_version(&whole, driver, stages[part]);
        source_add_private(&whole, body.text);
        ok = !whole.failed || NO_MEMORY(context, "a shader's text");
    }
    deallocate(body.text);
    if (!ok)
        deallocate(whole.text);
    return ok ? whole.text : NULL;
}

const char *context_glsl(GpucullContext *context, GpucullGlsl part, GpucullVariant variant) {
    char **text = &context->glsl[part][variant.kind][variant.plane_mode][variant.to_visibility];
    if (!*text)
        *text = compose(context, part, variant);
    return *text;
}

static bool check_variant(GpucullContext *context, GpucullGlsl part, GpucullVariant variant) {
    bool is_listed = variant.kind == GPUCULL_DRAW_INSTANCES || variant.kind == GPUCULL_DRAW_TRIANGLES;
    if ((unsigned)part >= GPUCULL_GLSL_COUNT || (unsigned)variant.kind >= GPUCULL_DRAW_KIND_COUNT ||
        (unsigned)variant.plane_mode >= GPUCULL_PLANE_MODE_COUNT || !file_of(part, variant.kind) ||
        (variant.to_visibility && !is_listed))
        return WRONG_CALL(context, "no draw has that part of GLSL in that variant");
    return variant.kind != GPUCULL_DRAW_MESHLETS || context->driver.mesh_api != MESH_API_NONE ||
           FAIL_AS(GPUCULL_ERROR_UNSUPPORTED, &context->error, "%s has no mesh shaders",
                   context->driver.renderer);
}

const char *gpucull_glsl(GpucullContext *context, GpucullGlsl part, GpucullVariant variant) {
    if (!context)
        return NULL;
    if (part == GPUCULL_GLSL_VISIBILITY)
        variant = (GpucullVariant){0};
    const char *text = check_variant(context, part, variant) ? context_glsl(context, part, variant) : NULL;
    context_status(context, text != NULL);
    return text;
}
