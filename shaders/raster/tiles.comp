// Draws the triangles that are too large for one thread. Thirty-two threads share each tile, 8x4 pixels at a
// time.
// After Laine and Karras, "High-Performance Software Rasterization on GPUs", 2011.
//
// Reads   the tiles
// Writes  the visibility buffer
#include "cull/work.glsl"
#include "raster/keys.glsl"
#include "raster/scan.glsl"

layout(local_size_x = 8, local_size_y = 4, local_size_z = TILES_A_GROUP) in;

layout(std430, binding = BIND_TILES) readonly buffer TileBlock {
    Tile tiles[];
};

void draw_tile(Tile tile) {
    int at[9] = tile.corners;
    Scan scan = scan_of(ivec3(at[0], at[1], at[2]), ivec3(at[3], at[4], at[5]), ivec3(at[6], at[7], at[8]));
    ivec2 low = scan.box.xy + ivec2(tile.place & 0xffffu, tile.place >> 16);
    ivec2 high = min(low + TILE_SPAN - 1, scan.box.zw), size = high - low;

    // Each function is greatest at one of the tile's corners.
    if (!touches(values_at(scan, low) + max(scan.edges.step_x, 0) * size.x +
                 max(scan.edges.step_y, 0) * size.y))
        return;
    low += ivec2(gl_LocalInvocationID.xy);
    for (int y = low.y; y <= high.y; y += 4) {
        ivec3 values = values_at(scan, ivec2(low.x, y));
        for (int x = low.x; x <= high.x; x += 8, values += 8 * scan.edges.step_x)
            if (touches(values))
                write_key(ivec2(x, y), depth_at(scan, values), name_of(tile.surface[0], tile.surface[1]));
    }
}

void main() {
    for (uint tile = gl_WorkGroupID.x * TILES_A_GROUP + gl_LocalInvocationID.z;
         tile < work[WORK_TILES + LIST_END]; tile += gl_NumWorkGroups.x * TILES_A_GROUP)
        draw_tile(tiles[tile]);
}
