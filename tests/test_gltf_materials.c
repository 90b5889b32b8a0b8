// Colours, textures and images.
#include "support/gltf_fixture.h"

#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>

#define REFERENCE "materials.0.pbrMetallicRoughness.baseColorTexture"

static void write_bytes(void *stream, void *data, int size) {
    fwrite(data, 1, (size_t)size, stream);
}

// Appends an image whose left half is red and whose right half is blue, with only a share of its bytes.
static void add_image(int width, int height, bool jpeg, double share) {
    uint32_t *pixels = calloc((size_t)width * (size_t)height, 4);
    for (int i = 0; i < width * height; i++)
        pixels[i] = i % width < width / 2 ? 0xff0000ff : 0xffff0000;
    char *data;
    size_t size;
    FILE *stream = open_memstream(&data, &size);
    if (jpeg)
        stbi_write_jpg_to_func(write_bytes, stream, width, height, 4, pixels, 100);
    else
        stbi_write_png_to_func(write_bytes, stream, width, height, 4, pixels, 0);
    fclose(stream);
    SET("images.+", "{'bufferView': %zu}",
        writer_add_view(&fixture.file, data, (size_t)(share * (double)size)));
    free(data);
    free(pixels);
}

TEST(colours_become_srgb_and_alpha_stays_linear) {
    SET(PRIMITIVE ".material", "0");
    SET("materials.0.pbrMetallicRoughness.baseColorFactor", "[0.5, 0.002, 7, 0.2]");
    SET_ARRAY(PRIMITIVE ".attributes.COLOR_0", uint8_t, GLTF_U8, 4, 51, 0, 255, 51, [11] = 0);
    SET("accessors.1.normalized", "true");
    const Mesh *mesh = fixture_read()->meshes;
    assert_int_equal(mesh->material.colour, 0xffff07bc);
    assert_int_equal(mesh->vertices[0].colour, 0xffff007c);
    assert_false(mesh->material.double_sided);

    SET("materials.0.alphaMode", "'BLEND'");
    mesh = fixture_read()->meshes;
    assert_int_equal(mesh->material.alpha, ALPHA_BLEND);
    assert_int_equal(mesh->material.colour, 0x33ff07bc);
    assert_int_equal(mesh->vertices[0].colour, 0x33ff007c);
}

TEST(masks_sides_and_other_material_models) {
    SET(PRIMITIVE ".material", "0");
    SET("extensionsRequired",
        "['KHR_materials_pbrSpecularGlossiness', 'KHR_materials_unlit', 'KHR_lights_punctual']");
    SET("materials.0", "{'alphaMode': 'MASK', 'alphaCutoff': 0.25, 'doubleSided': true}");
    SET("materials.0.extensions.KHR_materials_pbrSpecularGlossiness.diffuseFactor", "[0, 1, 0, 1]");
    Material material = fixture_read()->meshes[0].material;
    assert_int_equal(material.alpha, ALPHA_MASK);
    assert_true(material.alpha_cutoff == 0.25f && material.double_sided);
    assert_int_equal(material.colour, 0xff00ff00);
}

TEST(only_used_images_are_decoded_and_each_once) {
    fixture_add_texture();
    SET("images.0.uri", "'unused.png'");
    add_image(2, 1, false, 1);
    SET("images.2.bufferView", "2");
    SET("textures", "[{'source': 1, 'sampler': 0}, {'source': 2}]");
    SET("samplers.0", "{'wrapS': 33071, 'wrapT': 33648}");
    SET("materials.1.pbrMetallicRoughness.baseColorTexture.index", "1");
    SET("meshes.0.primitives.1", "{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}, 'material': 1}");
    const Model *model = fixture_read();
    assert_int_equal(fixture.warning_count, 0);
    assert_int_equal(model->image_count, 1);
    assert_memory_equal(model->images[0].pixels, ((uint32_t[]){0xff0000ff, 0xffff0000}), 8);
    const Material *first = &model->meshes[0].material, *second = &model->meshes[1].material;
    assert_true(first->texture == 1 && first->wrap[0] == WRAP_CLAMP && first->wrap[1] == WRAP_MIRROR);
    assert_true(second->texture == 1 && second->wrap[0] == WRAP_REPEAT);
}

TEST(a_large_jpeg_shrinks) {
    fixture_add_texture();
    add_image(3000, 8, true, 1);
    const Image *image = fixture_read()->images;
    assert_int_equal(image->width, 1024);
    assert_true(image->pixels[4 * 500] > 240 && image->pixels[4 * 520] < 15);
}

