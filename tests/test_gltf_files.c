// Files on disk, and the URIs between them.
#include "support/command.h"
#include "support/gltf_fixture.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void write_file(const char *path, const void *data, size_t size) {
    FILE *file = fopen(path, "wb");
    assert_true(file && fwrite(data, 1, size, file) == size && fclose(file) == 0);
}

// As text, after a byte-order mark.
static bool load_as(const char *path) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fputs("\xef\xbb\xbf\r\n", file);
    json_dumpf(fixture.file.root, file, JSON_INDENT(2));
    assert_int_equal(fclose(file), 0);
    gltf_free(&fixture.gltf);
    return gltf_load(&fixture.gltf, path, &fixture.desc, &fixture.error);
}

static void expect_triangle_from(const char *path, const char *uri) {
    SET("buffers.0.uri", "'%s'", uri);
    if (!load_as(path))
        fail_msg("%s", fixture.error.text);
    assert_corner_at(&fixture.gltf.model, 0, 2, 0, 1, 0);
}

TEST(buffers_lie_relative_to_the_file) {
    assert_true(mkdir("50%20", 0700) == 0 && mkdir("50%20/données", 0700) == 0);
    write_file("50%20/données/❤ 100%.bin", fixture.file.buffer, fixture.file.buffer_size);
    expect_triangle_from("50%20/Ünïcode.GLTF", "donn%C3%A9es/%e2%9d%a4%20100%25.bin");
    expect_triangle_from("50%20/plain.gltf", "données/❤ 100%.bin");
    expect_triangle_from("50%20/windows.gltf", ".\\\\données\\\\❤ 100%.bin");

    write_file("above.bin", fixture.file.buffer, fixture.file.buffer_size);
    expect_triangle_from("50%20/below.gltf", "../above.bin");
    char folder[512];
    Error uri;
    error_set(&uri, "file://%s/above.bin", getcwd(folder, sizeof folder));
    expect_triangle_from("50%20/absolute.gltf", uri.text);
}

TEST(embedded_buffers) {
    expect_triangle_from(
        "a.gltf",
        "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAA==");
    expect_triangle_from("a.gltf",
                         "DATA:;BASE64,AAAAAAAAAAAAAAAA\\r\\nAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAA%3D%3D");
    fixture_read();
}

TEST(a_glb_may_be_padded_with_zeros) {
    for (int padding = 0; padding < 4; padding++) {
        SET("extras", "[1e30, 'a\\u0000b%.*s']", padding, "...");
        size_t size;
        uint8_t *data = fixture_glb(&size);
        for (uint8_t *last = data + size - fixture.file.buffer_size - 9; *last == ' '; last--)
            *last = 0;
        assert_true(fixture_parse("padded.glb", data, size));
        free(data);
    }
}

TEST(only_regular_files_are_opened) {
    assert_int_equal(mkfifo("pipe.bin", 0600), 0);
    SET("buffers.0.uri", "'pipe.bin'");
    assert_false(load_as("pipe.gltf"));
    assert_line_holds(&fixture.error, "pipe.gltf: buffers[0].uri: pipe.bin: is not a regular file");
    assert_false(gltf_load(&fixture.gltf, ".", &fixture.desc, &fixture.error));
    assert_line_holds(&fixture.error, ".: is a folder");
    assert_false(gltf_load(&fixture.gltf, "citty", &fixture.desc, &fixture.error));
    assert_line_holds(&fixture.error, "citty: No such file or directory; a scene is city, asteroids");
}

TEST(a_file_over_the_limit_is_not_read) {
    write_file("vast.glb", "glTF", 4);
    assert_int_equal(truncate("vast.glb", (off_t)1 << 32), 0);
    assert_false(gltf_load(&fixture.gltf, "vast.glb", &fixture.desc, &fixture.error));
    assert_line_holds(&fixture.error, "is over the limit of 4 GiB");
}

TEST(with_no_path_no_file_is_opened) {
    write_file("here.bin", fixture.file.buffer, fixture.file.buffer_size);
    SET("buffers.0.uri", "'here.bin'");
    size_t size;
    uint8_t *data = fixture_glb(&size);
    assert_true(fixture_parse("here.glb", data, size));
    assert_false(fixture_parse(NULL, data, size));
    free(data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GLTF_TEST(buffers_lie_relative_to_the_file),  GLTF_TEST(embedded_buffers),
        GLTF_TEST(a_glb_may_be_padded_with_zeros),    GLTF_TEST(only_regular_files_are_opened),
        GLTF_TEST(a_file_over_the_limit_is_not_read), GLTF_TEST(with_no_path_no_file_is_opened),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
