#include "scene/generate/city/kit.h"
#include "scene/generate/city/loft.h"

#define BARK UNTINTED(0x6e5844)

// How far from the middle the crown reaches: to the far side of the furthest of its clumps.
static float reach(const vec3s *clumps, size_t count, vec3s direction) {
    const float radius = 0.36f;
    float furthest = 0.68f;
    for (size_t i = 0; i < count; i++) {
        float along = glms_vec3_dot(clumps[i], direction);
        float inside = radius * radius - (glms_vec3_norm2(clumps[i]) - along * along);
        if (inside > 0)
            furthest = glm_max(furthest, along + sqrtf(inside));
    }
    return furthest;
}

// One closed skin, so that it simplifies to a few triangles; dark underneath and between the clumps.
static Mesh crown(uint32_t divisions, vec3s centre, vec3s size) {
    Random random = {divisions};
    vec3s clumps[30];
    for (size_t i = 0; i < COUNT_OF(clumps); i++) {
        // A golden-angle spiral spreads them evenly.
        float y = 1 - (2 * (float)i + 1) / (float)COUNT_OF(clumps);
        vec3s direction = turned(V(sqrtf(1 - y * y), y, 0), 0.382 * (double)i);
        clumps[i] = glms_vec3_scale(direction, random_float(&random, 0.5f, 0.74f));
    }
    Mesh mesh = solid_box(divisions);
    for (Vertex *vertex = mesh.vertices; vertex < mesh.vertices + mesh.vertex_count; vertex++) {
        vec3s direction = glms_vec3_normalize(vertex_position(vertex));
        float radius = reach(clumps, COUNT_OF(clumps), direction);
        vec3s p = glms_vec3_add(centre, glms_vec3_mul(glms_vec3_scale(direction, radius), size));
        *vertex = (Vertex){.position = {p.x, p.y, p.z},
                           .uv = {0.22f * (p.x + 0.6f * p.z), 0.22f * (p.y + 0.6f * p.z)},
                           .colour = colour_scaled(WHITE, 0.22f + 0.65f * radius + 0.14f * direction.y)};
    }
    return mesh;
}

static Mesh tree(void) {
    Mesh mesh = crown(8, V(0, 5.4f, 0), V(2.7f, 2.8f, 2.7f));
    LOFT(&mesh, (.sides = 5, .smooth = true), FOOT(0, 0.24f, 0.24f), PLAIN(4, 0.14f, 0.14f, BARK));
    return mesh;
}

static void conifer(Mesh *mesh) {
    const uint32_t under = RGB(0x606060);
    LOFT(mesh, (.sides = 9, .tile = {{5, 5}}), FOOT(0, 0.25f, 0.25f), PLAIN(1.8f, 0.2f, 0.2f, BARK),
         PLAIN(1.5f, 2.5f, 2.5f, under), CLAD(4.2f, 1.2f, 1.2f, WHITE), PLAIN(4, 1.9f, 1.9f, under),
         CLAD(6.6f, 0.7f, 0.7f, WHITE), PLAIN(6.4f, 1.25f, 1.25f, under), CLAD(10, 0, 0, WHITE));
    shade_foot(mesh, 0.7f, 9);
}

static void hedge(Mesh *mesh) {
    LOFT(mesh, (.tile = {{4, 4}}), FOOT(0, 6, 0.45f), CLAD(1.3f, 5.9f, 0.38f, WHITE), CLAD_CAP(WHITE));
    shade_foot(mesh, 0.6f, 1.3f);
}

void kit_plants(Mesh *parts) {
    parts[PART_TREE] = tree();
    parts[PART_BUSH] = crown(4, V(0, 0.6f, 0), V(1.2f, 1, 1.2f));
    conifer(&parts[PART_CONIFER]);
    hedge(&parts[PART_HEDGE]);
    for (Part part = PART_TREE; part <= PART_HEDGE; part++)
        parts[part].material.texture = TEXTURE_LEAVES;
}
