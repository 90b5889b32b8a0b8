#include "hud/views.h"

#include "gl/buffer.h"
#include "gl/program.h"
#include "hud/wire.h"

#include <math.h>

void views_free(Views *views) {
    glDeleteProgram(views->overview_program);
    glDeleteProgram(views->pyramid_program);
    glDeleteProgram(views->bounds_list_program);
    glDeleteProgram(views->bounds_program);
    glDeleteTextures(1, &views->map);
    glDeleteBuffers(1, &views->boxes);
    glDeleteVertexArrays(1, &views->vertex_array);
}

static void dispatch_over_cells(uint32_t cells) {
    glUniform1ui(0, cells);
    glDispatchCompute(cells < MAX_GROUPS ? cells : MAX_GROUPS, 1, 1);
}

// Looks down on the part of the scene within the far plane's reach, and on the eye unless that would leave
// the scene a speck. Turning the camera does not move the map.
static Camera map_camera(const Scene *scene, const Camera *camera) {
    Camera map = {0};
    double size = aabb_width(&scene->subject);
    for (int axis = 0; axis < 3; axis += 2) {
        double min = scene->subject.min[axis], max = scene->subject.max[axis];
        double eye = fmin(fmax(camera->eye[axis], min - 2 * size), max + 2 * size);
        double reach = 1.5 * camera->far_plane + 2 * camera->ortho_half_height;
        if (eye >= min && eye <= max) {
            min = fmax(min, eye - reach);
            max = fmin(max, eye + reach);
        }
        min = fmin(min, eye);
        max = fmax(max, eye);
        map.eye[axis] = map.target[axis] = (min + max) / 2;
        map.ortho_half_height = fmax(map.ortho_half_height, fmax(0.55 * (max - min), 1e-9));
    }
    map.target[1] = -1;
    return map;
}

bool views_add_overview(Views *views, const Driver *driver, const HudInput *input, Canvas *canvas, Box square,
                        Error *error) {
    if (!program_use(&views->overview_program, driver, &(ProgramDesc){.compute = "hud/overview.comp"}, error))
        return false;
    int size = square.width;
    if (views->map_size != size) {
        glDeleteTextures(1, &views->map);
        views->map = texture_create("overview", GL_R32UI, (uint32_t)size, (uint32_t)size);
        views->map_size = size;
    }
    const Camera *camera = culling_camera(input);
    Pane pane = {canvas, square, map_camera(input->scene, camera)};
    double scale = 0.5 * size / pane.camera.ortho_half_height;
    double spacing = size / sqrt(fmax(scene_instance_count(input->scene), 1));

    glClearTexImage(views->map, 0, GL_RED_INTEGER, GL_UNSIGNED_INT, NULL);
    glBindImageTexture(IMAGE_HUD, views->map, 0, GL_FALSE, 0, GL_READ_WRITE, GL_R32UI);
    glUniform2f(1, (float)(0.5 * size + (camera->eye[0] - pane.camera.eye[0]) * scale),
                (float)(0.5 * size + (camera->eye[2] - pane.camera.eye[2]) * scale));
    glUniform1f(2, (float)scale);
    glUniform1f(3, (float)fmin(0.8 * spacing, 12));
    glMemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
    glUniform1i(4, false);
    dispatch_over_cells(input->cell_count);
    glUniform1i(4, true);
    for (uint32_t i = 0; i < input->shadow_view_count; i++) {
        glBindImageTextures(IMAGE_SHADOW_FATES, 1, &input->shadow_fates[i]);
        dispatch_over_cells(input->cell_count);
    }
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_TEXTURE_UPDATE_BARRIER_BIT);

    glBindTextureUnit(UNIT_OVERVIEW, views->map);
    canvas_box(canvas, square, INK_PANEL | INK_OPAQUE)->kind = QUAD_OVERVIEW;
    wire_add_frustum(&pane, camera, input->scene, (float)canvas->column / 8, INK_TEXT);
    return true;
}

bool views_draw_pyramid(Views *views, const Driver *driver, const HudInput *input, Error *error) {
    if (!program_use(&views->pyramid_program, driver, &(ProgramDesc){.compute = "hud/pyramid.comp"}, error))
        return false;
    double range[2];
    scene_depth_range(input->scene, culling_camera(input), range);
    glUniform1i(0, (GLint)input->options->pyramid_level);
    glUniform2f(1, (float)fmax(range[0], range[1] / 1000), (float)(range[1] * 1.01));
    glBindImageTexture(IMAGE_HUD, input->colour_texture, 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA8);
    glMemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT);
    glDispatchCompute((input->width + 7) / 8, (input->height + 7) / 8, 1);
    glMemoryBarrier(GL_FRAMEBUFFER_BARRIER_BIT | GL_TEXTURE_UPDATE_BARRIER_BIT);
    return true;
}

bool views_draw_bounds(Views *views, const Driver *driver, const HudInput *input, Error *error) {
    ProgramDesc lines = {.vertex = "hud/bounds.vert", .fragment = "hud/bounds.frag"};
    if (!program_build(&views->bounds_program, driver, &lines, error) ||
        !program_use(&views->bounds_list_program, driver, &(ProgramDesc){.compute = "hud/bounds.comp"},
                     error))
        return false;
    if (!views->boxes) {
        views->boxes = buffer_create("boxes", (BOXES_FIRST + MAX_BOXES) * sizeof(uint32_t), NULL);
        glCreateVertexArrays(1, &views->vertex_array);
    }
    const uint32_t empty_command[BOXES_FIRST] = {0, 1, 0, 0};
    glNamedBufferSubData(views->boxes, 0, sizeof empty_command, empty_command);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, BIND_BOXES, views->boxes);
    dispatch_over_cells(input->cell_count);
    glMemoryBarrier(GL_COMMAND_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT |
                    GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);

    glUseProgram(views->bounds_program);
    glBindTextureUnit(UNIT_HUD_DEPTH, input->depth_texture);
    glBindVertexArray(views->vertex_array);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, views->boxes);
    glDrawArraysIndirect(GL_LINES, NULL);
    return true;
}
