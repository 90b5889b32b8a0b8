#include "draw/programs.h"

#include "draw/shading.h"
#include "gl/program.h"
#include "util/memory.h"

#include <stdlib.h>
#include <string.h>

void scene_programs_destroy(ScenePrograms *programs) {
    for (uint32_t i = 0; i < programs->count; i++)
        glDeleteProgram(programs->built[i].program);
    free(programs->built);
}

static BuiltProgram *find(ScenePrograms *programs, Variant variant) {
    for (uint32_t i = 0; i < programs->count; i++)
        if (memcmp(&programs->built[i].variant, &variant, sizeof variant) == 0)
            return &programs->built[i];
    APPEND(programs->built, programs->count, (BuiltProgram){.variant = variant});
    return &programs->built[programs->count - 1];
}

static bool start(const ScenePrograms *programs, BuiltProgram *built, Error *error) {
    Variant variant = built->variant;
    char defines[512];
    snprintf(defines, sizeof defines,
             "%s%s#define WRITES %d\n#define HAS_HOLES %d\n#define DOUBLE_SIDED %d\n#define HAS_FLAT_SHADING "
             "%d\n#define DEBUGGING %d\n#define SHADOWS %d\n#define NAMES_INSTANCES %d\n",
             programs->scene_defines, variant.deferred ? "#define DEFERRED\n" : "", variant.writes,
             variant.masked, variant.double_sided, variant.flat_shading, variant.debug_colours,
             variant.shadows, variant.names_instances);
    GpucullContext *context = programs->context;
    GpucullVariant of_draw = {variant.kind, variant.plane_mode, variant.to_visibility};
    ProgramDesc desc = {.defines = defines};
    if (variant.deferred) {
        desc.compute = "draw/deferred.comp";
        desc.starts.compute = gpucull_glsl(context, GPUCULL_GLSL_VISIBILITY, of_draw);
    } else if (variant.kind == GPUCULL_DRAW_MESHLETS) {
        desc.mesh = "draw/scene.mesh";
        desc.starts.task = gpucull_glsl(context, GPUCULL_GLSL_TASK, of_draw);
        desc.starts.mesh = gpucull_glsl(context, GPUCULL_GLSL_MESH, of_draw);
    } else {
        desc.vertex = "draw/scene.vert";
        desc.starts.vertex = gpucull_glsl(context, GPUCULL_GLSL_VERTEX, of_draw);
    }
    if (!variant.deferred) {
        desc.fragment = "draw/scene.frag";
        desc.starts.fragment = gpucull_glsl(context, GPUCULL_GLSL_FRAGMENT, of_draw);
    }
    return program_start(&built->program, programs->driver, &desc, error);
}

bool scene_programs_start(ScenePrograms *programs, Variant variant, Error *error) {
    BuiltProgram *built = find(programs, variant);
    return built->program || start(programs, built, error);
}

bool scene_programs_use(ScenePrograms *programs, Variant variant, Error *error) {
    BuiltProgram *built = find(programs, variant);
    built->finished = built->finished || (scene_programs_start(programs, variant, error) &&
                                          program_finish(&built->program, error));
    glUseProgram(built->program);
    return built->finished;
}
