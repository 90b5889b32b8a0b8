#include "gl/source.h"

#include "base/allocator.h"
#include "gpucull.h"

#include <string.h>

enum {
    MAX_FILES = 40
};

typedef struct Includes {
    const EmbeddedFile *table,
        *files[MAX_FILES]; // a file's place here is its number in the compiler's messages
    int count;
} Includes;

void source_append(Source *source, const char *text, size_t length) {
    source->failed = source->failed || !RESERVE(source->text, source->capacity, source->length + length + 1);
    if (source->failed)
        return;
    memcpy(source->text + source->length, text, length);
    source->length += (uint32_t)length;
    source->text[source->length] = 0;
}

void source_put(Source *source, const char *text) {
    source_append(source, text, strlen(text));
}

static void put_line_number(Source *source, int line, int file) {
    char text[32];
    snprintf(text, sizeof text, "#line %d %d\n", line, file);
    source_put(source, text);
}

// NOLINTNEXTLINE(misc-no-recursion): each file is entered once, so MAX_FILES bounds the depth
static bool include(Source *source, Includes *includes, const char *path, Error *error) {
    char name[256];
    snprintf(name, sizeof name, "shaders/%s", path);
    const EmbeddedFile *file = embedded_lookup(includes->table, name);
    if (!file || includes->count == MAX_FILES)
        return FAIL_AS(GPUCULL_ERROR_SHADER, error, "cannot include %s", name);
    for (int i = 0; i < includes->count; i++)
        if (includes->files[i] == file)
            return true;
    int number = includes->count++, line_number = 1;
    includes->files[number] = file;

    put_line_number(source, 1, number);
    for (const char *line = (const char *)file->begin; *line; line_number++) {
        size_t length = strcspn(line, "\n");
        length += line[length] != 0;
        char included[128];
        if (strncmp(line, "#include", 8) != 0)
            source_append(source, line, length);
        else if (sscanf(line, "#include \"%127[^\"]", included) == 1 &&
                 !include(source, includes, included, error))
            return false;
        else
            put_line_number(source, line_number + 1, number);
        line += length;
    }
    return true;
}

void source_add_version(Source *source, const Driver *driver, GLenum stage) {
    bool is_460 = driver->glsl_version >= 460;
    source_put(source, is_460 ? "#version 460 core\n" : "#version 450 core\n");
    if (stage == GL_VERTEX_SHADER && !is_460)
        source_put(source, "#extension GL_ARB_shader_draw_parameters : require\n");
    if (driver->atomic64)
        source_put(
            source,
            "#extension GL_ARB_gpu_shader_int64 : require\n#extension GL_NV_shader_atomic_int64 : require\n");
    if (stage != GL_TASK_SHADER_NV && stage != GL_MESH_SHADER_NV)
        return;
    source_put(source, driver->mesh_api == MESH_API_EXT ? "#extension GL_EXT_mesh_shader : require\n"
                                                        : "#extension GL_NV_mesh_shader : require\n");
    if (driver->subgroup_ballot)
        source_put(source, "#extension GL_KHR_shader_subgroup_basic : require\n"
                           "#extension GL_KHR_shader_subgroup_ballot : require\n");
}

bool source_add_file(Source *source, const Driver *driver, const char *defines, const char *path,
                     Error *error) {
    source_put(source, driver->glsl_version >= 460
                           ? "#define BASE_INSTANCE gl_BaseInstance\n#define DRAW_NUMBER gl_DrawID\n"
                           : "#define BASE_INSTANCE gl_BaseInstanceARB\n#define DRAW_NUMBER gl_DrawIDARB\n");
    source_put(source, driver->mesh_api == MESH_API_EXT ? "#define MESH_API_EXT\n" : "");
    source_put(source, driver->subgroup_ballot ? "#define HAS_BALLOT\n" : "");
    source_put(source, driver->atomic64 ? "#define HAS_ATOMIC64\n" : "");
    source_put(source, driver->software ? "#define IS_SOFTWARE true\n" : "#define IS_SOFTWARE false\n");
    source_put(source, defines ? defines : "");
    source_put(source, "\n#define GPUCULL_GLSL\n");

    Includes includes = {.table = driver->files};
    if (!include(source, &includes, "layout.h", error) || !include(source, &includes, path, error))
        return false;
    source_put(source, "// files:");
    for (int i = 0; i < includes.count; i++) {
        char entry[128];
        snprintf(entry, sizeof entry, " %d:%s", i, strrchr(includes.files[i]->name, '/') + 1);
        source_put(source, entry);
    }
    source_put(source, "\n");
    return !source->failed ||
           FAIL_AS(GPUCULL_ERROR_NO_MEMORY, error, "no memory for the text of shaders/%s", path);
}
