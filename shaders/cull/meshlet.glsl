// The tests of one meshlet, for the compute path and the task shader alike.
#include "cull/cluster_lod.glsl"
#include "cull/occlusion.glsl"
#include "cull/work.glsl"

// Whether every triangle faces away by more than rounding to the rasterizer's grid could undo. The cone of
// normals is from Shirman and Abi-Ezzi, "The Cone of Normals Technique for Fast Processing of Curved
// Patches", 1993.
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
    float shift = view.grid_step + error * most_pixels;
    return behind / far_w * pixels * pixels * meshlet.inradius >
           shift * (scale * most_pixels + shift / meshlet.inradius);
}

const uint MESHLET_CULLED = 0u, MESHLET_DUE = 1u, MESHLET_DEFERRED = 2u;

uint test_meshlet(Meshlet meshlet, Transform transform, uint state) {
    vec3 centre = transform.basis * meshlet.sphere.xyz + transform.offset;
    float scale = stretch_of(transform.basis);
    // The rounding in a vertex follows its distance from the mesh's origin, however small the meshlet.
    float error = bounds_error(centre, scale * (length(meshlet.sphere.xyz) + meshlet.sphere.w));

    // A plane moved to object space is `plane * basis`. The sphere is a true sphere there; scaling its radius
    // by that normal's length does the work of normalising, with nothing to guard at zero scale.
    bool outside = false, unclipped = true;
    for (uint i = 0u; i < ALL_PLANES; i++) {
        if (!has_plane(i))
            continue;
        float reach = meshlet.sphere.w * length(view.planes[i].xyz * transform.basis) + error;
        outside = outside || outside_plane(view.planes[i], centre.x, centre.y, centre.z, reach);
        unclipped = unclipped && !outside_plane(view.planes[i], centre.x, centre.y, centre.z, -reach);
    }
    if (outside)
        return MESHLET_CULLED;

    // Clipping makes new slivers, which could face either way.
    bool has_cone = meshlet.cone.w > 0.0 && unclipped && (state & STATE_DOUBLE_SIDED) == 0u &&
                    (view.forward.w == 0.0 || dot(centre, view.forward.xyz) > meshlet.sphere.w * scale);
    if (has_cone &&
        cone_faces_away(meshlet, transform.basis, centre, scale, error, (state & STATE_MIRRORED) != 0u))
        return MESHLET_CULLED;

    // Meshlets keep no history. The early phase asks the last frame's pyramid instead, from the last frame's
    // camera, and leaves what did not show there for the late phase to test properly.
    bool guesses = !LATE && pass.has_history != 0u;
    uint fate = box_fate(guesses ? pass.last_view_projection : view.view_projection, centre,
                         box_axes(transform.basis, meshlet.extent.xyz), error, guesses || LATE);
    if (guesses)
        return fate == FATE_EARLY ? MESHLET_DUE : MESHLET_DEFERRED;
    return fate == FATE_EARLY ? MESHLET_DUE : MESHLET_CULLED;
}

bool is_left_over(Task task) {
    return LATE && task_bytes(task).w != 0u;
}

// A bit for each of the task's meshlets that this phase must look at.
uint lanes_of(Task task) {
    return is_left_over(task) ? task.deferred : bitfieldExtract(~0u, 0, int(task_bytes(task).x));
}

// What this phase does with one of those.
uint meshlet_verdict(Task task, uint lane) {
    uvec4 bytes = task_bytes(task);
    Instance instance = fetch_instance(task.instance);
    Transform transform = place_instance(instance, view.eye.xyz, view.tick);
    uint meshlet = task.first_meshlet + lane;
    if (!is_left_over(task) && !meshlet_in_cut(meshlet, bytes.y, bytes.z, transform))
        return MESHLET_CULLED;
    return pass.culls == 0u
               ? MESHLET_DUE
               : test_meshlet(meshlets[meshlet].meshlet, transform, batches[instance.batch].state);
}
