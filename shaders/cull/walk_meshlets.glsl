// Walks the triangles of the meshlet list. A group takes several meshlets and treats their vertices, and then
// their triangles, as one run each, so that its threads are as busy with meshlets of a dozen triangles as
// with full ones. Most triangles fail the first tests; those left are packed together before the includer
// takes them.
#include "cull/candidates.glsl"
#include "cull/geometry.glsl"
#include "cull/tally.glsl"
#include "cull/triangle.glsl"

const uint THREADS = 128u;
layout(local_size_x = THREADS) in;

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
shared uint sizes[MOST_MESHLETS];
shared uint vertex_starts[MOST_MESHLETS],
    triangle_starts[MOST_MESHLETS];         // of each chunk: a bit for each grain
shared ivec2 corner_places[CHUNK_VERTICES]; // apart from the depths, since an ivec3 would take four words
shared int corner_depths[CHUNK_VERTICES];
shared uint survivors[CHUNK_TRIANGLES], survivor_count;
shared uint for_hardware[MOST_MESHLETS * WORDS_A_MESHLET], any_for_hardware; // a bit for each triangle
const uint TURNS_AT_A_GLANCE = THREADS / MOST_MESHLETS;
shared uint wanted_turns;

// The includer's: whether this pass has anything to do with the meshlet;
bool wants_meshlet(Walked meshlet);

// what it does with a triangle, whose corners are anticlockwise, and whether the hardware must draw that;
bool take_triangle(ivec3 a, ivec3 b, ivec3 c, uint meshlet, uint triangle);

// and how the next stage is made to take those candidates.
void launch_candidates(uint bucket, uint first, uint count);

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

void make_corners(uint first, uint starts) {
    for (uint n = gl_LocalInvocationID.x; n < CHUNK_VERTICES; n += THREADS) {
        uint i = first + meshlets_before(n, starts);
        Source source = source_of(i);
        uint vertex = n - places_of(source).x;
        if (vertex >= places_of(source).z)
            continue;
        vec3 position = fetch_position(source.first_vertex + vertex);
        vec4 x = walked_columns[i][0], y = walked_columns[i][1], z = walked_columns[i][2];
        ivec3 corner = make_corner(
            Transform(mat3(x.xyz, y.xyz, z.xyz), vec3(x.w, y.w, z.w), uintBitsToFloat(source.looks & ~7u)),
            position);
        corner_places[n] = corner.xy;
        corner_depths[n] = corner.z;
    }
}

ivec3 corner_at(uint n) {
    return ivec3(corner_places[n], corner_depths[n]);
}

void leave_to_hardware(uint i, uint triangle) {
    atomicOr(for_hardware[i * WORDS_A_MESHLET + triangle / 32u], 1u << (triangle % 32u));
    any_for_hardware = 1u;
}

void sift_triangles(uint first, uint starts) {
    for (uint n = gl_LocalInvocationID.x; n < CHUNK_TRIANGLES; n += THREADS) {
        uint i = first + meshlets_before(n, starts);
        Source source = source_of(i);
        uint triangle = n - places_of(source).y;
        if (triangle >= places_of(source).w)
            continue;
        uvec3 at = places_of(source).x + fetch_corners(source.first_triangle + triangle);
        uint kind = classify(corner_at(at.x), corner_at(at.y), corner_at(at.z), source.looks);
        if (kind == TRIANGLE_INEXACT)
            leave_to_hardware(i, triangle);
        if (kind == TRIANGLE_CLOCKWISE)
            at = at.xzy;
        if (kind >= TRIANGLE_ANTICLOCKWISE)
            survivors[atomicAdd(survivor_count, 1u) % CHUNK_TRIANGLES] =
                n << 24 | at.z << 16 | at.y << 8 | at.x;
    }
}

// The survivors are a ring, of which those before `taken` are done.
void take_survivors(uint first, uint starts, uint taken, uint count) {
    for (uint n = taken + gl_LocalInvocationID.x; n < count; n += THREADS) {
        uvec4 at = uvec4(survivors[n % CHUNK_TRIANGLES]) >> uvec4(0, 8, 16, 24) & 0xffu;
        uint i = first + meshlets_before(at.w, starts), triangle = at.w - places_of(source_of(i)).y;
        if (take_triangle(corner_at(at.x), corner_at(at.y), corner_at(at.z), i, triangle))
            leave_to_hardware(i, triangle);
    }
}

uint candidates_among(uint first_word, uint end_word) {
    uint count = 0u;
    for (uint word = first_word; word < end_word; word++)
        count += uint(bitCount(for_hardware[word]));
    return count;
}

