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
// a card runs fewer groups at once when each takes more than about 32 bytes of shared memory a thread.
const uint MOST_MESHLETS = 16u, CHUNK_VERTICES = 128u, CHUNK_TRIANGLES = 256u, WORDS_A_MESHLET = 4u;

struct Walked {
    uint instance, first_vertex, first_triangle, last_triangle_of_mesh, bucket, state;
};

shared Walked walked[MOST_MESHLETS];
shared vec4 walked_columns[MOST_MESHLETS][3];
shared float walked_depth_scales[MOST_MESHLETS];
shared uint sizes[MOST_MESHLETS], starts[MOST_MESHLETS + 1u]; // in the two runs: vertices | triangles << 16
shared ivec2 corner_places[CHUNK_VERTICES]; // apart from the depths, since an ivec3 would take four words
shared int corner_depths[CHUNK_VERTICES];
shared uint survivors[CHUNK_TRIANGLES], survivor_count;
shared uint for_hardware[MOST_MESHLETS * WORDS_A_MESHLET], any_for_hardware; // a bit for each triangle

// The includer's: whether this pass has anything to do with the meshlet;
bool wants_meshlet(Walked meshlet);

// what it does with a triangle, whose corners are anticlockwise, and whether the hardware must draw that;
bool take_triangle(ivec3 a, ivec3 b, ivec3 c, uint meshlet, uint triangle);

// and how the next stage is made to take those candidates.
void launch_candidates(uint bucket, uint first, uint count);

void load_meshlet(uint i, uint slot) {
    uvec2 entry = meshlet_list[slot];
    Instance instance = fetch_instance(entry.x);
    uint counts = meshlets[entry.y].meshlet.counts;
    Walked meshlet = Walked(entry.x, meshlets[entry.y].meshlet.first_vertex,
                            meshlets[entry.y].meshlet.first_triangle, batches[instance.batch].last_triangle,
                            batches[instance.batch].bucket, batches[instance.batch].state);
    walked[i] = meshlet;
    sizes[i] = wants_meshlet(meshlet) ? vertex_count(counts) | triangle_count(counts) << 16 : 0u;
    for (uint word = 0u; word < WORDS_A_MESHLET; word++)
        for_hardware[i * WORDS_A_MESHLET + word] = 0u;
    if (sizes[i] == 0u)
        return;
    Transform transform = place_instance(instance, view.eye.xyz, view.tick);
    for (int k = 0; k < 3; k++)
        walked_columns[i][k] = vec4(transform.basis[k], transform.offset[k]);
    walked_depth_scales[i] = transform.depth_scale;
}

const int VERTEX_RUN = 0, TRIANGLE_RUN = 16;

uint start_of(uint i, int run) {
    return bitfieldExtract(starts[i], run, 16);
}

// The last meshlet from `first` to `last` that starts at or before item `n` of a run, by bisection.
uint meshlet_holding(uint n, int run, uint first, uint last) {
    uint i = first;
    for (uint step = 1u << findMSB((last - first) | 1u); step != 0u; step /= 2u) {
        uint further = min(i + step, last);
        i = n >= start_of(further, run) ? further : i;
    }
    return i;
}

void make_corners(uint first, uint end) {
    uint base = start_of(first, VERTEX_RUN);
    for (uint n = base + gl_LocalInvocationID.x; n < start_of(end, VERTEX_RUN); n += THREADS) {
        uint i = meshlet_holding(n, VERTEX_RUN, first, end - 1u);
        vec3 position = fetch_position(walked[i].first_vertex + n - start_of(i, VERTEX_RUN));
        vec4 x = walked_columns[i][0], y = walked_columns[i][1], z = walked_columns[i][2];
        ivec3 corner = make_corner(
            Transform(mat3(x.xyz, y.xyz, z.xyz), vec3(x.w, y.w, z.w), walked_depth_scales[i]), position);
        corner_places[n - base] = corner.xy;
        corner_depths[n - base] = corner.z;
    }
}

ivec3 corner_at(uint n) {
    return ivec3(corner_places[n], corner_depths[n]);
}

void leave_to_hardware(uint i, uint triangle) {
    atomicOr(for_hardware[i * WORDS_A_MESHLET + triangle / 32u], 1u << (triangle % 32u));
    any_for_hardware = 1u;
}

