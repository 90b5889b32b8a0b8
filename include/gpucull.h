// gpucull: GPU-driven culling for OpenGL 4.6, or 4.5 with ARB_shader_draw_parameters and
// ARB_indirect_parameters. This header is the whole interface, for C99 and C++; docs/borrowing.md is the
// manual.
//
//     a context    for each OpenGL context: its limits, the programs and the scratch lists
//     a scene      meshes, and instances of them that may be added, moved and removed at any time
//     a view       for each camera or shadow cascade: what it saw last, and its depth pyramid
//
// In every descriptor, zero means the default. No function keeps a pointer that it is given, prints or exits.
// One that fails returns a named status and changes nothing. Call them on the thread where the OpenGL context
// is current; gpucull_geometry_build needs no context, and may run on any thread.
#ifndef GPUCULL_H
#define GPUCULL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(GPUCULL_EXPORTS)
#define GPUCULL_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define GPUCULL_API __attribute__((visibility("default")))
#else
#define GPUCULL_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

// OpenGL state. Any call may change the current program and vertex array, the three indirect and parameter
// buffer bindings, the generic uniform and storage buffer bindings, and the numbered bindings in these
// ranges. It leaves everything else as it found it, and relies on nothing being left as it was.
enum {
    GPUCULL_FIRST_STORAGE_BINDING = 8,
    GPUCULL_LAST_STORAGE_BINDING = 27,
    GPUCULL_FIRST_UNIFORM_BINDING = 8,
    GPUCULL_LAST_UNIFORM_BINDING = 10,
    GPUCULL_FIRST_TEXTURE_UNIT = 20, // their samplers too
    GPUCULL_LAST_TEXTURE_UNIT = 26,
    GPUCULL_FIRST_IMAGE_UNIT = 4,
    GPUCULL_LAST_IMAGE_UNIT = 6,
    GPUCULL_VISIBLE_BINDING = 8, // the storage block that holds a draw's instance numbers
    GPUCULL_MAX_LEVELS = 24,
    GPUCULL_MAX_PLANES = 4,
    GPUCULL_MAX_MOTIONS = 2048,
    GPUCULL_MAX_RANK = 31
};

// ---- Errors and memory

typedef enum GpucullStatus {
    GPUCULL_OK,
    GPUCULL_ERROR_WRONG_CALL,   // a missing or impossible argument, or a call at the wrong time
    GPUCULL_ERROR_STALE_HANDLE, // of something that was removed, or never added
    GPUCULL_ERROR_NOT_FINITE,   // a NaN, or a number beyond 1e18
    GPUCULL_ERROR_NO_MEMORY,    // on the host or the GPU
    GPUCULL_ERROR_LIMIT,        // of this driver, or of the library
    GPUCULL_ERROR_UNSUPPORTED,  // the driver lacks a version or an extension
    GPUCULL_ERROR_SHADER        // the driver cannot build one of the library's shaders
} GpucullStatus;

// "GPUCULL_ERROR_LIMIT" and so on.
GPUCULL_API const char *gpucull_status_name(GpucullStatus status);

// Acts as realloc, and as free where `bytes` is 0. It is called from several threads at once.
typedef void *GpucullAllocator(void *user, void *block, size_t bytes);

// For the whole process, while nothing of the library's exists. NULL goes back to the C library's.
GPUCULL_API void gpucull_set_allocator(GpucullAllocator *allocator, void *user);

// ---- Context

typedef struct GpucullContext GpucullContext;
typedef void (*GpucullGlFunction)(void);

// Optional extensions, which can be hidden to test what stands in for them.
enum {
    GPUCULL_HIDE_MESH_SHADER = 1,
    GPUCULL_HIDE_SUBGROUP = 2,
    GPUCULL_HIDE_ATOMIC64 = 8
};

typedef struct GpucullContextDesc {
    GpucullGlFunction (*load)(const char *name); // glfwGetProcAddress or its like; required
    // Hears of every failure, with a line that names the cause. A shader's comes with the compiler's log.
    void (*on_error)(void *user, GpucullStatus status, const char *text);
    void *user;
    // The most that the meshlet stages' lists may take; the default is 240 MiB. Work that does not fit is
    // still drawn, more slowly.
    size_t scratch_bytes;
    uint32_t hidden; // GPUCULL_HIDE_ bits
} GpucullContextDesc;

