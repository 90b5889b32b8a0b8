// Loads some meshlets into shared memory, and lays them out in chunks. A chunk's vertices form one run and
// its triangles another, so that the threads are as busy with meshlets of a dozen triangles as with full
// ones.
#include "cull/geometry.glsl"
#include "cull/tally.glsl"
#include "cull/transform.glsl"
#include "cull/work.glsl"

// A group loads up to this many meshlets at once, and goes through them in chunks. Both are small, because
// a card runs fewer groups at once the more shared memory each takes.
const uint MOST_MESHLETS = 16u, CHUNK_VERTICES = 256u, CHUNK_TRIANGLES = 256u, WORDS_A_MESHLET = 4u;

// A meshlet starts at a multiple of this in both runs, so that one word can mark all the starts in a chunk.
const uint GRAIN = 8u;

struct Walked {
    uint instance, last_triangle, bucket, state; // the second is its mesh's, counted from its own first
};

// What each of a meshlet's vertices and triangles needs, in four words so that it is one load.
struct Source {
    uint first_vertex, first_triangle;
    uint places; // a byte each: its starts in the chunk's two runs, and its counts
    uint looks;  // its Transform's depth_scale, with its state in the three low bits, which are free
};

shared Walked walked[MOST_MESHLETS];
shared uvec4 sources[MOST_MESHLETS];
shared vec4 walked_columns[MOST_MESHLETS][3];
shared uint sizes[MOST_MESHLETS]; // in grains; later, of its candidates
shared uint for_hardware[MOST_MESHLETS * WORDS_A_MESHLET], any_for_hardware; // a bit for each triangle

// Of each chunk: a bit for each grain at which a meshlet starts.
shared uint vertex_starts[MOST_MESHLETS], triangle_starts[MOST_MESHLETS];

// The includer's: whether this pass has anything to do with the meshlet.
bool wants_meshlet(Walked meshlet);

Walked walked_at(uvec2 entry) {
    uint batch = fetch_instance(entry.x).batch;
    return Walked(entry.x, batches[batch].last_triangle - meshlets[entry.y].meshlet.first_triangle,
                  batches[batch].bucket, batches[batch].state);
}

void load_meshlet(uint i, uint slot) {
    uvec2 entry = meshlet_list[slot];
    Meshlet meshlet = meshlets[entry.y].meshlet;
    Transform transform = place_instance(fetch_instance(entry.x), view.eye.xyz, view.tick);
    Walked found = walked[i] = walked_at(entry);
    uint counts = wants_meshlet(found) ? meshlet.counts : 0u;
    sources[i] = uvec4(meshlet.first_vertex, meshlet.first_triangle, counts << 16,
                       floatBitsToUint(transform.depth_scale) | found.state);
    sizes[i] = (max(vertex_count(counts), 1u) + GRAIN - 1u) / GRAIN |
               (max(triangle_count(counts), 1u) + GRAIN - 1u) / GRAIN << 8;
    for (int k = 0; k < 3; k++)
        walked_columns[i][k] = vec4(transform.basis[k], transform.offset[k]);
    for (uint word = 0u; word < WORDS_A_MESHLET; word++)
        for_hardware[i * WORDS_A_MESHLET + word] = 0u;
    vertex_starts[i] = triangle_starts[i] = 0u;
    tally(TALLY_TRIANGLES_TESTED, triangle_count(counts));
}

// A chunk takes meshlets until the next would not fit.
void place_meshlet(uint i) {
    uint chunk = 0u, start = 0u, end = 0u; // the last two in grains: vertices | triangles << 8
    for (uint k = 0u; k <= i; k++) {
        start = end;
        end += sizes[k];
        if ((end & 0xffu) > CHUNK_VERTICES / GRAIN || end >> 8 > CHUNK_TRIANGLES / GRAIN) {
            chunk++;
            end -= start;
            start = 0u;
        }
    }
    sources[i].z |= start * GRAIN;
    atomicOr(vertex_starts[chunk], 1u << (start & 0xffu));
    atomicOr(triangle_starts[chunk], 1u << (start >> 8));
}

Source source_of(uint i) {
    uvec4 words = sources[i];
    return Source(words.x, words.y, words.z, words.w);
}

uvec4 places_of(Source source) {
    return uvec4(source.places) >> uvec4(0, 8, 16, 24) & 0xffu;
}

// How many meshlets of a chunk come before the one that item `n` of a run belongs to.
uint meshlets_before(uint n, uint starts) {
    return uint(bitCount(starts << (31u - n / GRAIN))) - 1u;
}
