// Two-phase occlusion for cells and instances (Haar and Aaltonen, "GPU-Driven Rendering Pipelines", 2015).
// The early phase draws what the last frame saw; the late phase tests everything against the depth that this
// left, and draws what is new. The history only picks the phase, so stale history costs time and never a
// pixel.
//
// Reads   the view, the cells, the instances, the history and the pyramid
// Writes  the history, and the same lists as instances.comp
#include "cull/occlusion.glsl"
#include "cull/survivors.glsl"
#include "cull/transform.glsl"

// A word for each cell, which is its version while none of its instances is seen; then a bit for each
// instance.
layout(std430, binding = BIND_HISTORY) buffer HistoryBlock {
    uint history[];
};

// Most instances fail the sieve. Those left of a turn are packed into a queue, so the threads seldom wait for
// one another, and those that list the survivors are all busy.
const uint TURN = 4u * THREADS;
shared uint queue[TURN], queued; // a ring

// A cell is opened where its instances have something to do: to be tested, forgotten, or given a fate.
uint test_cell(uint number, Cell cell) {
    vec3 centre = cell.centre.xyz - view.eye.xyz;
    bool wholly, in_frustum = box_in_frustum(centre, cell.extent, wholly);
    bool unseen = history[number] == cell.version;
    if (!LATE)
        return in_frustum && !unseen ? FATE_EARLY : CLOSED;

    vec3 extent = cell.extent.xyz;
    float depth = dot(centre, view.forward.xyz),
          reach = 2.0 * dot(extent, vec3(1.0)) + bounds_error(centre, 0.0);
    bool in_slice = depth + reach >= pass.slice_near && depth - reach < pass.slice_far;
    uint fate = FATE_OUTSIDE;
    if (in_frustum && (in_slice || pass.last_slice != 0u))
        fate = box_fate(centre, box_axes(mat3(1.0), extent), dot(extent, vec3(1.0)));
    bool forgets = pass.has_history != 0u && !unseen;
    bool opens =
        in_slice && (fate == FATE_LATE || forgets || (fate != FATE_OUTSIDE && pass.record_fates != 0u));
    if (fate == FATE_LATE ? unseen : forgets || pass.first_slice > pass.has_history)
        history[number] = fate == FATE_LATE ? 0u : cell.version;
    if (fate == FATE_LATE && pass.last_slice != 0u)
        tally_cell(cell);
    return opens ? fate : CLOSED;
}

uint history_word(uint instance) {
    return pass.first_history_bit + instance / 32u;
}

bool was_seen(uint instance) {
    return (history[history_word(instance)] >> (instance % 32u) & 1u) != 0u;
}

// Whether this phase draws the instance. The early one asks only about those that were seen.
bool instance_is_due(uint number, uint batch, uint fate_of_cell) {
    bool seen = !LATE || was_seen(number);
    Instance instance = fetch_instance(number);
    vec4 sphere = instance_sphere(instance, batch);
    float depth = dot(sphere.xyz, view.forward.xyz);
    if (depth < pass.slice_near || depth >= pass.slice_far)
        return false;

    uint fate = sphere_in_frustum(sphere) ? fate_of_cell : FATE_OUTSIDE;
    if (fate >= FATE_EARLY) {
        Transform transform = place_instance(instance, view.eye.xyz, view.tick);
        // The rounding in a vertex follows its distance from the mesh's origin, however small the mesh.
        fate = box_fate(transform.basis * batches[batch].sphere.xyz + transform.offset,
                        box_axes(transform.basis, batches[batch].extent.xyz),
                        stretch_of(transform.basis) * batches[batch].extent.w);
    }
    bool shows = fate >= FATE_EARLY;
    if (LATE && shows != seen)
        atomicXor(history[history_word(number)], 1u << (number % 32u));
    if (LATE && seen)
        return false;
    record_fate(number, fate);
    return shows;
}

// The early phase sifts by the history alone, and tests the few that are left as it lists them.
void sift(Member member) {
    if (LATE ? instance_is_due(member.instance, member.batch, member.verdict) : was_seen(member.instance))
        queue[atomicAdd(queued, 1u) % TURN] = member.instance;
}

void list_queued(uint n, uint end) {
    uint number = queue[n % TURN], batch = 0u;
    vec4 sphere = vec4(0.0);
    bool shows = n < end;
    if (shows) {
        Instance instance = fetch_instance(number);
        batch = instance.batch;
        sphere = instance_sphere(instance, batch);
        shows = LATE || instance_is_due(number, batch, FATE_EARLY);
    }
    list_survivor(shows, number, batch, sphere);
}

void main() {
    queued = 0u;
    begin_lists();
    uint count = open_cells(), thread = gl_LocalInvocationID.x;
    for (uint first = 0u, listed = 0u; first < count; first += TURN) {
        for (uint n = first + thread; n < min(first + TURN, count); n += THREADS)
            sift(member_at(n));
        barrier();
        uint end = queued;
        barrier();
        for (; listed < end; listed = min(listed + THREADS, end))
            list_queued(listed + thread, end);
    }
    end_lists();
}