typedef struct GpucullLimits {
    uint32_t max_instances; // in one scene
    uint32_t max_size;      // of a picture, either way
    bool mesh_shaders;
} GpucullLimits;

GPUCULL_API GpucullStatus gpucull_context_create(const GpucullContextDesc *desc, GpucullContext **context);

// After its scenes. Each of the destroy functions takes NULL.
GPUCULL_API void gpucull_context_destroy(GpucullContext *context);

GPUCULL_API GpucullLimits gpucull_context_limits(const GpucullContext *context);

// ---- Geometry: triangles split into meshlets, with their levels of detail

typedef struct GpucullGeometry GpucullGeometry;

typedef struct GpucullVertex {
    float position[3]; // finite
    float normal[3];   // of any length; zero is shaded flat, and levels of detail give zero to flat surfaces
    float uv[2];
    uint32_t colour; // sRGB and alpha, red in the low byte
} GpucullVertex;

// How a triangle lies against other meshes. A level of detail must not part it from them, or pass through
// them.
typedef struct GpucullContact {
    float front, back;     // the gap to a surface laid closely over it, and under it; 0 for none
    uint32_t joined_edges; // bit i: another mesh's border runs along the edge from corner i to the next
} GpucullContact;

// Zero is the default for every member but the first four. The arrays stay the caller's.
typedef struct GpucullGeometryDesc {
    const GpucullVertex *vertices;
    const uint32_t *indices; // three a triangle, anticlockwise from the front, each below vertex_count
    uint32_t vertex_count, index_count;
    bool textured;         // otherwise the texture coordinates are dropped
    bool double_sided;     // the backs of the triangles show too
    bool full_detail_only; // makes no levels of detail, which is several times as quick
    // One for each triangle, or NULL. Contacts within the mesh are found without it.
    const GpucullContact *contacts;
    // No other mesh meets this one's borders, except as `contacts` says. Otherwise the borders of its large
    // parts stay as they are at every level.
    bool free_borders;
    // Called from one thread at a time, which may not be the caller's, with a fraction that rises to 1.
    void (*progress)(void *user, float fraction);
    void *user;
} GpucullGeometryDesc;

// Takes about a second for each 250,000 triangles on one core, and uses all of them. The result is the
// caller's.
GPUCULL_API GpucullStatus gpucull_geometry_build(const GpucullGeometryDesc *desc, GpucullGeometry **geometry);
GPUCULL_API void gpucull_geometry_destroy(GpucullGeometry *geometry);

typedef struct GpucullGeometryFacts {
    float min[3], max[3];
    uint32_t level_count;
    uint32_t flat_levels; // a bit for each level that has vertices with no normal
} GpucullGeometryFacts;

// Reads every vertex.
GPUCULL_API GpucullGeometryFacts gpucull_geometry_facts(const GpucullGeometry *geometry);

// ---- Scene

typedef struct GpucullScene GpucullScene;

// A handle stays good until its object is removed, and a zeroed one is never good. `index` is small and
// dense, so it can index the caller's own arrays; it is what the shaders see, and is reused after a removal.
// A scene from which no mesh was removed numbers its meshes 0, 1, 2 and so on.
typedef struct GpucullMesh {
    uint32_t index, generation;
} GpucullMesh;

typedef struct GpucullInstance {
    uint32_t index, generation;
} GpucullInstance;

// Movement that needs no upload: a function of GpucullDrawDesc.tick. A rate is cycles a tick, times 2^32.
typedef struct GpucullMotion {
    float route[3];     // an instance moves along this in each cycle, and jumps back
    float spin_axis[3]; // of unit length; it turns once in each cycle about this, through its position
    uint32_t route_rate, spin_rate;
} GpucullMotion;

