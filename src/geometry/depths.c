#include "geometry/depths.h"

#include "geometry/facet.h"
#include "geometry/meshlets.h"
#include "geometry/simplify.h"
#include "geometry/thin.h"

enum {
    CHUNK_FACES = 8192, // of the full mesh, split into meshlets by one thread
    NEARBY_FACES = 16,
    MAX_PILOTS = 24,
    FEWEST_FACES = 8, // what the depths are paced to reach
};

// The factor by which the limit on the error rises. A smaller one orders the collapses better, and is slower.
static const double STEP = 1.25;

// Splitting the full mesh, as a share of the work of simplifying it once.
static const double SPLITTING_WORK = 0.3;

static void report(Build *build, double work) {
    if (!build->desc->progress)
        return;
#pragma omp critical(gpucull_progress)
    {
        build->work_done += work;
        build->desc->progress(build->desc->user, (float)lesser(build->work_done / build->work, 0.99));
    }
}

static bool list_clusters(Depth *depth) {
    for (uint32_t i = 0; i < depth->patch_count; i++) {
        if (depth->patches[i].arena.failed)
            return false;
        depth->cluster_count += depth->patches[i].cluster_count;
        depth->face_count += depth->patches[i].face_count;
    }
    Cluster *next = depth->clusters = ALLOCATE(Cluster, depth->cluster_count);
    for (const Patch *patch = depth->patches; patch < depth->patches + depth->patch_count && next; patch++)
        for (uint32_t i = 0; i < patch->cluster_count; i++)
            *next++ = patch->clusters[i];
    return depth->clusters != NULL;
}

static bool reserve_patches(Depth *depth, uint32_t count) {
    *depth = (Depth){.patches = ALLOCATE(Patch, count)};
    depth->patch_count = depth->patches ? count : 0;
    return depth->patches != NULL;
}

// Adding zero turns -0 into +0, for welding compares bytes.
static Wedge wedge_of(const GpucullVertex *vertex, bool textured) {
    return (Wedge){
        .position = {vertex->position[0] + 0.0f, vertex->position[1] + 0.0f, vertex->position[2] + 0.0f},
        .normal = normal_packed(offset_of(vertex->normal)),
        .uv = {textured ? vertex->uv[0] + 0.0f : 0, textured ? vertex->uv[1] + 0.0f : 0},
        .colour = vertex->colour};
}

static bool split_chunk(Patch *patch, const GpucullGeometryDesc *desc, SortPoint *faces, uint32_t count) {
    Arena scratch = {0};
    Cluster whole = {.wedges = TAKE(&scratch, Wedge, 3 * count),
                     .faces = TAKE(&scratch, Face, count),
                     .face_count = count};
    uint32_t *vertices = TAKE(&scratch, uint32_t, 3 * count);
    IndexTable table = index_table(&scratch, 3 * count);
    if (scratch.failed)
        return arena_free(&scratch);
    spatial_sort(faces, count, NEARBY_FACES);
    for (uint32_t i = 0; i < 3 * count; i++) {
        uint32_t vertex = vertices[whole.wedge_count] = desc->indices[3 * faces[i / 3].id + i % 3];
        whole.wedges[whole.wedge_count] = wedge_of(&desc->vertices[vertex], desc->textured);
        uint32_t wedge = whole.faces[i / 3].wedges[i % 3] =
            index_table_add(&table, whole.wedges, whole.wedge_count, sizeof(Wedge));
        whole.wedge_count += wedge == whole.wedge_count;
    }
    for (uint32_t i = 0; i < whole.wedge_count; i++)
        whole.wedges[i].point = vertices[i];
    bool ok = meshlets_split(patch, &whole);
    return arena_free(&scratch) && ok;
}

// Leaves out the triangles with two corners in one place.
static uint32_t list_faces(SortPoint *faces, const GpucullGeometryDesc *desc) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < desc->index_count / 3; i++) {
        Offset centre = {0};
        bool collapsed = false;
        for (uint32_t corner = 0; corner < 3; corner++) {
            const float *a = desc->vertices[desc->indices[3 * i + corner]].position;
            const float *b = desc->vertices[desc->indices[3 * i + (corner + 1) % 3]].position;
            centre = offset_plus_scaled(centre, offset_of(a), 1.0 / 3);
            collapsed = collapsed || (a[0] == b[0] && a[1] == b[1] && a[2] == b[2]);
        }
        offset_store(centre, faces[count].position);
        faces[count].id = i;
        count += !collapsed;
    }
    return count;
}

bool depth_of_full_mesh(Depth *depth, Build *build) {
    *depth = (Depth){0};
    SortPoint *faces = ALLOCATE(SortPoint, build->desc->index_count / 3);
    if (!faces)
        return false;
    uint32_t count = list_faces(faces, build->desc);
    build->work = count * (SPLITTING_WORK + (build->desc->full_detail_only ? 0 : 2));
    spatial_sort(faces, count, CHUNK_FACES);
    bool reserved = reserve_patches(depth, (count + CHUNK_FACES - 1) / CHUNK_FACES);
    int i;
#pragma omp parallel for schedule(dynamic) if (depth->patch_count > 1)
    for (i = 0; i < (int)depth->patch_count; i++) {
        uint32_t first = (uint32_t)i * CHUNK_FACES,
                 size = count - first < CHUNK_FACES ? count - first : CHUNK_FACES;
        if (!split_chunk(&depth->patches[i], build->desc, &faces[first], size))
            depth->patches[i].arena.failed = true;
        report(build, SPLITTING_WORK * size);
    }
    deallocate(faces);
    return reserved && list_clusters(depth);
}

