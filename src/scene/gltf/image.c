#include "scene/gltf/image.h"

#include "base/memory.h"
#include "scene/gltf/jpeg.h"
#include "scene/gltf/view.h"

#include <limits.h>
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_SIDE = 16384,
    KEPT_SIDE = 1024,
    KEPT_PIXELS = 128 << 20,       // of all images together
    PARALLEL_PIXELS = 4096 * 4096, // larger images take turns, so that many cores do not multiply the memory
};

typedef struct ImageSource {
    uint32_t index;
    const char *uri; // or NULL, and then:
    Bytes bytes;
} ImageSource;

static bool is_same(const ImageSource *a, const ImageSource *b) {
    if (a->uri || b->uri)
        return a->uri && b->uri && strcmp(a->uri, b->uri) == 0;
    return a->bytes.data == b->bytes.data && a->bytes.size == b->bytes.size;
}

uint32_t image_request(Reader *reader, Entry image) {
    uint32_t *texture = &reader->image_textures[image.index];
    if (*texture || reader->image_source_count == MODEL_MAX_TEXTURES)
        return *texture;
    ImageSource source = {.index = image.index, .uri = field_string(reader, image.json, "uri")};
    Entry view = field_entry(reader, image.json, "bufferView", "bufferViews");
    if (!source.uri && view.json)
        source.bytes = view_bytes(reader, view);
    // Some exporters list a file again for each material.
    for (uint32_t i = 0; i < reader->image_source_count; i++)
        if (is_same(&source, &reader->image_sources[i]))
            return *texture = i + 1;
    APPEND(reader->image_sources, reader->image_source_count, source);
    return *texture = reader->image_source_count;
}

// Averages boxes of pixels, each weighted by its alpha, so that the colour under a hole does not bleed out.
static Image shrink(const Image *full, uint32_t side) {
    Image small = {NULL, full->width < side ? full->width : side, full->height < side ? full->height : side};
    uint8_t *pixel = small.pixels = NEW(uint8_t, 4 * small.width * small.height);
    for (size_t y = 0; y < small.height; y++)
        for (size_t x = 0; x < small.width; x++, pixel += 4) {
            uint64_t sums[3] = {0}, weights = 0, count = 0;
            size_t left = x * full->width / small.width, right = (x + 1) * full->width / small.width;
            size_t top = y * full->height / small.height, bottom = (y + 1) * full->height / small.height;
            for (size_t row = top; row < bottom; row++)
                for (size_t column = left; column < right; column++, count++) {
                    const uint8_t *source = full->pixels + 4 * (row * full->width + column);
                    for (int i = 0; i < 3; i++)
                        sums[i] += source[i] * (source[3] + 1u);
                    weights += source[3] + 1u;
                }
            for (int i = 0; i < 3; i++)
                pixel[i] = (uint8_t)(sums[i] / weights);
            pixel[3] = (uint8_t)(weights / count - 1);
        }
    return small;
}

static bool decode_pixels(Bytes bytes, uint32_t side, Image *image, Error *error) {
    int width, height;
    uint8_t *pixels = stbi_load_from_memory(bytes.data, (int)bytes.size, &width, &height, NULL, 4);
    if (!pixels)
        return FAIL(error, "is damaged");
    *image = shrink(&(Image){pixels, (uint32_t)width, (uint32_t)height}, side);
    stbi_image_free(pixels);
    return true;
}

static bool decode(Bytes bytes, uint32_t side, Image *image, Error *error) {
    // glTF allows only these two, and stb_image's other decoders are less hardened.
    bool is_jpeg = bytes_start_with(bytes, "\xff\xd8");
    if (!is_jpeg && !bytes_start_with(bytes, "\x89PNG"))
        return FAIL(error, "is not a PNG or a JPEG");
    if (is_jpeg && !jpeg_tables_are_sound(bytes))
        return FAIL(error, "is damaged");
    int width, height;
    if (bytes.size > INT_MAX || !stbi_info_from_memory(bytes.data, (int)bytes.size, &width, &height, NULL))
        return FAIL(error, "is damaged or too large");
    if (width > MAX_SIDE || height > MAX_SIDE)
        return FAIL(error, "is %dx%d, over the limit of %d a side", width, height, MAX_SIDE);
    if (width * height <= PARALLEL_PIXELS)
        return decode_pixels(bytes, side, image, error);
    bool decoded;
#pragma omp critical(gltf_large_image)
    decoded = decode_pixels(bytes, side, image, error);
    return decoded;
}

static bool load(const ImageSource *source, const char *base, uint32_t side, Image *image, Error *error) {
    if (!source->uri)
        return decode(source->bytes, side, image, error);
    size_t size;
    uint8_t *data = uri_read(source->uri, base, &size, error);
    bool decoded = data && decode((Bytes){data, size}, side, image, error);
    free(data);
    return decoded;
}

void images_decode(Reader *reader) {
    Model *model = &reader->result->model;
    uint32_t count = model->image_count = reader->image_source_count, side = KEPT_SIDE, done = 0;
    model->images = NEW(Image, count);
    while (count * side * side > KEPT_PIXELS)
        side /= 2;

#pragma omp parallel for schedule(dynamic) if (count > 1)
    for (uint32_t i = 0; i < count; i++) {
        const ImageSource *source = &reader->image_sources[i];
        Error cause;
        bool loaded = load(source, reader->path, side, &model->images[i], &cause);
        if (!loaded)
            model->images[i] = (Image){memset(NEW(uint8_t, 4), 255, 4), 1, 1};
#pragma omp critical(gltf_progress)
        {
            if (!loaded)
                reader_warn(reader, "images[%u]: %s; drawing without it", source->index, cause.text);
            progress_step(reader->desc->progress, "Decoding images", (double)++done / count);
        }
    }
}
