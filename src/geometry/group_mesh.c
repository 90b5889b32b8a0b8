#include "geometry/group_mesh.h"

#include "geometry/meshlets.h"

// Finds a group's own number for each wedge and point.
typedef struct Welder {
    IndexTable wedges, points;
    uint32_t *ids;          // of the points
    uint16_t *wedge_points; // for each wedge
    const uint32_t *owners;
} Welder;

static uint16_t add_wedge(GroupMesh *mesh, Welder *welder, const Wedge *wedge) {
    mesh->wedges[mesh->wedge_count] = *wedge;
    uint32_t index = index_table_add(&welder->wedges, mesh->wedges, mesh->wedge_count, sizeof *wedge);
    if (index < mesh->wedge_count)
        return (uint16_t)index;
    welder->ids[mesh->point_count] = wedge->point;
    uint32_t point = index_table_add(&welder->points, welder->ids, mesh->point_count, sizeof(uint32_t));
    if (point == mesh->point_count) {
        Restraint restraint = restraint_at(mesh->restraints, wedge->point);
        restraint.hold = welder->owners[wedge->point] == NO_INDEX ? INFINITY : restraint.hold;
        mesh->points[mesh->point_count++] =
            (Point){offset_of(wedge->position), restraint, wedge->point, NO_INDEX, restraint.hold, 0};
    }
    welder->wedge_points[mesh->wedge_count++] = (uint16_t)point;
    return (uint16_t)index;
}

static void add_cluster(GroupMesh *mesh, Welder *welder, const Cluster *cluster) {
    uint16_t wedges[MESHLET_VERTICES];
    for (uint32_t i = 0; i < cluster->wedge_count; i++)
        wedges[i] = add_wedge(mesh, welder, &cluster->wedges[i]);
    for (const Face *face = cluster->faces; face < cluster->faces + cluster->face_count; face++) {
        Triangle triangle = {.wear = face->wear};
        for (int corner = 0; corner < 3; corner++) {
            triangle.wedges[corner] = wedges[face->wedges[corner]];
            triangle.points[corner] = welder->wedge_points[triangle.wedges[corner]];
        }
        const uint16_t *points = triangle.points;
        if (points[0] == points[1] || points[1] == points[2] || points[2] == points[0])
            continue;
        for (uint32_t corner = 0; corner < 3; corner++) {
            triangle.next_corners[corner] = mesh->points[points[corner]].first_corner;
            mesh->points[points[corner]].first_corner = 3 * mesh->triangle_count + corner;
        }
        for (uint32_t i = 0; i < face->witness_count; i++) {
            triangle.witnesses[triangle.witness_count++] = (uint16_t)mesh->witness_count;
            mesh->witnesses[mesh->witness_count++] = cluster->witnesses[face->first_witness + i];
        }
        mesh->triangles[mesh->triangle_count++] = triangle;
    }
}

bool group_mesh_load(GroupMesh *mesh, const Depth *depth, const Groups *groups, uint32_t group) {
    const uint32_t *first = &groups->members[groups->starts[group]],
                   *end = &groups->members[groups->starts[group + 1]];
    uint32_t wedges = 0, faces = 0, witnesses = 0;
    for (const uint32_t *member = first; member < end; member++) {
        const Cluster *cluster = &depth->clusters[*member];
        wedges += cluster->wedge_count;
        faces += cluster->face_count;
        for (uint32_t i = 0; i < cluster->face_count; i++)
            witnesses += cluster->faces[i].witness_count;
    }
    mesh->points = TAKE(&mesh->arena, Point, wedges);
    mesh->wedges = TAKE(&mesh->arena, Wedge, wedges);
    mesh->triangles = TAKE(&mesh->arena, Triangle, faces);
    mesh->witnesses = TAKE(&mesh->arena, Witness, witnesses + NEW_WITNESSES * wedges);
    Arena scratch = {.failed = mesh->arena.failed};
    Welder welder = {index_table(&scratch, wedges), index_table(&scratch, wedges),
                     TAKE(&scratch, uint32_t, wedges), TAKE(&scratch, uint16_t, wedges), groups->owners};
    for (const uint32_t *member = first; member < end && !scratch.failed; member++)
        add_cluster(mesh, &welder, &depth->clusters[*member]);
    mesh->triangles_left = mesh->triangle_count;
    return arena_free(&scratch);
}

// Wedges that were moved to a point may have become the same as those that were there.
static uint32_t store_wedge(Cluster *whole, IndexTable *table, Wedge wedge, const Point *point) {
    offset_store(point->position, wedge.position);
    wedge.point = point->id;
    whole->wedges[whole->wedge_count] = wedge;
    uint32_t index = index_table_add(table, whole->wedges, whole->wedge_count, sizeof wedge);
    whole->wedge_count += index == whole->wedge_count;
    return index;
}

bool group_mesh_store(const GroupMesh *mesh, Patch *patch) {
    const Triangle *end = mesh->triangles + mesh->triangle_count;
    uint32_t witness_count = 0;
    for (const Triangle *triangle = mesh->triangles; triangle < end; triangle++)
        witness_count += triangle->removed ? 0 : triangle->witness_count;
    Witness *witnesses = TAKE(&patch->arena, Witness, witness_count);
    Arena scratch = {.failed = patch->arena.failed};
    Cluster whole = {.wedges = TAKE(&scratch, Wedge, mesh->wedge_count + 1),
                     .faces = TAKE(&scratch, Face, mesh->triangles_left),
                     .witnesses = witnesses};
    IndexTable table = index_table(&scratch, mesh->wedge_count);
    uint32_t *stored = TAKE(&scratch, uint32_t, mesh->wedge_count); // plus one
    witness_count = 0;
    for (const Triangle *triangle = mesh->triangles; triangle < end && !scratch.failed; triangle++) {
        if (triangle->removed)
            continue;
        Face *face = &whole.faces[whole.face_count++];
        *face = (Face){
            .wear = triangle->wear, .first_witness = witness_count, .witness_count = triangle->witness_count};
        for (int corner = 0; corner < 3; corner++) {
            uint32_t wedge = triangle->wedges[corner];
            if (!stored[wedge])
                stored[wedge] = 1 + store_wedge(&whole, &table, mesh->wedges[wedge],
                                                &mesh->points[triangle->points[corner]]);
            face->wedges[corner] = stored[wedge] - 1;
        }
        for (uint32_t i = 0; i < triangle->witness_count; i++)
            witnesses[witness_count++] = mesh->witnesses[triangle->witnesses[i]];
    }
    bool ok = !scratch.failed && meshlets_split(patch, &whole);
    return arena_free(&scratch) && ok;
}