typedef struct GpucullSceneDesc {
    const GpucullMotion *motions; // the first is taken to stand still
    uint32_t motion_count;
    bool short_indices; // the caller's own index buffers hold 16-bit indices, not 32-bit ones
} GpucullSceneDesc;

GPUCULL_API GpucullStatus gpucull_scene_create(GpucullContext *context, const GpucullSceneDesc *desc,
                                               GpucullScene **scene);

// After its views.
GPUCULL_API void gpucull_scene_destroy(GpucullScene *scene);

// A level of detail in the caller's own buffers.
typedef struct GpucullLevel {
    uint32_t first_index, index_count;
    int32_t base_vertex;
    float error; // the furthest that it strays from the finest level, as a length; never less than the one
                 // before
} GpucullLevel;

// Give one of `geometry`, `like` and `levels`.
typedef struct GpucullMeshDesc {
    const GpucullGeometry *geometry; // is uploaded, and gets the meshlet stages and the visibility buffer
    GpucullMesh like;                // a mesh whose uploaded geometry this one shares
    const GpucullLevel *levels;      // the finest first; these get the instance stage
    uint32_t level_count;
    float min[3], max[3]; // with `levels`: a box that holds them all
    uint32_t list;        // any number, such as a material's; each list is drawn apart, in rising order
    bool double_sided;
    bool masked; // its fragment shader may discard
} GpucullMeshDesc;

GPUCULL_API GpucullStatus gpucull_mesh_add(GpucullScene *scene, const GpucullMeshDesc *desc,
                                           GpucullMesh *mesh);

// Its instances must have been removed.
GPUCULL_API GpucullStatus gpucull_mesh_remove(GpucullScene *scene, GpucullMesh mesh);

// From a mesh's space to the scene's: the first three rows of a 4x4 matrix. It may mirror, shear or flatten.
typedef struct GpucullMatrix {
    float rows[3][4];
} GpucullMatrix;

typedef struct GpucullRide {
    uint16_t motion; // one of the scene's
    uint16_t phase;  // at tick 0, in 65536ths of a cycle
} GpucullRide;

// Each array has `count` elements.
typedef struct GpucullInstancesDesc {
    uint32_t count;
    const GpucullMatrix *matrices;
    const GpucullMesh *meshes; // or NULL, and then all are of `mesh`
    GpucullMesh mesh;
    const GpucullRide *rides; // may be NULL
    // May be NULL. Each step of rank puts uploaded geometry four ULPs deeper, so that exact copies do not
    // flicker.
    const uint8_t *ranks;
} GpucullInstancesDesc;

// Fills `instances` with `count` handles, none of them good if it fails. Many in one call are sorted better,
// and faster, than one at a time.
GPUCULL_API GpucullStatus gpucull_instances_add(GpucullScene *scene, const GpucullInstancesDesc *desc,
                                                GpucullInstance *instances);
GPUCULL_API GpucullStatus gpucull_instances_remove(GpucullScene *scene, const GpucullInstance *instances,
                                                   uint32_t count);

// Name an instance only once in a call: one that comes twice may get rows of both its matrices.
GPUCULL_API GpucullStatus gpucull_instances_move(GpucullScene *scene, const GpucullInstance *instances,
                                                 const GpucullMatrix *matrices, uint32_t count);

// Tightly packed arrays in the caller's buffers. The offsets are multiples of 16 bytes.
typedef struct GpucullBufferMove {
    uint32_t instance_buffer, matrix_buffer; // of GpucullInstance, and of GpucullMatrix
    size_t instance_offset, matrix_offset;
    uint32_t count;
} GpucullBufferMove;

// The host never sees these matrices, so the GPU checks them. It skips an entry whose handle is stale, whose
// matrix is not finite, or that would mirror an instance that was not mirrored, or the reverse. What a shader
// wrote through a storage block needs no barrier of the caller's.
GPUCULL_API GpucullStatus gpucull_instances_move_from_buffer(GpucullScene *scene,
                                                             const GpucullBufferMove *move);

// Waits for the GPU, and fails if such a move has skipped an entry since the last check.
GPUCULL_API GpucullStatus gpucull_scene_check_moves(GpucullScene *scene);

