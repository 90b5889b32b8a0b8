#include "scene/generate/city/kit.h"
#include "scene/generate/city/loft.h"

static void sheet(Mesh *mesh, Texture texture, float level, vec2s half, vec2s tile) {
    mesh->material.texture = texture;
    LOFT(mesh, (.tile = tile), FOOT(level, half.x, half.y), CLAD_CAP(WHITE));
}

static void pavement(Mesh *mesh) {
    const float kerb = KERB_LINE, inner = BUILDING_LINE - 0.4f;
    mesh->material.texture = TEXTURE_PAVING;
    LOFT(mesh, (.chamfer = 1.6f, .tile = {{6, 6}}), FOOT(-0.1f, kerb, kerb),
         PLAIN(PAVEMENT_LEVEL, kerb, kerb, RGB(0xdcdcdc)),
         PLAIN(PAVEMENT_LEVEL, kerb - 0.3f, kerb - 0.3f, WHITE), CLAD(PAVEMENT_LEVEL, inner, inner, WHITE));
    // The light fades toward the foot of the walls.
    for (Vertex *vertex = mesh->vertices; vertex < mesh->vertices + mesh->vertex_count; vertex++)
        if (glm_max(fabsf(vertex->position[0]), fabsf(vertex->position[2])) < BUILDING_LINE)
            vertex->colour = colour_scaled(vertex->colour, 0.74f);
}

// One reach of a canal that runs along X, under the streets.
static void basin(Mesh *mesh) {
    const uint32_t stone = RGB(0xcbbfa8);
    const float quay = BUILDING_LINE - 2;
    LOFT(mesh, (.sides = 0), FOOT(-0.1f, quay + 2.5f, quay + 2.5f), PLAIN(1, quay + 2.5f, quay + 2.5f, stone),
         PLAIN(1, quay + 1.9f, quay + 1.9f, RGB(0xe2d9c6)),
         PLAIN(WATER_LEVEL - 0.3f, quay + 1.6f, quay + 1.6f, RGB(0xa89c88)));
    for (int arch = 0; arch < 6; arch++)
        LOFT(mesh,
             (.at = V((float)(arch % 3 - 1) * 17, WATER_LEVEL, -quay - 2), .axis = AXIS_Z, .sides = 12,
              .turns = arch < 3 ? 0.25 : 0.75),
             FOOT(0.5f, 6.5f, 2.7f), CAP(RGB(0x1c2a30)));
    sheet(mesh, TEXTURE_WATER, WATER_LEVEL, (vec2s){{STREET_LINE - 1, STREET_LINE - 1}}, (vec2s){{40, 40}});
}

void kit_ground(Mesh *parts) {
    const float street = STREET_LINE - BUILDING_LINE, plot = BUILDING_LINE + 1.5f;
    sheet(&parts[PART_ROAD], TEXTURE_ROAD, 0, (vec2s){{street - 1, plot}}, (vec2s){{16, 20}});
    sheet(&parts[PART_JUNCTION], TEXTURE_JUNCTION, JUNCTION_LEVEL, (vec2s){{12, 12}}, (vec2s){{24, 24}});
    sheet(&parts[PART_YARD], TEXTURE_PAVING, PLOT_LEVEL, (vec2s){{plot, plot}}, (vec2s){{12, 12}});
    sheet(&parts[PART_LAWN], TEXTURE_GRASS, PLOT_LEVEL, (vec2s){{plot, plot}}, (vec2s){{32, 32}});
    sheet(&parts[PART_PARK], TEXTURE_PARK, PLOT_LEVEL, (vec2s){{plot, plot}}, (vec2s){{2 * plot, 2 * plot}});
    pavement(&parts[PART_PAVEMENT]);
    basin(&parts[PART_BASIN]);
}
