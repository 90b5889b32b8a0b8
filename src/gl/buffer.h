#pragma once

#include <glad/gl.h>
#include <stddef.h>
#include <stdint.h>

// Immutable storage that glNamedBufferSubData can write, named for debuggers. NULL data leaves it undefined.
GLuint buffer_create(const char *label, size_t bytes, const void *data);

// The same, but only copies, clears and shaders can write it.
GLuint buffer_create_on_gpu(const char *label, size_t bytes);

// In host memory, and mapped for good with `access`. `*memory` is NULL where the driver has too little.
GLuint buffer_create_mapped(const char *label, size_t bytes, GLbitfield access, void **memory);

void buffer_zero(GLuint buffer);
uint64_t buffer_bytes(GLuint buffer); // 0 for buffer 0

// A view for texelFetch and imageLoad, which the limit on a storage block does not bind.
GLuint buffer_texture_create(GLuint buffer, GLenum format);

// One level, unfiltered.
GLuint texture_create(const char *label, GLenum format, uint32_t width, uint32_t height);

// A parameter of its first level, such as GL_TEXTURE_WIDTH.
GLint texture_fact(GLuint texture, GLenum name);
