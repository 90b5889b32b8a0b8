// A scene's life, and its meshes.
#include "cull/scene.h"

#include "geometry/bounds.h"
#include "gl/buffer.h"

#include <string.h>

static bool is_in_range(float number) {
    return fabsf(number) <= LARGEST_NUMBER;
}

static bool upload_motions(GpucullScene *scene, const GpucullSceneDesc *desc) {
    GpucullContext *context = scene->context;
    if (desc->motion_count > GPUCULL_MAX_MOTIONS)
        return OVER_LIMIT(context, "a scene has at most %d motions", GPUCULL_MAX_MOTIONS);
    if (desc->motion_count && !desc->motions)
        return WRONG_CALL(context, "there is a motion_count, but no motions");
    scene->motion_count = (uint32_t)most_of(desc->motion_count, 1);
    if (!store_fit(&scene->motions, scene->motion_count * sizeof(Motion), &context->error))
        return false;
    buffer_zero(scene->motions.buffer);
    for (uint32_t i = 1; i < desc->motion_count; i++) {
        const GpucullMotion *given = &desc->motions[i];
        Motion motion = {.route_rate = given->route_rate, .spin_rate = given->spin_rate};
        memcpy(motion.route, given->route, sizeof given->route);
        memcpy(motion.spin_axis, given->spin_axis, sizeof given->spin_axis);
        if (!is_in_range((float)offset_length(offset_of(motion.route))))
            return FAIL_AS(GPUCULL_ERROR_NOT_FINITE, &context->error, "the route of motion %u is not finite",
                           i);
        if (motion.spin_rate && !(fabs(offset_length(offset_of(motion.spin_axis)) - 1) < 1e-5))
            return WRONG_CALL(context, "the spin axis of motion %u is not of unit length", i);
        staging_pool_write(&context->uploads, &scene->motions, i * sizeof motion, sizeof motion, &motion);
    }
    return true;
}

GpucullStatus gpucull_scene_create(GpucullContext *context, const GpucullSceneDesc *desc,
                                   GpucullScene **scene) {
    if (!context)
        return GPUCULL_ERROR_WRONG_CALL;
    if (!scene)
        return context_status(context,
                              WRONG_CALL(context, "gpucull_scene_create needs somewhere to put the scene"));
    const GpucullSceneDesc defaults = {0};
    desc = desc ? desc : &defaults;
    GpucullScene *made = *scene = ALLOCATE(GpucullScene, 1);
    if (!made)
        return context_status(context, NO_MEMORY(context, "a scene"));
    *made = (GpucullScene){
        .context = context,
        .index_type = desc->short_indices ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT,
        .first_free_mesh = NO_INSTANCE,
        .min = {INFINITY, INFINITY, INFINITY},
        .max = {-INFINITY, -INFINITY, -INFINITY},
        .tables_changed = true,
        .arrived = {.label = "updates"},
        .words = {.label = "instance words"},
        .motions = {.label = "motions"},
        .cells = {.label = "cells"},
        .members = {.label = "members of cells"},
        .skipped = {.label = "skipped moves"},
    };
    for (int row = 0; row < 3; row++)
        made->rows[row] = (Store){.label = "instance rows"};
    geometry_pool_create(&made->geometry);
    tables_create(&made->tables);
    bool ok = upload_motions(made, desc) && staging_pool_create(&made->staging, &context->error) &&
              store_fit(&made->arrived, STAGING_PIECE_BYTES, &context->error) &&
              store_fit(&made->skipped, sizeof(uint32_t), &context->error) &&
              context_build_programs(context, PROGRAM_BIT(PROGRAM_MOVE) | PROGRAM_BIT(PROGRAM_REFIT) |
                                                  PROGRAM_BIT(PROGRAM_ZERO));
    if (ok) {
        buffer_zero(made->skipped.buffer);
    } else {
        gpucull_scene_destroy(made);
        *scene = NULL;
    }
    return context_status(context, ok);
}

static void free_mesh(GpucullScene *scene, SceneMesh *mesh) {
    geometry_pool_release(&scene->geometry, mesh->upload);
    deallocate(mesh->levels);
    deallocate(mesh->base_vertices);
    *mesh = (SceneMesh){.generation = mesh->generation};
}

void gpucull_scene_destroy(GpucullScene *scene) {
    if (!scene)
        return;
    for (uint32_t i = 0; i < scene->mesh_end; i++)
        free_mesh(scene, &scene->meshes[i]);
    deallocate(scene->meshes);
    geometry_pool_destroy(&scene->geometry);
    cell_tree_free(&scene->tree);
    deallocate(scene->free_indices);
    staging_pool_destroy(&scene->staging);
    tables_destroy(&scene->tables);
    glDeleteSync(scene->sweep.fence);
    glDeleteBuffers(1, &scene->sweep.buffer);
    Store *stores[] = {&scene->rows[0], &scene->rows[1], &scene->rows[2], &scene->words,  &scene->motions,
                       &scene->cells,   &scene->members, &scene->skipped, &scene->arrived};
    for (size_t i = 0; i < COUNT_OF(stores); i++)
        store_free(stores[i]);
    deallocate(scene);
}