void depth_weld(Depth *depth, const Surface *surface) {
    int i;
#pragma omp parallel for if (depth->patch_count > 1)
    for (i = 0; i < (int)depth->cluster_count; i++) {
        const Cluster *cluster = &depth->clusters[i];
        for (Wedge *wedge = cluster->wedges; wedge < cluster->wedges + cluster->wedge_count; wedge++) {
            wedge->point = surface->points[wedge->point];
            for (int axis = 0; axis < 3; axis++)
                wedge->position[axis] = surface->desc.vertices[wedge->point].position[axis] + 0.0f;
            wedge->normal = surface->parts[surface->part_numbers[wedge->point]].smooth ? wedge->normal : 0;
        }
    }
}

// A group on its way to the next depth.
typedef struct Reduction {
    GroupMesh mesh;
    Thinner thinner;
    double cheapest; // of the changes that are left
    bool loaded;
} Reduction;

static void start(Reduction *reduction, const Depth *finer, const Groups *groups, uint32_t group,
                  const Build *build) {
    *reduction = (Reduction){.mesh = {.surface = &build->surface, .restraints = &build->restraints}};
    reduction->loaded = group_mesh_load(&reduction->mesh, finer, groups, group) &&
                        thinner_start(&reduction->thinner, &reduction->mesh);
    reduction->cheapest = reduction->loaded ? 0 : INFINITY;
}

static void reduce(Reduction *reduction, double limit) {
    if (limit < reduction->cheapest)
        return;
    reduction->cheapest = simplify_within(&reduction->mesh, limit);
    reduction->cheapest = lesser(reduction->cheapest, thin_within(&reduction->thinner, limit));
}

static void finish(Reduction *reduction, Patch *patch, Build *build) {
    if (reduction->loaded)
        thinner_finish(&reduction->thinner);
    patch->error = (float)reduction->mesh.error;
    if (!reduction->loaded || !group_mesh_store(&reduction->mesh, patch))
        patch->arena.failed = true;
    report(build, reduction->mesh.triangle_count);
    arena_free(&reduction->mesh.arena);
}

// Raises the limit on a few groups together until they have half their triangles. It stops sooner where the
// error climbs steeply, if there are depths to spare: the level just before a cliff is the one that is drawn.
static double find_limit(Reduction *pilots, int count, double limit, double halvings_needed,
                         uint32_t depths_left) {
    double wanted = exp2(-greater(1, halvings_needed / depths_left)), cliff = INFINITY, useful = limit;
    for (uint32_t last = UINT32_MAX;;) {
        int i;
#pragma omp parallel for schedule(dynamic) if (count > 3)
        for (i = 0; i < count; i++)
            reduce(&pilots[i], limit);
        uint32_t before = 0, left = 0;
        double cheapest = INFINITY;
        for (i = 0; i < count; i++) {
            before += pilots[i].mesh.triangle_count;
            left += pilots[i].mesh.triangles_left;
            cheapest = lesser(cheapest, pilots[i].cheapest);
        }
        useful = left < last ? limit : useful;
        last = left;
        if (left <= 0.8 * before && depths_left > halvings_needed + 2)
            cliff = lesser(cliff, 2.5 * limit);
        limit = greater((left < 0.7 * before ? sqrt(STEP) : STEP) * limit, cheapest);
        // The last step overshoots, so this comes out near what is wanted.
        if (left <= 1.12 * wanted * before || !(limit <= lesser(cliff, 2 * pilots->mesh.surface->radius)))
            return useful;
    }
}

// Every group of a depth is simplified as far as one error allows, so that the depth is a good whole-mesh
// level.
bool depth_from_groups(Depth *depth, const Depth *finer, const Groups *groups, double *limit,
                       uint32_t depths_left, Build *build) {
    if (!reserve_patches(depth, groups->count))
        return false;
    Reduction pilots[MAX_PILOTS];
    uint32_t stride = (groups->count + MAX_PILOTS - 1) / MAX_PILOTS;
    int pilot_count = (int)((groups->count + stride - 1) / stride);
    for (int pilot = 0; pilot < pilot_count; pilot++)
        start(&pilots[pilot], finer, groups, (uint32_t)pilot * stride, build);
    *limit =
        find_limit(pilots, pilot_count, *limit, log2((double)finer->face_count / FEWEST_FACES), depths_left);
    int i;
#pragma omp parallel for schedule(dynamic) if (groups->count > 3)
    for (i = 0; i < (int)groups->count; i++) {
        uint32_t group = (uint32_t)i;
        Reduction own, *reduction = group % stride == 0 ? &pilots[group / stride] : &own;
        if (reduction == &own) {
            start(&own, finer, groups, group, build);
            if (own.loaded)
                simplify_within(&own.mesh, *limit / (STEP * STEP));
            reduce(&own, *limit / STEP);
            reduce(&own, *limit);
        }
        finish(reduction, &depth->patches[i], build);
    }
    return list_clusters(depth);
}

void depth_free(Depth *depth) {
    for (uint32_t i = 0; i < depth->patch_count; i++)
        arena_free(&depth->patches[i].arena);
    deallocate(depth->patches);
    deallocate(depth->clusters);
    *depth = (Depth){0};
}
