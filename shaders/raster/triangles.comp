// The compute rasterizer (Karis, Stubbe and Wihlidal, "Nanite: A Deep Dive", 2021). A thread draws a small
// triangle by itself, and splits a larger one into tiles for tiles.comp. The hardware gets the largest, those
// that need clipping, and masked ones, whose fragment shader is the caller's.
//
// Reads   the meshlet list, the geometry, and in the late phase the pyramid
// Writes  the visibility buffer, the tiles, and the hardware's candidates
#include "cull/triangle_shows.glsl"
#include "cull/walk_meshlets.glsl"
#include "raster/keys.glsl"
#include "raster/scan.glsl"

layout(std430, binding = BIND_TILES) writeonly buffer TileBlock {
    Tile tiles[];
};

// The buffer is still filling, but its depths only ever come nearer.
bool could_show_at(ivec2 pixel, float depth) {
    return depth >= key_depth(pixel) && passes_pyramid(pixel, depth);
}

void claim(ivec2 pixel, float depth) {
}

bool wants_meshlet(Walked meshlet) {
    return pass.round != LAST_ROUND || needs_third_word(meshlet.last_triangle);
}

void draw_alone(Scan scan, uvec3 name) {
    for (Cursor at = Cursor(scan.box.xy, scan.edges.values); at.pixel.y <= scan.box.w;
         at = next_pixel(at, scan.box, scan.edges))
        if (touches(at.values))
            write_key(at.pixel, depth_at(scan, at.values), name);
}

// False where they do not all fit.
bool write_tiles(ivec3 a, ivec3 b, ivec3 c, ivec2 size, uvec2 surface) {
    uvec2 across = uvec2((size + TILE_SPAN - 1) / TILE_SPAN);
    uint count = across.x * across.y, room = work[WORK_TILES + LIST_ROOM];
    uint first = reserve_and_launch(WORK_TILES, count, TILES_A_GROUP);
    for (uint i = 0u; i < count && first + i < room; i++)
        tiles[first + i] =
            Tile(int[9](a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z), uint[2](surface.x, surface.y),
                 (i % across.x | i / across.x << 16) * uint(TILE_SPAN));
    return first + count <= room;
}

bool take_triangle(ivec3 a, ivec3 b, ivec3 c, uint meshlet, uint triangle) {
    ivec4 box = pixel_box(a.xy, b.xy, c.xy);
    if ((walked[meshlet].state & STATE_MASKED) != 0u || span_of(box) > COMPUTE_SPAN)
        return anticlockwise_shows(a, b, c, false);

    uvec2 surface = uvec2(walked[meshlet].instance, walked[meshlet].last_triangle - triangle);
    ivec2 size = box.zw - box.xy + 1;
    if (size.x * size.y <= THREAD_PIXELS)
        draw_alone(scan_of(a, b, c), name_of(surface.x, surface.y));
    else if (!write_tiles(a, b, c, size, surface))
        return true;
    tally(TALLY_RASTERIZED, 1u);
    return false;
}

void launch_candidates(uint bucket, uint first, uint count) {
    uint end = min(first + count, work[of_bucket(WORK_CANDIDATES, bucket) + LIST_ROOM]);
    atomicMax(work[draw_of(bucket, SOURCE_SURVIVORS) + COMMAND_COUNT_OF_VERTICES], 3u * end);
    tally(TALLY_TRIANGLES, count);
}

void main() {
    walk_meshlets();
}
