#include "cull/depth_pyramid.h"

#include "cull/pyramid.h"
#include "gl/buffer.h"
#include "gl/program.h"
#include "layout.h"

bool depth_pyramid_prepare(DepthPyramid *pyramid, const Driver *driver, uint32_t width, uint32_t height,
                           Error *error) {
    static const char *const defines[] = {"#define FIRST_LEVEL 0",
                                          "#define FIRST_LEVEL int(PYRAMID_LEVELS_A_PASS)\n#define UPPER"};
    for (int i = 0; i < 2; i++)
        if (!program_build(&pyramid->programs[i], driver,
                           &(ProgramDesc){.compute = "cull/pyramid.comp", .defines = defines[i]}, error))
            return false;
    if (pyramid->width != width || pyramid->height != height) {
        glDeleteTextures(1, &pyramid->texture);
        pyramid->texture =
            texture_create("depth pyramid", GL_R32F, width + PYRAMID_SIZE(width, 1),
                           PYRAMID_BOTTOM(height, PYRAMID_LEVELS) + (height >> (PYRAMID_LEVELS - 1)));
        pyramid->width = width;
        pyramid->height = height;
    }
    glBindTextureUnit(UNIT_PYRAMID, pyramid->texture);
    return true;
}

void depth_pyramid_destroy(DepthPyramid *pyramid) {
    glDeleteProgram(pyramid->programs[0]);
    glDeleteProgram(pyramid->programs[1]);
    glDeleteTextures(1, &pyramid->texture);
}

void depth_pyramid_build(const DepthPyramid *pyramid, GLuint depth_texture) {
    glBindTextureUnit(UNIT_DEPTH, depth_texture);
    glBindImageTexture(IMAGE_TARGET, pyramid->texture, 0, GL_FALSE, 0, GL_READ_WRITE, GL_R32F);
    for (uint32_t i = 0; i < 2; i++) {
        uint32_t top = (i + 1) * PYRAMID_LEVELS_A_PASS;
        glUseProgram(pyramid->programs[i]);
        glDispatchCompute(PYRAMID_SIZE(pyramid->width, top), PYRAMID_SIZE(pyramid->height, top), 1);
        glMemoryBarrier(i == 0 ? GL_SHADER_IMAGE_ACCESS_BARRIER_BIT : GL_TEXTURE_FETCH_BARRIER_BIT);
    }
    glBindTextureUnit(UNIT_PYRAMID, pyramid->texture);
}