// In bytes of GPU buffers.
typedef struct GpucullMemory {
    uint64_t instances, geometry; // the scene's
    uint64_t scratch;             // its context's
    uint64_t history, pixels;     // the view's; the second is its pyramid and its visibility buffer
} GpucullMemory;

// ---- View

typedef struct GpucullView GpucullView;

GPUCULL_API GpucullStatus gpucull_view_create(GpucullScene *scene, GpucullView **view);
GPUCULL_API void gpucull_view_destroy(GpucullView *view);
GPUCULL_API GpucullMemory gpucull_view_memory(const GpucullView *view);

// The frustum is always tested. Each of the last three brings `meshlets` with it.
typedef struct GpucullTechniques {
    bool occlusion;      // two phases, with a Hi-Z pyramid between them
    bool meshlets;       // culls the meshlets and triangles of uploaded geometry, in compute
    bool mesh_shaders;   // does that in task and mesh shaders instead
    bool compute_raster; // fills a visibility buffer in place of the caller's framebuffer
    bool cluster_lod;    // chooses the level of detail within an instance, for each group of meshlets
} GpucullTechniques;

// Two 4x4 matrices, column after column, as glUniformMatrix4fv takes them. Any affine view and any
// perspective or parallel projection will do.
typedef struct GpucullCamera {
    const float *view, *projection;
    double
        origin[3]; // `view` applies to positions less this, for an engine that draws relative to its camera
} GpucullCamera;

// How the draws apply the extra planes. Culling drops whatever lies wholly outside one in all three.
typedef enum GpucullPlaneMode {
    GPUCULL_PLANES_NONE,    // with planes, this means GPUCULL_PLANES_CLIP
    GPUCULL_PLANES_CULL,    // gl_CullDistance drops whole triangles
    GPUCULL_PLANES_CLIP,    // gl_ClipDistance cuts them
    GPUCULL_PLANES_DISCARD, // the fragment shader drops pixels
    GPUCULL_PLANE_MODE_COUNT
} GpucullPlaneMode;

typedef enum GpucullDrawKind {
    GPUCULL_DRAW_OWN,       // instances of the caller's own geometry, through the caller's vertex array
    GPUCULL_DRAW_INSTANCES, // whole instances of uploaded geometry
    GPUCULL_DRAW_TRIANGLES, // the triangles that survived
    GPUCULL_DRAW_MESHLETS,  // through task and mesh shaders
    GPUCULL_DRAW_KIND_COUNT
} GpucullDrawKind;

// What a program must be built for; see gpucull_glsl.
typedef struct GpucullVariant {
    GpucullDrawKind kind;
    GpucullPlaneMode plane_mode;
    bool to_visibility; // with compute_raster: a masked mesh, whose fragment shader only decides what to
                        // discard
} GpucullVariant;

// One list's share of one phase. It is good until the callback returns.
typedef struct GpucullDraw {
    GpucullVariant variant;
    uint32_t list;
    bool clockwise; // its front faces are, because the instances or the camera mirror
    bool double_sided, masked;
    bool for_observer;
} GpucullDraw;

// Draws with the program and the framebuffer that are bound. For GPUCULL_DRAW_OWN the vertex array, the
// viewport and face culling are the caller's too, and a vertex shader finds its instance's index at
// visible[gl_BaseInstance + gl_InstanceID]. For the other kinds this sets those three, and the clip
// distances, for the length of the draw. A draw to the visibility buffer takes nothing from the caller but
// the program.
GPUCULL_API void gpucull_submit(const GpucullDraw *draw);

typedef enum GpucullStage {
    GPUCULL_STAGE_UPDATE, // the scene's changes and the view's uniforms go to the GPU
    GPUCULL_STAGE_INSTANCES,
    GPUCULL_STAGE_PYRAMID,
    GPUCULL_STAGE_MESHLETS,
    GPUCULL_STAGE_TRIANGLES,
    GPUCULL_STAGE_RASTER, // in compute
    GPUCULL_STAGE_DRAW,
    GPUCULL_STAGE_OBSERVER // the draws for an observer
} GpucullStage;

