#include "gl/buffer.h"

static GLuint create(const char *label, size_t bytes, const void *data, GLbitfield flags) {
    GLuint buffer = 0;
    glCreateBuffers(1, &buffer);
    // OpenGL has no empty buffers, but a scene may have empty arrays.
    glNamedBufferStorage(buffer, bytes ? (GLsizeiptr)bytes : 16, bytes ? data : NULL, flags);
    glObjectLabel(GL_BUFFER, buffer, -1, label);
    return buffer;
}

GLuint buffer_create(const char *label, size_t bytes, const void *data) {
    return create(label, bytes, data, GL_DYNAMIC_STORAGE_BIT);
}

GLuint buffer_create_on_gpu(const char *label, size_t bytes) {
    return create(label, bytes, NULL, 0);
}

GLuint buffer_create_mapped(const char *label, size_t bytes, GLbitfield access, void **memory) {
    access |= GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    GLuint buffer = create(label, bytes, NULL, access | GL_CLIENT_STORAGE_BIT);
    *memory = buffer_bytes(buffer) ? glMapNamedBufferRange(buffer, 0, (GLsizeiptr)bytes, access) : NULL;
    return buffer;
}

void buffer_zero(GLuint buffer) {
    glClearNamedBufferData(buffer, GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, NULL);
}

uint64_t buffer_bytes(GLuint buffer) {
    GLint64 bytes = 0;
    if (buffer)
        glGetNamedBufferParameteri64v(buffer, GL_BUFFER_SIZE, &bytes);
    return (uint64_t)bytes;
}

GLuint buffer_texture_create(GLuint buffer, GLenum format) {
    GLuint texture = 0;
    glCreateTextures(GL_TEXTURE_BUFFER, 1, &texture);
    glTextureBuffer(texture, format, buffer);
    return texture;
}

GLuint texture_create(const char *label, GLenum format, uint32_t width, uint32_t height) {
    GLuint texture = 0;
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    glTextureStorage2D(texture, 1, format, (GLsizei)width, (GLsizei)height);
    glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTextureParameteri(texture, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glObjectLabel(GL_TEXTURE, texture, -1, label);
    return texture;
}

GLint texture_fact(GLuint texture, GLenum name) {
    GLint value = 0;
    glGetTextureLevelParameteriv(texture, 0, name, &value);
    return value;
}
