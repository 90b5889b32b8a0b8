// A meshlet grows greedily from a seed, by the neighbour that needs the fewest new vertices and keeps it
// round.
#include "geometry/meshlets.h"

#include "geometry/facet.h"
#include "geometry/tables.h"

enum {
    MAX_CANDIDATES = 256,
    MAX_SCANNED = 32, // faces at a wedge; more would make the middle of a fan quadratic
    JUMP_WINDOW = 64, // faces that are looked at when none adjoins
};

// How far a narrow cone of normals is preferred to a small sphere.
static const double CONE_WEIGHT = 1;

typedef struct SplitFace {
    Offset centre, normal;
    uint32_t missing; // corners that the meshlet in hand lacks, if `listed_in` is that meshlet
    uint32_t listed_in;
    bool taken;
} SplitFace;

typedef struct SplitWedge {
    uint32_t first, end; // in Splitter.adjacent; faces that are taken drop off the front
    uint32_t faces_left;
    uint32_t meshlet, slot; // the last that it was put in, counted from 1
} SplitWedge;

typedef struct Splitter {
    const Cluster *whole;
    SplitFace *faces;
    SplitWedge *wedges;
    uint32_t *adjacent;
    uint32_t first_left;

    // The result: the wedges of each meshlet in turn, its faces, and its counts.
    uint32_t *wedge_order;
    Face *split_faces;
    Cluster *clusters;
    uint32_t wedge_count, face_count, meshlet;

    uint32_t candidates[MAX_CANDIDATES], candidate_count;
    Offset centre_sum, normal_sum;
} Splitter;

static void index_faces(Splitter *splitter) {
    const Cluster *whole = splitter->whole;
    for (uint32_t i = 0; i < whole->face_count; i++) {
        const uint32_t *corners = whole->faces[i].wedges;
        for (int corner = 0; corner < 3; corner++) {
            splitter->wedges[corners[corner]].faces_left++;
            splitter->faces[i].centre = offset_plus_scaled(
                splitter->faces[i].centre, offset_of(whole->wedges[corners[corner]].position), 1.0 / 3);
        }
        splitter->faces[i].normal = offset_unit(triangle_normal(whole->wedges[corners[0]].position,
                                                                whole->wedges[corners[1]].position,
                                                                whole->wedges[corners[2]].position));
    }
    for (uint32_t i = 0, first = 0; i < whole->wedge_count; first += splitter->wedges[i++].faces_left)
        splitter->wedges[i].first = splitter->wedges[i].end = first;
    for (uint32_t i = 0; i < whole->face_count; i++)
        for (int corner = 0; corner < 3; corner++)
            splitter->adjacent[splitter->wedges[whole->faces[i].wedges[corner]].end++] = i;
}

static uint32_t missing_corners(const Splitter *splitter, uint32_t face) {
    uint32_t missing = 0;
    for (int corner = 0; corner < 3; corner++)
        missing += splitter->wedges[splitter->whole->faces[face].wedges[corner]].meshlet != splitter->meshlet;
    return missing;
}

static void add_wedge(Splitter *splitter, uint32_t index) {
    SplitWedge *wedge = &splitter->wedges[index];
    wedge->meshlet = splitter->meshlet;
    wedge->slot = splitter->clusters[splitter->meshlet - 1].wedge_count++;
    splitter->wedge_order[splitter->wedge_count++] = index;
    for (uint32_t i = wedge->first; i < wedge->end && i < wedge->first + MAX_SCANNED; i++) {
        uint32_t number = splitter->adjacent[i];
        SplitFace *face = &splitter->faces[number];
        if (face->taken) {
            splitter->adjacent[i] = splitter->adjacent[wedge->first++];
        } else if (face->listed_in == splitter->meshlet) {
            face->missing--;
        } else if (splitter->candidate_count < MAX_CANDIDATES) {
            face->listed_in = splitter->meshlet;
            face->missing = missing_corners(splitter, number);
            splitter->candidates[splitter->candidate_count++] = number;
        }
    }
}

static void add_face(Splitter *splitter, uint32_t index) {
    Face face = splitter->whole->faces[index];
    splitter->faces[index].taken = true;
    for (int corner = 0; corner < 3; corner++) {
        SplitWedge *wedge = &splitter->wedges[face.wedges[corner]];
        if (wedge->meshlet != splitter->meshlet)
            add_wedge(splitter, face.wedges[corner]);
        wedge->faces_left--;
        face.wedges[corner] = wedge->slot;
    }
    splitter->split_faces[splitter->face_count++] = face;
    splitter->clusters[splitter->meshlet - 1].face_count++;
    splitter->centre_sum = offset_plus_scaled(splitter->centre_sum, splitter->faces[index].centre, 1);
    splitter->normal_sum = offset_plus_scaled(splitter->normal_sum, splitter->faces[index].normal, 1);
}

static uint32_t faces_left_around(const Splitter *splitter, uint32_t face) {
    const uint32_t *corners = splitter->whole->faces[face].wedges;
    return splitter->wedges[corners[0]].faces_left + splitter->wedges[corners[1]].faces_left +
           splitter->wedges[corners[2]].faces_left;
}

static double remoteness(const SplitFace *face, Offset centre, Offset axis) {
    Offset gap = offset_minus(face->centre, centre);
    return offset_dot(gap, gap) * (1 + CONE_WEIGHT * (1 - offset_dot(face->normal, axis)));
}