bool scene_check_mesh(GpucullScene *scene, GpucullMesh mesh) {
    return (mesh.index < scene->mesh_end && mesh.generation % 2 == 1 &&
            scene->meshes[mesh.index].generation == mesh.generation) ||
           FAIL_AS(GPUCULL_ERROR_STALE_HANDLE, &scene->context->error,
                   "mesh %u of generation %u is not in the scene", mesh.index, mesh.generation);
}

// A radius of 0 takes half the box's diagonal.
static void bound_mesh(Batch *batch, const float min[3], const float max[3], float radius) {
    Bounds bounds = bounds_empty();
    bounds_add(&bounds, min);
    bounds_add(&bounds, max);
    bounds_to_box(&bounds, batch->sphere, batch->extent);
    batch->sphere[3] = radius > 0 ? radius : rounded_up(offset_length(offset_of(batch->extent)));
    batch->extent[3] = rounded_up(offset_length(offset_of(batch->sphere)) + batch->sphere[3]);
}

static float in_radii(float error, const Batch *batch) {
    return error > 0 ? rounded_up(error / fmax(batch->sphere[3], 1e-30)) : 0;
}

static bool take_own_levels(GpucullContext *context, SceneMesh *mesh, const GpucullMeshDesc *desc) {
    for (int axis = 0; axis < 3; axis++) {
        if (!is_in_range(desc->min[axis]) || !is_in_range(desc->max[axis]))
            return FAIL_AS(GPUCULL_ERROR_NOT_FINITE, &context->error, "the mesh's box is not finite");
        if (desc->min[axis] > desc->max[axis])
            return WRONG_CALL(context, "the mesh's box has its min beyond its max");
    }
    bound_mesh(&mesh->batch, desc->min, desc->max, 0);
    if (mesh->batch.sphere[3] == 0)
        return WRONG_CALL(context, "the mesh's box is a point; give `min` and `max`");
    for (uint32_t i = 0; i < desc->level_count; i++) {
        const GpucullLevel *level = &desc->levels[i];
        if (!is_in_range(level->error))
            return FAIL_AS(GPUCULL_ERROR_NOT_FINITE, &context->error, "the error of level %u is not finite",
                           i);
        if (level->index_count % 3 != 0 || level->error < (i ? level[-1].error : 0))
            return WRONG_CALL(context,
                              "level %u must have whole triangles, and no less error than the one before", i);
        mesh->levels[i] = (Level){.error = in_radii(level->error, &mesh->batch),
                                  .first_index = level->first_index,
                                  .index_count = level->index_count};
        mesh->base_vertices[i] = level->base_vertex;
    }
    return true;
}

static bool take_geometry(GpucullScene *scene, SceneMesh *mesh, const GpucullGeometry *geometry) {
    mesh->upload = geometry_pool_add(&scene->geometry, scene->context, geometry);
    if (!mesh->upload)
        return false;
    const Span *spans = mesh->upload->spans;
    if (geometry->vertex_count)
        bound_mesh(&mesh->batch, geometry->min, geometry->max, geometry->radius);
    mesh->batch.first_vertex = spans[POOL_VERTICES].first;
    mesh->batch.last_triangle = spans[POOL_TRIANGLES].first + spans[POOL_TRIANGLES].count - 1;
    for (uint32_t i = 0; i < geometry->level_count; i++) {
        const GeometryLevel *level = &geometry->levels[i];
        mesh->levels[i] = (Level){.error = in_radii(level->error, &mesh->batch),
                                  .least_error = in_radii(level->least_error, &mesh->batch),
                                  .first_index = 3 * (spans[POOL_TRIANGLES].first + level->first_triangle),
                                  .index_count = 3 * level->triangle_count,
                                  .first_meshlet = spans[POOL_MESHLETS].first + level->first_meshlet,
                                  .meshlet_count = level->meshlet_count};
        mesh->base_vertices[i] = (int32_t)spans[POOL_VERTICES].first;
    }
    return true;
}

static bool take_likeness(GpucullContext *context, SceneMesh *mesh, const SceneMesh *like) {
    if (!like->upload)
        return WRONG_CALL(context, "`like` must name a mesh whose geometry was uploaded");
    mesh->upload = like->upload;
    mesh->upload->users++;
    mesh->batch = like->batch;
    memcpy(mesh->levels, like->levels, like->batch.level_count * sizeof *mesh->levels);
    memcpy(mesh->base_vertices, like->base_vertices, like->batch.level_count * sizeof *mesh->base_vertices);
    return true;
}

