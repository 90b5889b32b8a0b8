// The tests of one meshlet, for the compute path and the task shader alike.
#include "cull/occlusion.glsl"
#include "cull/placement.glsl"
#include "cull/tasks.glsl"
#include "cull/work.glsl"

// A word for each task, at a hashed place in a fixed pool; a bit for each of its meshlets that showed. Both
// phases read the same word, so a collision only moves a meshlet from the late phase to the early one.
layout(std430, binding = BIND_MESHLET_HISTORY) readonly buffer HistoryBlock {
    uint history[];
};

layout(std430, binding = BIND_NEXT_MESHLET_HISTORY) buffer NextHistoryBlock {
    uint next_history[];
};

uint history_word(Task task) {
    uint hash = (task.instance * 0x9e3779b1u + task.first_meshlet) * 0x85ebca6bu;
    return (hash ^ hash >> 15) & meshlet_pass.history_mask;
}

// Whether every triangle faces away by more than rounding to the rasterizer's grid could undo.
bool cone_faces_away(Meshlet meshlet, mat3 basis, vec3 centre, float scale, float error, bool mirrored) {
    // Normals do not stay in a cone under uneven scale, so the view comes to object space instead. The
    // cofactors do that with no division, and leave every length multiplied by the determinant.
    mat3 to_object = cofactors(basis);
    bool perspective = view.forward.w != 0.0;
    vec3 sight = (perspective ? centre : view.forward.xyz) * to_object * (mirrored ? -1.0 : 1.0);
    float cosine = meshlet.cone.w, sine = sqrt(max(1.0 - cosine * cosine, 0.0) + 1e-6);
    vec3 across = cross(sight, meshlet.cone.xyz);
    float size = max(dot(abs(across), vec3(1.0)), 1e-37);
    float behind = dot(sight, meshlet.cone.xyz) * cosine - length(across / size) * size * sine;

    float near_w = 1.0, far_w = 1.0;
    if (perspective) {
        behind -= abs(dot(basis[0], to_object[0])) * meshlet.extent.w;
        near_w = dot(centre, view.forward.xyz) - meshlet.sphere.w * scale;
        far_w = near_w + 2.0 * meshlet.sphere.w * scale;
    }

    // Both sides are twice the thinnest triangle's area in pixels, over its perimeter in object space: what
    // it has, and what moving its corners by `shift` pixels could take away.
    float pixels = view.focal / far_w, most_pixels = view.focal * view.off_axis / near_w;
    float shift = grid_step() + error * most_pixels;
    return behind / far_w * pixels * pixels * meshlet.inradius >
           shift * (scale * most_pixels + shift / meshlet.inradius);
}

bool meshlet_shows(Meshlet meshlet, Placement placement, uint bucket) {
    vec3 centre = placement.basis * meshlet.sphere.xyz + placement.offset;
    float scale = stretch(placement.basis);
    // The rounding in a vertex follows its distance from the mesh's origin, however small the meshlet.
    float error = position_error(centre, scale * (length(meshlet.sphere.xyz) + meshlet.sphere.w));

    // A plane moved to object space is `plane * basis`. The sphere is a true sphere there; scaling its radius
    // by that normal's length does the work of normalising, with nothing to guard at zero scale.
    bool outside = false, unclipped = view.cut_plane_count == 0u;
    for (int i = 0; i < 6; i++) {
        float reach = meshlet.sphere.w * length(view.planes[i].xyz * placement.basis) + error;
        outside = outside || outside_plane(view.planes[i], centre.x, centre.y, centre.z, reach);
        unclipped = unclipped && !outside_plane(view.planes[i], centre.x, centre.y, centre.z, -reach);
    }
    if (outside)
        return false;

    // Clipping makes new slivers, which could face either way.
    bool has_cone = meshlet.cone.w > 0.0 && unclipped && (bucket & BUCKET_DOUBLE_SIDED) == 0u &&
                    (view.forward.w == 0.0 || dot(centre, view.forward.xyz) > meshlet.sphere.w * scale);
    if (has_cone &&
        cone_faces_away(meshlet, placement.basis, centre, scale, error, (bucket & BUCKET_MIRRORED) != 0u))
        return false;
    return box_fate(centre, box_axes(placement.basis, meshlet.extent.xyz), error) >= FATE_EARLY;
}

// Whether this phase draws meshlet `lane` of the task.
bool meshlet_is_due(Task task, uint lane, Placement placement, uint bucket) {
    if (lane >= task.meshlet_count)
        return false;
    uint word = history_word(task), bit = 1u << lane;
    bool late = pass.late != 0u, tracked = task.past != TASK_UNTRACKED;
    bool seen = !tracked || (history[word] & bit) != 0u;
    if (!(late || seen) || !meshlet_shows(meshlets[task.first_meshlet + lane], placement, bucket))
        return false;
    if (late && tracked)
        atomicOr(next_history[word], bit);
    return !(seen && task.past == TASK_DRAWN_EARLY);
}