// Turns each meshlet's count of candidates into its first slot, with one global atomic for each run of
// meshlets in one bucket, which is usually all of them.
void reserve_candidates(uint first_slot, uint count, uint list_end) {
    for (uint i = 0u, next = 0u; i < count; i = next) {
        uint bucket = walked[i].bucket, list = of_bucket(WORK_CANDIDATES, bucket), total = 0u;
        for (; next < count && walked[next].bucket == bucket; next++)
            total += sizes[next];
        if (total == 0u)
            continue;
        uint slot = reserve(list, total);
        launch_candidates(bucket, slot, total);
        if (slot + total > work[list + LIST_ROOM])
            spill(bucket, SOURCE_MESHLETS, first_slot + i, list_end);
        for (; i < next; i++) {
            slot += sizes[i];
            sizes[i] = slot - sizes[i];
        }
    }
}

// They keep their order, so that neighbours still share their vertices in the draw.
void write_candidates(uint first_slot, uint count, uint list_end) {
    uint thread = gl_LocalInvocationID.x;
    if (thread < count)
        sizes[thread] = candidates_among(thread * WORDS_A_MESHLET, (thread + 1u) * WORDS_A_MESHLET);
    barrier();
    if (thread == 0u)
        reserve_candidates(first_slot, count, list_end);
    barrier();
    for (uint word = thread; word < count * WORDS_A_MESHLET; word += THREADS) {
        uint i = word / WORDS_A_MESHLET, list = of_bucket(WORK_CANDIDATES, walked[i].bucket);
        uint slot = sizes[i] + candidates_among(i * WORDS_A_MESHLET, word), first = work[list + LIST_FIRST],
             room = work[list + LIST_ROOM];
        for (uint left = for_hardware[word]; left != 0u && slot < room; left &= left - 1u)
            candidates[first + slot++] = (first_slot << TRIANGLE_BITS) + 32u * word + uint(findLSB(left));
    }
}

void walk_some(uint first_slot, uint count, uint list_end) {
    uint thread = gl_LocalInvocationID.x;
    if (thread < count)
        load_meshlet(thread, first_slot + thread);
    if (thread == 0u) {
        survivor_count = any_for_hardware = 0u;
        tally(TALLY_MESHLETS, count);
    }
    barrier();
    if (thread < count)
        place_meshlet(thread);
    barrier();

    for (uint first = 0u, chunk = 0u, taken = 0u; first < count; chunk++) {
        uvec2 starts = uvec2(vertex_starts[chunk], triangle_starts[chunk]);
        make_corners(first, starts.x);
        barrier();
        sift_triangles(first, starts.y);
        barrier();
        take_survivors(first, starts.y, taken, survivor_count);
        taken = survivor_count;
        first += uint(bitCount(starts.x));
        barrier();
    }
    if (any_for_hardware != 0u)
        write_candidates(first_slot, count, list_end);
    barrier();
}

// The last round wants few meshlets, so a group looks through those of several turns at once. Returns a bit
// for each turn that has any.
uint turns_wanted(uint first, uint stride, uint count, uint end) {
    uint turn = gl_LocalInvocationID.x / MOST_MESHLETS, place = gl_LocalInvocationID.x % MOST_MESHLETS;
    uint slot = first + turn * stride + place;
    barrier();
    wanted_turns = 0u;
    barrier();
    if (place < count && slot < end && wants_meshlet(walked_at(meshlet_list[slot])))
        atomicOr(wanted_turns, 1u << turn);
    barrier();
    return wanted_turns;
}

void walk_meshlets() {
    // A short list is spread thinly, over many groups. A long one has no more groups than fill the card many
    // times.
    uint begin = work[WORK_MESHLETS + LIST_BEGIN], end = work[WORK_MESHLETS + LIST_END];
    uint count = end - begin > MESHLETS_A_GROUP * gl_NumWorkGroups.x ? MOST_MESHLETS : MESHLETS_A_GROUP;
    uint stride = gl_NumWorkGroups.x * count, wanted = ~0u;
    tally_begin();
    barrier();
    for (uint first = begin + gl_WorkGroupID.x * count, turn = 0u; first < end;
         first += stride, turn = (turn + 1u) % TURNS_AT_A_GLANCE) {
        if (pass.round == LAST_ROUND && turn == 0u)
            wanted = turns_wanted(first, stride, count, end);
        if ((wanted >> turn & 1u) != 0u)
            walk_some(first, min(count, end - first), end);
    }
    barrier();
    tally_end();
}
