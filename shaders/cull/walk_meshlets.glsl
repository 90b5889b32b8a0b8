// Walks the triangles of the meshlet list, a chunk at a time. The group places the chunk's vertices, and then
// tests its triangles. Most fail; those left are packed together before the includer takes them. What the
// includer leaves to the hardware goes to the list of candidates.
#include "cull/candidates.glsl"
#include "cull/chunks.glsl"
#include "cull/triangle.glsl"

const uint THREADS = 128u;
layout(local_size_x = THREADS) in;

shared ivec2 corner_places[CHUNK_VERTICES]; // apart from the depths, since an ivec3 would take four words
shared int corner_depths[CHUNK_VERTICES];
shared uint survivors[CHUNK_TRIANGLES], survivor_count;

const uint TURNS_AT_A_GLANCE = THREADS / MOST_MESHLETS;
shared uint wanted_turns;

// The includer's: what it does with a triangle, whose corners are anticlockwise, and whether the hardware
// must draw that;
bool take_triangle(ivec3 a, ivec3 b, ivec3 c, uint meshlet, uint triangle);

// and how the next stage is made to take those candidates.
void launch_candidates(uint bucket, uint first, uint count);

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