static bool describe_mesh(GpucullScene *scene, SceneMesh *mesh, const GpucullMeshDesc *desc) {
    GpucullContext *context = scene->context;
    bool is_like = desc->like.generation != 0;
    if ((desc->geometry != NULL) + is_like + (desc->levels != NULL) != 1)
        return WRONG_CALL(context, "a mesh needs exactly one of `geometry`, `like` and `levels`");
    if (is_like && !scene_check_mesh(scene, desc->like))
        return false;
    const SceneMesh *like = is_like ? &scene->meshes[desc->like.index] : NULL;
    uint32_t level_count = like             ? like->batch.level_count
                           : desc->geometry ? desc->geometry->level_count
                                            : desc->level_count;
    if (level_count == 0 || level_count > MAX_LEVELS)
        return WRONG_CALL(context, "a mesh has 1 to %u levels, not %u", MAX_LEVELS, level_count);
    mesh->levels = ALLOCATE(Level, level_count);
    mesh->base_vertices = ALLOCATE(int32_t, level_count);
    if (!mesh->levels || !mesh->base_vertices)
        return NO_MEMORY(context, "a mesh");
    if (!(like             ? take_likeness(context, mesh, like)
          : desc->geometry ? take_geometry(scene, mesh, desc->geometry)
                           : take_own_levels(context, mesh, desc)))
        return false;
    mesh->list = desc->list;
    mesh->batch.level_count = level_count;
    mesh->batch.state = (desc->double_sided ? STATE_DOUBLE_SIDED : 0) | (desc->masked ? STATE_MASKED : 0);
    return true;
}

static bool add_mesh(GpucullScene *scene, const GpucullMeshDesc *desc, GpucullMesh *handle) {
    GpucullContext *context = scene->context;
    if (!desc || !handle)
        return WRONG_CALL(context, "gpucull_mesh_add needs a descriptor, and somewhere to put the handle");
    bool is_new = scene->first_free_mesh == NO_INSTANCE;
    uint32_t index = is_new ? scene->mesh_end : scene->first_free_mesh;
    if (2 * index > BATCH_MASK)
        return OVER_LIMIT(context, "a scene has at most %u meshes", index);
    if (!RESERVE(scene->meshes, scene->mesh_capacity, index + 1) ||
        !RESERVE(scene->tree.roots, scene->root_capacity, 2 * index + 2))
        return NO_MEMORY(context, "a mesh");

    SceneMesh mesh = {.generation = is_new ? 1 : scene->meshes[index].generation + 1};
    if (!describe_mesh(scene, &mesh, desc)) {
        free_mesh(scene, &mesh);
        return false;
    }
    if (is_new)
        scene->mesh_end++;
    else
        scene->first_free_mesh = scene->meshes[index].next_free;
    scene->meshes[index] = mesh;
    scene->version++;
    scene->tree.roots[2 * index] = scene->tree.roots[2 * index + 1] = NO_BRANCH;
    *handle = (GpucullMesh){index, mesh.generation};
    return true;
}

GpucullStatus gpucull_mesh_add(GpucullScene *scene, const GpucullMeshDesc *desc, GpucullMesh *mesh) {
    return scene ? context_status(scene->context,
                                  context_is_idle(scene->context) && add_mesh(scene, desc, mesh))
                 : GPUCULL_ERROR_WRONG_CALL;
}

static bool remove_mesh(GpucullScene *scene, uint32_t index) {
    SceneMesh *mesh = &scene->meshes[index];
    if (mesh->counts[0] || mesh->counts[1])
        return WRONG_CALL(scene->context, "mesh %u still has %u instances; remove them first", index,
                          mesh->counts[0] + mesh->counts[1]);
    free_mesh(scene, mesh);
    mesh->generation++;
    mesh->next_free = scene->first_free_mesh;
    scene->first_free_mesh = index;
    scene->tables_changed = true;
    scene->version++;
    return true;
}

GpucullStatus gpucull_mesh_remove(GpucullScene *scene, GpucullMesh mesh) {
    return scene ? context_status(scene->context, context_is_idle(scene->context) &&
                                                      scene_check_mesh(scene, mesh) &&
                                                      remove_mesh(scene, mesh.index))
                 : GPUCULL_ERROR_WRONG_CALL;
}

void scene_bind(const GpucullScene *scene) {
    const Tables *tables = &scene->tables;
    const GeometryPool *geometry = &scene->geometry;
    const GLuint blocks[] = {tables->visible.buffer, tables->commands.buffer,    scene->cells.buffer,
                             scene->members.buffer,  tables->batch_store.buffer, tables->level_store.buffer,
                             scene->motions.buffer,  geometry->meshlets.buffer};
    const GLuint instances[] = {scene->rows[0].buffer, scene->rows[1].buffer, scene->rows[2].buffer,
                                scene->words.buffer};
    const GLuint textures[] = {geometry->positions.texture, geometry->surfaces.texture,
                               geometry->corners.texture, geometry->indices.texture};
    _Static_assert(BIND_VISIBLE + COUNT_OF(blocks) == BIND_MESHLETS + 1 &&
                       UNIT_POSITIONS + COUNT_OF(textures) == UNIT_INDICES + 1,
                   "these are in the order of layout.h");
    glBindBuffersBase(GL_SHADER_STORAGE_BUFFER, BIND_VISIBLE, COUNT_OF(blocks), blocks);
    glBindBuffersBase(GL_SHADER_STORAGE_BUFFER, BIND_ROWS, COUNT_OF(instances), instances);
    glBindTextures(UNIT_POSITIONS, COUNT_OF(textures), textures);
}
