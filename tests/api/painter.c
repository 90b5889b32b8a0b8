#include "painter.h"

#include "gl_state.h"
#include "shaders.h"
#include "support/unit.h"

typedef struct Painting {
    Level *level;
    const Shot *shot;
    LensMatrices matrices;
    Target target;
    uint32_t last_list; // in this stage
} Painting;

static Random scrambler;

static Painting begin(Level *level, const Shot *shot) {
    const Lens *lens = &shot->lens;
    Painting painting = {level, shot, lens_matrices(lens),
                         target_create(lens->width, lens->height, lens->depth_format), 0};
    gl_state_tidy();
    target_clear(&painting.target, lens->reversed);
    return painting;
}

static void set_output(const Painting *painting) {
    const Lens *lens = &painting->shot->lens;
    gl_state_tidy();
    glBindFramebuffer(GL_FRAMEBUFFER, painting->target.framebuffer);
    glClipControl(GL_LOWER_LEFT, lens->zero_to_one ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(lens->reversed ? GL_GREATER : GL_LESS);
}

// What the library sets by itself for uploaded geometry.
static void set_own_input(Painting *painting) {
    const Shot *shot = painting->shot;
    const float *origin = painting->matrices.origin;
    mat4 view_projection;
    glm_mat4_mul(painting->matrices.projection, painting->matrices.view, view_projection);
    glUniformMatrix4fv(AT_VIEW_PROJECTION, 1, GL_FALSE, view_projection[0]);
    glUniform3fv(AT_ORIGIN, 1, origin);
    for (uint32_t i = 0; i < 8; i++)
        (i < shot->plane_count ? glEnable : glDisable)(GL_CLIP_DISTANCE0 + i);
    // llvmpipe clips with every distance that a shader writes, where none is enabled.
    for (uint32_t i = 0; i < GPUCULL_MAX_PLANES; i++) {
        const double *plane = i < shot->plane_count ? shot->planes[i] : (const double[4]){0, 0, 0, 1};
        glUniform4f(AT_PLANES + (GLint)i, (float)plane[0], (float)plane[1], (float)plane[2],
                    (float)(plane[3] + plane[0] * origin[0] + plane[1] * origin[1] + plane[2] * origin[2]));
    }
    glBindVertexArray(assets.vertex_arrays[painting->level->short_indices]);
    glViewport(0, 0, (GLsizei)shot->lens.width, (GLsizei)shot->lens.height);
    glDisable(GL_PRIMITIVE_RESTART);
    glCullFace(GL_BACK);
}

static void set_faces(bool clockwise, bool double_sided) {
    glFrontFace(clockwise ? GL_CW : GL_CCW);
    (double_sided ? glDisable : glEnable)(GL_CULL_FACE);
}

static void draw(void *user, const GpucullDraw *draw) {
    Painting *painting = user;
    gl_state_assert_kept();
    assert_true(draw->list >= painting->last_list);
    painting->last_list = draw->list;
    gl_state_scramble(&scrambler);
    glUseProgram(program_for(painting->level->context, draw->variant));
    glUniform1ui(AT_LIST, draw->list);
    glUniform1i(AT_MASKED, draw->masked);
    if (!draw->variant.to_visibility)
        set_output(painting);
    if (draw->variant.kind == GPUCULL_DRAW_OWN) {
        set_own_input(painting);
        set_faces(draw->clockwise, draw->double_sided);
    }
    gl_state_remember();
    gpucull_submit(draw);
    gl_state_assert_kept();
    gl_state_scramble(&scrambler);
}

static void on_stage(void *user, GpucullStage stage) {
    (void)stage;
    ((Painting *)user)->last_list = 0;
    gl_state_assert_kept();
}

static void read_target(const Painting *painting, Picture *picture) {
    gl_state_tidy();
    glGetTextureImage(painting->target.colour, 0, GL_RED_INTEGER, GL_UNSIGNED_INT, sizeof picture->names,
                      picture->names);
    glGetTextureImage(painting->target.depth, 0, GL_DEPTH_COMPONENT, GL_FLOAT, sizeof picture->depths,
                      picture->depths);
}

static void read_visibility(const Painting *painting, GpucullView *view, Picture *picture) {
    static struct {
        uint32_t name;
        float depth;
    } pixels[MOST_PIXELS];
    const Level *level = painting->level;
    const Lens *lens = &painting->shot->lens;
    uint32_t lists[MAX_KINDS] = {0};
    for (const Kind *kind = level->kinds; kind < level->kinds + MAX_KINDS; kind++)
        if (kind->handle.generation)
            lists[kind->handle.index] = kind->list;
    GLuint buffers[] = {engine_buffer(sizeof pixels, NULL), engine_buffer(sizeof lists, lists)};
    gl_state_scramble(&scrambler);
    assert_int_equal(gpucull_view_bind_visibility(view), GPUCULL_OK);
    gl_state_assert_kept();
    glUseProgram(program_for_visibility(level->context));
    glBindBuffersBase(GL_SHADER_STORAGE_BUFFER, 0, 2, buffers);
    glDispatchCompute(lens->width, lens->height, 1);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glGetNamedBufferSubData(buffers[0], 0, sizeof pixels, pixels);
    glDeleteBuffers(2, buffers);
    for (uint32_t i = 0; i < lens->width * lens->height; i++) {
        picture->names[i] = pixels[i].name;
        picture->depths[i] = lens->reversed ? pixels[i].depth : 1 - pixels[i].depth;
    }
}

GpucullStatus paint_through(GpucullView *view, Level *level, const Shot *shot, bool unculled,
                            Picture *picture) {
    Painting painting = begin(level, shot);
    const LensMatrices *matrices = &painting.matrices;
    const float *origin = matrices->origin;
    GpucullDrawDesc desc = {
        .camera = {matrices->view[0], matrices->projection[0], {origin[0], origin[1], origin[2]}},
        .width = shot->lens.width,
        .height = shot->lens.height,
        .depth_reversed = shot->lens.reversed,
        .depth_zero_to_one = shot->lens.zero_to_one,
        .depth_texture = painting.target.depth,
        .techniques = shot->techniques,
        .unculled = unculled,
        .lod_pixels = shot->lod_pixels,
        .planes = shot->planes,
        .plane_count = shot->plane_count,
        .plane_mode = shot->plane_mode,
        .draw = draw,
        .on_stage = on_stage,
        .user = &painting,
        .count = true};
    gl_state_scramble(&scrambler);
    GpucullStatus status = gpucull_view_draw(view, &desc);
    gl_state_assert_kept();
    assert_int_equal(gpucull_view_take_counts(view, true, &picture->counts), status == GPUCULL_OK);
    if (status == GPUCULL_OK && shot->techniques.compute_raster)
        read_visibility(&painting, view, picture);
    else
        read_target(&painting, picture);
    target_destroy(&painting.target);
    return status;
}

static void paint_directly(Level *level, const Shot *shot, Picture *picture) {
    Painting painting = begin(level, shot);
    glUseProgram(program_without_library());
    set_output(&painting);
    set_own_input(&painting);
    size_t index_bytes = level->short_indices ? 2 : 4;
    // Sorted by state, since each change of it costs a software renderer dearly.
    for (int turn = 0; turn < 2 * MAX_KINDS; turn++) {
        const Kind *kind = &level->kinds[turn / 2];
        const GpucullLevel *range = &assets.ranges[kind->solid];
        glUniform1ui(AT_LIST, kind->list);
        glUniform1i(AT_MASKED, kind->masked);
        set_faces(turn % 2 != lens_mirrors(&shot->lens), kind->double_sided);
        for (const Thing *thing = level->things; thing < level->things + level->count; thing++) {
            if (thing->kind != kind || matrix_mirrors(&thing->matrix) != turn % 2)
                continue;
            glUniform1ui(AT_INDEX, thing->handle.index);
            glUniformMatrix4x3fv(AT_ROWS, 1, GL_TRUE, thing->matrix.rows[0]);
            glDrawElementsBaseVertex(GL_TRIANGLES, (GLsizei)range->index_count,
                                     level->short_indices ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT,
                                     (const void *)(range->first_index * index_bytes), range->base_vertex);
        }
    }
    read_target(&painting, picture);
    target_destroy(&painting.target);
}

static void fail_shot(const Shot *shot, const char *problem, uint32_t pixels) {
    const Lens *lens = &shot->lens;
    const GpucullTechniques *on = &shot->techniques;
    fail_msg(
        "%u pixels %s\nocclusion %d, meshlets %d, mesh shaders %d, compute raster %d, cluster LOD %d, lod "
        "%g, "
        "%u planes in mode %d\nparallel %d, mirrored %d, near %g, far %g, reversed %d, from 0 %d, format "
        "0x%x, "
        "tilt %g, stretch %g",
        pixels, problem, on->occlusion, on->meshlets, on->mesh_shaders, on->compute_raster, on->cluster_lod,
        shot->lod_pixels, shot->plane_count, shot->plane_mode, lens->parallel, lens_mirrors(lens),
        lens->near_plane, lens->far_plane, lens->reversed, lens->zero_to_one, lens->depth_format, lens->tilt,
        lens->stretch);
}

void assert_picture_is_right(const Picture *picture, Level *level, const Shot *shot) {
    static Picture other;
    const Lens *lens = &shot->lens;
    uint32_t pixels = lens->width * lens->height, wrong = 0;
    GpucullView *view;
    assert_int_equal(gpucull_view_create(level->scene, &view), GPUCULL_OK);
    assert_int_equal(paint_through(view, level, shot, true, &other), GPUCULL_OK);
    gpucull_view_destroy(view);
    assert_int_equal(other.counts.instances.out, level->count);
    for (uint32_t i = 0; i < pixels; i++)
        wrong += picture->depths[i] != other.depths[i];
    if (wrong)
        fail_shot(shot, "lost their depth to culling", wrong);

    // The engine cannot know the library's levels of detail, and only clips.
    if (shot->lod_pixels > 0 || (shot->plane_count && shot->plane_mode == GPUCULL_PLANES_CULL))
        return;
    paint_directly(level, shot, &other);
    float tie = lens->depth_format == GL_DEPTH_COMPONENT16 ? 0x1p-15f : 0x1p-22f;
    uint32_t tied = 0;
    for (uint32_t i = 0; i < pixels; i++)
        if (picture->names[i] != other.names[i])
            ++*(fabsf(picture->depths[i] - other.depths[i]) > tie ? &wrong : &tied);
    if (wrong > pixels / 500 || tied > pixels / 20)
        fail_shot(shot, "differ from the engine's own", wrong + tied);
}

GpucullCounts paint_and_check(GpucullView *view, Level *level, const Shot *shot) {
    static Picture picture;
    assert_int_equal(paint_through(view, level, shot, false, &picture), GPUCULL_OK);
    assert_picture_is_right(&picture, level, shot);
    return picture.counts;
}