typedef struct GpucullDrawDesc {
    GpucullCamera camera;
    uint32_t width, height; // of the viewport, which starts at (0, 0); the clip origin is the lower left
    bool depth_reversed;    // nearer is greater
    bool depth_zero_to_one; // as glClipControl can ask; else clip depth starts at -1
    uint32_t depth_texture; // for occlusion: the GL_TEXTURE_2D that the draws write, cleared, with one sample
    uint32_t depth_limit; // a texture of depths behind which nothing is wanted, such as a shadow's receivers
    uint32_t depth_limit_level; // n, where each of its texels stands for 2^n by 2^n pixels
    GpucullTechniques techniques;
    bool depth_only; // with compute_raster: the visibility buffer need not name the surfaces
    bool unculled;   // every test keeps everything, for a picture to compare with

    float lod_pixels; // the largest error allowed on screen; 0 is full detail
    const GpucullView
        *lod_view; // takes the levels of that view's last draw, so a shadow has its caster's shape
    uint32_t tick;

    const double (*planes)[4]; // (a, b, c, d) keeps what has ax + by + cz + d >= 0, in the scene's space
    uint32_t plane_count;
    GpucullPlaneMode plane_mode;

    // With a `view`, each draw is repeated from this second camera, to show what the first one kept. The
    // visibility buffer is then the observer's.
    GpucullCamera observer;

    // Binds a program and the caller's own state, and calls gpucull_submit. It may change any OpenGL state,
    // but not the scene. With compute_raster it is called only for masked meshes.
    void (*draw)(void *user, const GpucullDraw *draw);
    // May be NULL. It follows each stage, for a timer, and must leave the program and the bindings alone.
    void (*on_stage)(void *user, GpucullStage stage);
    void *user;
    bool count; // see gpucull_view_take_counts
} GpucullDrawDesc;

// Culls, and calls back to draw what is left, once or several times for each list. It never waits for the
// GPU.
GPUCULL_API GpucullStatus gpucull_view_draw(GpucullView *view, const GpucullDrawDesc *desc);

// Makes the next draw start without a history. A view notices a jump of its camera by itself.
GPUCULL_API void gpucull_view_forget(GpucullView *view);

// After a draw with compute_raster, binds what a shader that starts with GPUCULL_GLSL_VISIBILITY reads.
GPUCULL_API GpucullStatus gpucull_view_bind_visibility(GpucullView *view);

typedef struct GpucullFunnel {
    uint64_t in, out;
} GpucullFunnel;

typedef struct GpucullCounts {
    GpucullFunnel cells, instances, meshlets, triangles;
    uint64_t instances_late;       // of instances.out, those first drawn after the pyramid was built
    uint64_t triangles_in_compute; // of triangles.out; the hardware got the rest
} GpucullCounts;

// Takes the counts of the oldest finished draw that asked for them. False where there is none; with `wait`,
// only where none is under way. The last eight are kept.
GPUCULL_API bool gpucull_view_take_counts(GpucullView *view, bool wait, GpucullCounts *counts);

// ---- GLSL

typedef enum GpucullGlsl {
    GPUCULL_GLSL_VERTEX, // gpucull_vertex(), or for GPUCULL_DRAW_OWN gpucull_instance() and gpucull_matrix()
    GPUCULL_GLSL_TASK,   // a whole shader
    GPUCULL_GLSL_MESH,   // has main(), and calls the gpucull_emit() that follows it
    GPUCULL_GLSL_FRAGMENT,   // gpucull_keep_fragment()
    GPUCULL_GLSL_VISIBILITY, // gpucull_pixel(), for any stage; takes no variant
    GPUCULL_GLSL_COUNT
} GpucullGlsl;

// The start of a shader, #version included, to give to glShaderSource before the caller's own text. Every
// name that it declares starts with gpucull. It lives as long as the context; NULL on failure.
GPUCULL_API const char *gpucull_glsl(GpucullContext *context, GpucullGlsl part, GpucullVariant variant);

#ifdef __cplusplus
}
#endif

#endif