void sift_triangles(uint first, uint end) {
    for (uint n = start_of(first, TRIANGLE_RUN) + gl_LocalInvocationID.x; n < start_of(end, TRIANGLE_RUN);
         n += THREADS) {
        uint i = meshlet_holding(n, TRIANGLE_RUN, first, end - 1u), triangle = n - start_of(i, TRIANGLE_RUN);
        uint base = start_of(i, VERTEX_RUN) - start_of(first, VERTEX_RUN);
        uvec3 at = fetch_corners(walked[i].first_triangle + triangle);
        uint kind =
            classify(corner_at(base + at.x), corner_at(base + at.y), corner_at(base + at.z), walked[i].state);
        if (kind == TRIANGLE_INEXACT)
            leave_to_hardware(i, triangle);
        if (kind == TRIANGLE_CLOCKWISE)
            at = at.xzy;
        if (kind >= TRIANGLE_ANTICLOCKWISE)
            survivors[atomicAdd(survivor_count, 1u) % CHUNK_TRIANGLES] =
                i << 25 | triangle << 18 | at.z << 12 | at.y << 6 | at.x;
    }
}

// The survivors are a ring, of which those before `taken` are done.
void take_survivors(uint first, uint taken, uint count) {
    for (uint n = taken + gl_LocalInvocationID.x; n < count; n += THREADS) {
        uint survivor = survivors[n % CHUNK_TRIANGLES], i = survivor >> 25,
             triangle = survivor >> 18 & TRIANGLE_MASK;
        uvec3 at = start_of(i, VERTEX_RUN) - start_of(first, VERTEX_RUN) +
                   (uvec3(survivor) >> uvec3(0, 6, 12) & 63u);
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
            starts[i] = slot;
            slot += sizes[i];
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
        uint slot = starts[i] + candidates_among(i * WORDS_A_MESHLET, word), first = work[list + LIST_FIRST],
             room = work[list + LIST_ROOM];
        for (uint left = for_hardware[word]; left != 0u && slot < room; left &= left - 1u)
            candidates[first + slot++] = (first_slot << TRIANGLE_BITS) + 32u * word + uint(findLSB(left));
    }
}

void walk_some(uint first_slot, uint count, uint list_end) {
    uint thread = gl_LocalInvocationID.x;
    if (thread < count)
        load_meshlet(thread, first_slot + thread);
    if (thread == 0u)
        survivor_count = any_for_hardware = 0u;
    barrier();
    if (thread <= count) {
        uint start = 0u;
        for (uint i = 0u; i < thread; i++)
            start += sizes[i];
        starts[thread] = start;
    }
    barrier();
    if (thread == 0u) {
        tally(TALLY_MESHLETS, count);
        tally(TALLY_TRIANGLES_TESTED, start_of(count, TRIANGLE_RUN));
    }

    for (uint first = 0u, end, taken = 0u; first < count; first = end) {
        end =
            min(meshlet_holding(start_of(first, VERTEX_RUN) + CHUNK_VERTICES, VERTEX_RUN, first, count),
                meshlet_holding(start_of(first, TRIANGLE_RUN) + CHUNK_TRIANGLES, TRIANGLE_RUN, first, count));
        make_corners(first, end);
        barrier();
        sift_triangles(first, end);
        barrier();
        take_survivors(first, taken, survivor_count);
        taken = survivor_count;
        barrier();
    }
    if (any_for_hardware != 0u)
        write_candidates(first_slot, count, list_end);
    barrier();
}

void walk_meshlets() {
    // A short list is spread thinly, over many groups. A long one has no more groups than fill the card many
    // times.
    uint begin = work[WORK_MESHLETS + LIST_BEGIN], end = work[WORK_MESHLETS + LIST_END];
    uint turns = (end - begin - 1u) / (MESHLETS_A_GROUP * gl_NumWorkGroups.x) + 1u;
    uint count = min(turns * MESHLETS_A_GROUP, MOST_MESHLETS);
    tally_begin();
    for (uint first = begin + gl_WorkGroupID.x * count; first < end; first += gl_NumWorkGroups.x * count)
        walk_some(first, min(count, end - first), end);
    barrier();
    tally_end();
}
