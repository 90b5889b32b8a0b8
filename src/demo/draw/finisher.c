#include "draw/finisher.h"

#include "draw/shading.h"
#include "gl/program.h"

#include <stdio.h>

static bool use(GLuint *program, ProgramDesc files, const char *choice, const FinishDesc *desc,
                Error *error) {
    char defines[320];
    snprintf(defines, sizeof defines, "%s#define %s\n", desc->defines, choice);
    files.defines = defines;
    return program_use(program, desc->driver, &files, error);
}

static bool draw(Finisher *finisher, bool haze, const FinishDesc *desc, Error *error) {
    if (!use(&finisher->draws[haze], (ProgramDesc){.vertex = "draw/sky.vert", .fragment = "draw/sky.frag"},
             haze ? "HAZE true" : "HAZE false", desc, error))
        return false;
    (haze ? glEnable : glDisable)(GL_BLEND);
    glDepthFunc(haze ? GL_LESS : GL_EQUAL);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return true;
}

static bool finish_by_drawing(Finisher *finisher, const Target *target, const FinishDesc *desc,
                              Error *error) {
    if (!finisher->no_vertices)
        glCreateVertexArrays(1, &finisher->no_vertices);
    glBindVertexArray(finisher->no_vertices);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, (GLsizei)target->width, (GLsizei)target->height);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    // The depth buffer is both tested and sampled, which OpenGL allows after a barrier while nothing writes
    // it.
    glBindTextureUnit(UNIT_PICTURE_DEPTH, target->depth);
    glTextureBarrier();
    glEnable(GL_DEPTH_TEST);
    glDepthMask(GL_FALSE);
    glColorMaski(1, GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    bool ok = (!desc->has_haze || draw(finisher, true, desc, error)) && draw(finisher, false, desc, error);
    glColorMaski(1, GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthMask(GL_TRUE);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_BLEND);
    return ok;
}

bool finisher_run(Finisher *finisher, const Target *target, const FinishDesc *desc, Error *error) {
    if (desc->driver->software && !desc->shadows)
        return finish_by_drawing(finisher, target, desc, error);
    if (!use(&finisher->computes[desc->shadows], (ProgramDesc){.compute = "draw/finish.comp"},
             desc->shadows ? "SHADOWS 1" : "SHADOWS 0", desc, error))
        return false;
    target_dispatch(target);
    return true;
}

void finisher_destroy(Finisher *finisher) {
    for (int i = 0; i < 2; i++) {
        glDeleteProgram(finisher->computes[i]);
        glDeleteProgram(finisher->draws[i]);
    }
    glDeleteVertexArrays(1, &finisher->no_vertices);
}
