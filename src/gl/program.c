#include "gl/program.h"

#include "base/allocator.h"
#include "gl/source.h"
#include "gpucull.h"

#include <string.h>

typedef struct Stage {
    GLenum kind;
    const char *path, *start;
} Stage;

static bool attach(GLuint program, const Driver *driver, const Stage *stage, const char *defines,
                   Error *error) {
    Source source = {0};
    if (stage->start)
        source_put(&source, stage->start);
    else
        source_add_version(&source, driver, stage->kind);
    bool ok = stage->path ? source_add_file(&source, driver, defines, stage->path, error)
                          : !source.failed ||
                                FAIL_AS(GPUCULL_ERROR_NO_MEMORY, error, "no memory for a shader's text");
    if (ok) {
        GLuint shader = glCreateShader(stage->kind);
        glShaderSource(shader, 1, (const char *const *)&source.text, NULL);
        // The label is the key to the file numbers in the compiler's messages.
        const char *files = strstr(source.text, "// files:");
        glObjectLabel(GL_SHADER, shader, (GLsizei)least_of(strcspn(files, "\n"), 255), files);
        glCompileShader(shader);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    deallocate(source.text);
    return ok;
}

bool program_start(GLuint *program, const Driver *driver, const ProgramDesc *desc, Error *error) {
    if (*program)
        return true;
    // The EXT task and mesh stages have the same numbers as the NV ones.
    const Stage stages[] = {{GL_FRAGMENT_SHADER, desc->fragment, desc->starts.fragment},
                            {GL_TASK_SHADER_NV, desc->task, desc->starts.task},
                            {GL_MESH_SHADER_NV, desc->mesh, desc->starts.mesh},
                            {GL_VERTEX_SHADER, desc->vertex, desc->starts.vertex},
                            {GL_COMPUTE_SHADER, desc->compute, desc->starts.compute}};
    GLuint built = glCreateProgram();
    for (const Stage *stage = stages; stage < stages + COUNT_OF(stages); stage++) {
        if ((stage->path || stage->start) && !attach(built, driver, stage, desc->defines, error)) {
            glDeleteProgram(built);
            return false;
        }
        if (stage->path)
            glObjectLabel(GL_PROGRAM, built, -1, stage->path);
    }
    glLinkProgram(built);
    *program = built;
    return true;
}

bool program_finish(GLuint *program, Error *error) {
    GLint linked = GL_TRUE;
    if (*program)
        glGetProgramiv(*program, GL_LINK_STATUS, &linked);
    if (linked)
        return true;

    char name[128], files[256] = "", log[600];
    glGetObjectLabel(GL_PROGRAM, *program, sizeof name, NULL, name);
    glGetProgramInfoLog(*program, sizeof log, NULL, log);
    GLuint shaders[3];
    GLint count = 0, compiled = GL_TRUE;
    glGetAttachedShaders(*program, COUNT_OF(shaders), &count, shaders);
    for (GLint i = 0; i < count && compiled; i++) {
        glGetShaderiv(shaders[i], GL_COMPILE_STATUS, &compiled);
        if (!compiled) {
            glGetShaderInfoLog(shaders[i], sizeof log, NULL, log);
            glGetObjectLabel(GL_SHADER, shaders[i], sizeof files, NULL, files);
        }
    }
    glDeleteProgram(*program);
    *program = 0;
    return FAIL_AS(GPUCULL_ERROR_SHADER, error, "the driver cannot build shaders/%s: %s%s", name, log, files);
}

bool program_build(GLuint *program, const Driver *driver, const ProgramDesc *desc, Error *error) {
    return *program || (program_start(program, driver, desc, error) && program_finish(program, error));
}

bool program_use(GLuint *program, const Driver *driver, const ProgramDesc *desc, Error *error) {
    if (!program_build(program, driver, desc, error))
        return false;
    glUseProgram(*program);
    return true;
}