TEST(texture_transform_and_set_are_baked) {
    fixture_add_texture();
    add_image(16, 8, true, 1);
    SET_FLOATS(PRIMITIVE ".attributes.TEXCOORD_1", 2, 1, 2, 0, 0, 0, 0);
    SET(REFERENCE ".texCoord", "1");
    assert_true(fixture_read()->meshes[0].vertices[0].uv[1] == 2);

    SET(REFERENCE ".texCoord", "0");
    SET(REFERENCE ".extensions.KHR_texture_transform",
        "{'texCoord': 1, 'offset': [10, 20], 'scale': [3, 4], 'rotation': 1.5707963268}");
    const float *uv = fixture_read()->meshes[0].vertices[0].uv;
    assert_true(uv[0] == 18 && uv[1] == 17);
    SET(REFERENCE ".extensions.KHR_texture_transform.scale", "[1e300, 1]");
    fixture_expect_refusal("meshes[0].primitives[0].material: its texture transform overflows");
}

static void expect_white_image(const char *warning) {
    const Model *model = fixture_read();
    assert_int_equal(fixture.warning_count, 1);
    assert_line_holds(&fixture.warning, warning);
    assert_memory_equal(model->images[0].pixels, &(uint32_t){0xffffffff}, 4);
    SET("images", "[]");
}

TEST(an_image_that_cannot_be_had_is_a_warning) {
    fixture_add_texture();
    SET("images.0.uri", "'no%%20such.png'");
    expect_white_image("test.glb: images[0]: no such.png: No such file");
    SET("images.0.uri", "'data:image/gif,GIF89a'");
    expect_white_image("is not a PNG or a JPEG");
    add_image(16, 16, false, 0.6);
    expect_white_image("is damaged");
    add_image(20000, 1, false, 1);
    expect_white_image("is 20000x1, over the limit of 16384");
}

// Found by fuzzing: stb_image overruns its tables on these.
TEST(a_jpeg_with_unsound_tables_is_a_warning) {
    static const struct {
        size_t offset, length; // from the marker of the tables
        uint8_t value;
    } faults[] = {{5, 16, 0xff}, {1, 1, 0xfe}}; // 4,080 codes; and the tables turned into a comment
    fixture_add_texture();
    for (int i = 0; i < 2; i++) {
        size_t start = fixture.file.buffer_size;
        add_image(16, 16, true, 1);
        uint8_t *tables =
            memmem(fixture.file.buffer + start, fixture.file.buffer_size - start, "\xff\xc4", 2);
        memset(tables + faults[i].offset, faults[i].value, faults[i].length);
        expect_white_image("is damaged");
    }
}

TEST(a_texture_in_another_format_is_left_out) {
    fixture_add_texture();
    SET("extensionsRequired", "['KHR_texture_basisu']");
    SET("textures.0", "{'extensions': {'KHR_texture_basisu': {'source': 0}}}");
    assert_int_equal(fixture_read()->meshes[0].material.texture, 0);
    assert_line_holds(&fixture.warning, "textures are left out");
}

TEST(textures_past_the_limit_are_left_out) {
    fixture_add_texture();
    add_image(2, 1, false, 1);
    for (int i = 1; i <= MODEL_MAX_TEXTURES; i++) {
        add_image(2, 1, false, 1);
        SET("textures.+", "{'source': %d}", i);
        SET("materials.+", "{'pbrMetallicRoughness': {'baseColorTexture': {'index': %d}}}", i);
        SET("meshes.0.primitives.+", "{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}, 'material': %d}", i);
    }
    const Model *model = fixture_read();
    assert_int_equal(model->image_count, MODEL_MAX_TEXTURES);
    assert_int_equal(model->meshes[MODEL_MAX_TEXTURES].material.texture, 0);
    assert_int_equal(fixture.warning_count, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GLTF_TEST(colours_become_srgb_and_alpha_stays_linear),
        GLTF_TEST(masks_sides_and_other_material_models),
        GLTF_TEST(only_used_images_are_decoded_and_each_once),
        GLTF_TEST(a_large_jpeg_shrinks),
        GLTF_TEST(texture_transform_and_set_are_baked),
        GLTF_TEST(an_image_that_cannot_be_had_is_a_warning),
        GLTF_TEST(a_jpeg_with_unsound_tables_is_a_warning),
        GLTF_TEST(a_texture_in_another_format_is_left_out),
        GLTF_TEST(textures_past_the_limit_are_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
