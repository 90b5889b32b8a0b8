#include "shadows/maps.h"

#include "gl/buffer.h"
#include "gl/program.h"

static void free_maps(ShadowMaps *maps) {
    for (int i = 0; i < MAX_CASCADES; i++)
        target_destroy(&maps->layers[i]);
    glDeleteTextures(3, (GLuint[]){maps->maps, maps->seeds, maps->limit});
}

void shadow_maps_destroy(ShadowMaps *maps) {
    free_maps(maps);
    glDeleteTextures(1, &maps->receivers);
    glDeleteBuffers(1, &maps->uniforms);
    glDeleteProgram(maps->receivers_program);
    glDeleteProgram(maps->limit_program);
    glDeleteProgram(maps->keep_program);
}

static GLuint create_layers(const char *label, GLenum format, uint32_t size) {
    GLuint texture = 0;
    glCreateTextures(GL_TEXTURE_2D_ARRAY, 1, &texture);
    glTextureStorage3D(texture, 1, format, (GLsizei)size, (GLsizei)size, MAX_CASCADES);
    glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTextureParameteri(texture, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glObjectLabel(GL_TEXTURE, texture, -1, label);
    return texture;
}

static void fit_maps(ShadowMaps *maps, uint32_t size, bool in_compute) {
    if (maps->layers[0].width == size && maps->layers[0].for_compute == in_compute)
        return;
    free_maps(maps);
    GLenum format = in_compute ? GL_R32F : GL_DEPTH_COMPONENT32F;
    maps->maps = create_layers("shadow maps", format, size);
    maps->seeds = create_layers("shadow seeds", GL_R32UI, size / SEED_TEXELS);
    maps->limit = texture_create("shadow depth limit", GL_R32F, size / SEED_TEXELS, size / SEED_TEXELS);
    glClearTexImage(maps->seeds, 0, GL_RED_INTEGER, GL_UNSIGNED_INT, NULL);
    for (uint32_t i = 0; i < MAX_CASCADES; i++) {
        Target *layer = &maps->layers[i];
        *layer = (Target){.width = size, .height = size, .for_compute = in_compute};
        glGenTextures(1, &layer->depth);
        glTextureView(layer->depth, GL_TEXTURE_2D, maps->maps, format, 0, 1, i, 1);
        if (in_compute)
            continue;
        glCreateFramebuffers(1, &layer->framebuffer);
        glNamedFramebufferTexture(layer->framebuffer, GL_DEPTH_ATTACHMENT, layer->depth, 0);
        glNamedFramebufferDrawBuffer(layer->framebuffer, GL_NONE);
    }
}

static void fit_receivers(ShadowMaps *maps, const Target *picture) {
    if (maps->width == picture->width && maps->height == picture->height)
        return;
    glDeleteTextures(1, &maps->receivers);
    maps->receivers = texture_create("shadow receivers", GL_RGBA32F, picture->width, picture->height);
    maps->width = picture->width;
    maps->height = picture->height;
}

bool shadow_maps_begin(ShadowMaps *maps, const Driver *driver, const Sun *sun, const Target *picture,
                       bool in_compute, bool seeds, Error *error) {
    if (!program_use(&maps->receivers_program, driver, &(ProgramDesc){.compute = "shadows/receivers.comp"},
                     error))
        return false;
    fit_maps(maps, sun->map_size, in_compute);
    fit_receivers(maps, picture);
    if (!maps->uniforms)
        maps->uniforms = buffer_create("sun", sizeof *sun, NULL);
    glNamedBufferSubData(maps->uniforms, 0, sizeof *sun, sun);
    glBindBufferBase(GL_UNIFORM_BUFFER, BIND_SUN, maps->uniforms);
    glBindImageTexture(IMAGE_SHADOW_OUTPUT, maps->receivers, 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA32F);
    glBindImageTexture(IMAGE_SEEDS, maps->seeds, 0, GL_TRUE, 0, GL_READ_WRITE, GL_R32UI);
    glUniform1i(0, seeds);
    target_dispatch(picture);
    return true;
}

static void fill(GLuint texture, uint32_t threads) {
    glBindImageTexture(IMAGE_SHADOW_OUTPUT, texture, 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_R32F);
    glDispatchCompute(threads / PIXEL_GROUP_SIZE, threads / PIXEL_GROUP_SIZE, 1);
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
}

bool shadow_maps_take_limit(ShadowMaps *maps, const Driver *driver, uint32_t cascade, Error *error) {
    if (!program_use(&maps->limit_program, driver, &(ProgramDesc){.compute = "shadows/limit.comp"}, error))
        return false;
    glUniform1i(0, (GLint)cascade);
    fill(maps->limit, maps->layers[cascade].width / SEED_TEXELS);
    return true;
}

bool shadow_maps_keep(ShadowMaps *maps, const Driver *driver, GpucullContext *context, uint32_t cascade,
                      Error *error) {
    ProgramDesc desc = {.compute = "shadows/keep_map.comp",
                        .starts.compute =
                            gpucull_glsl(context, GPUCULL_GLSL_VISIBILITY, (GpucullVariant){0})};
    if (!program_use(&maps->keep_program, driver, &desc, error))
        return false;
    fill(maps->layers[cascade].depth, maps->layers[cascade].width);
    return true;
}

void shadow_maps_bind(const ShadowMaps *maps) {
    glBindTextures(UNIT_RECEIVERS, 2, (GLuint[]){maps->receivers, maps->maps});
}