// Faces with few neighbours left come sooner, or they would be left as scraps.
static uint32_t best_neighbour(Splitter *splitter, Offset centre, Offset axis, uint32_t room) {
    uint32_t best = NO_INDEX;
    double best_score = INFINITY;
    for (uint32_t i = splitter->candidate_count; i-- > 0;) {
        uint32_t number = splitter->candidates[i];
        const SplitFace *face = &splitter->faces[number];
        if (face->taken) {
            splitter->candidates[i] = splitter->candidates[--splitter->candidate_count];
            continue;
        }
        if (face->missing == 0)
            return number;
        double left = faces_left_around(splitter, number);
        double score = face->missing > room
                           ? INFINITY
                           : remoteness(face, centre, axis) * left * left * face->missing * face->missing;
        best = score < best_score ? number : best;
        best_score = lesser(score, best_score);
    }
    return best;
}

static void skip_taken(Splitter *splitter) {
    while (splitter->first_left < splitter->whole->face_count && splitter->faces[splitter->first_left].taken)
        splitter->first_left++;
}

// A face that does not adjoin. A meshlet that is half full takes only one that leaves its bounds tight.
static uint32_t best_jump(Splitter *splitter, Offset centre, Offset axis) {
    const Cluster *meshlet = &splitter->clusters[splitter->meshlet - 1];
    double limit = INFINITY;
    if (meshlet->wedge_count > MESHLET_VERTICES / 2 && splitter->whole->wedge_count > 2 * MESHLET_VERTICES) {
        limit = 0;
        for (uint32_t i = splitter->wedge_count - meshlet->wedge_count; i < splitter->wedge_count; i++) {
            Offset gap =
                offset_minus(offset_of(splitter->whole->wedges[splitter->wedge_order[i]].position), centre);
            limit = greater(limit, 9 * offset_dot(gap, gap));
        }
    }
    skip_taken(splitter);
    uint32_t best = NO_INDEX;
    for (uint32_t i = splitter->first_left;
         i < splitter->whole->face_count && i < splitter->first_left + JUMP_WINDOW; i++) {
        double score = splitter->faces[i].taken ? INFINITY : remoteness(&splitter->faces[i], centre, axis);
        best = score < limit ? i : best;
        limit = lesser(score, limit);
    }
    return best;
}

// The most enclosed face beside the last meshlet, so that the meshlets pack without gaps.
static uint32_t best_seed(Splitter *splitter) {
    skip_taken(splitter);
    uint32_t best = splitter->first_left, fewest = UINT32_MAX;
    for (uint32_t i = 0; i < splitter->candidate_count; i++) {
        uint32_t face = splitter->candidates[i];
        if (!splitter->faces[face].taken && faces_left_around(splitter, face) < fewest) {
            fewest = faces_left_around(splitter, face);
            best = face;
        }
    }
    return best;
}

static void grow_meshlet(Splitter *splitter) {
    uint32_t face = best_seed(splitter);
    const Cluster *meshlet = &splitter->clusters[splitter->meshlet++];
    splitter->candidate_count = 0;
    splitter->centre_sum = splitter->normal_sum = (Offset){0};
    while (face != NO_INDEX && meshlet->face_count < MESHLET_TRIANGLES) {
        add_face(splitter, face);
        Offset centre = offset_scaled(splitter->centre_sum, 1.0 / meshlet->face_count);
        Offset axis = offset_scaled(splitter->normal_sum, 1.0 / meshlet->face_count);
        uint32_t room = MESHLET_VERTICES - meshlet->wedge_count;
        face = best_neighbour(splitter, centre, axis, room);
        if (face == NO_INDEX && room >= 3)
            face = best_jump(splitter, centre, axis);
    }
}

static bool store(Patch *patch, const Splitter *splitter) {
    patch->clusters = TAKE(&patch->arena, Cluster, splitter->meshlet);
    Wedge *wedges = TAKE(&patch->arena, Wedge, splitter->wedge_count);
    if (patch->arena.failed)
        return false;
    for (uint32_t i = 0; i < splitter->wedge_count; i++)
        wedges[i] = splitter->whole->wedges[splitter->wedge_order[i]];
    for (const Cluster *made = splitter->clusters; made < splitter->clusters + splitter->meshlet; made++) {
        patch->clusters[patch->cluster_count++] =
            (Cluster){&wedges[patch->wedge_count], &splitter->split_faces[patch->face_count],
                      splitter->whole->witnesses, made->wedge_count, made->face_count};
        patch->wedge_count += made->wedge_count;
        patch->face_count += made->face_count;
    }
    return true;
}

bool meshlets_split(Patch *patch, const Cluster *whole) {
    Arena scratch = {0};
    Splitter splitter = {.whole = whole,
                         .faces = TAKE(&scratch, SplitFace, whole->face_count),
                         .wedges = TAKE(&scratch, SplitWedge, whole->wedge_count),
                         .adjacent = TAKE(&scratch, uint32_t, 3 * whole->face_count),
                         .wedge_order = TAKE(&scratch, uint32_t, 3 * whole->face_count),
                         .split_faces = TAKE(&patch->arena, Face, whole->face_count),
                         .clusters = TAKE(&scratch, Cluster, whole->face_count)};
    bool ok = !scratch.failed && !patch->arena.failed;
    if (ok)
        index_faces(&splitter);
    while (ok && splitter.face_count < whole->face_count)
        grow_meshlet(&splitter);
    ok = ok && store(patch, &splitter);
    return arena_free(&scratch) && ok;
}
