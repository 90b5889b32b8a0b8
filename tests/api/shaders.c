#include "shaders.h"

#include "support/unit.h"

#define FRAGMENT(keep)                                                                                       \
    "layout(location = 0) in Varyings { flat uint name; };\n"                                                \
    "layout(location = 0) uniform uint pass;\n"                                                              \
    "layout(location = 1) uniform bool Batch;\n"                                                             \
    "layout(location = 0) out uint colour;\n"                                                                \
    "void main() {\n"                                                                                        \
    "    if (Batch && (int(gl_FragCoord.x) + int(gl_FragCoord.y)) % 3 == 0) discard;\n"                      \
    "    colour = name | pass << 20 | uint(gl_FrontFacing) << 31;\n" keep "}\n"

#define OWN_VERTEX(index, matrix)                                                                            \
    "layout(location = 0) in vec3 position;\n"                                                               \
    "layout(location = 1) in uint colour;\n"                                                                 \
    "layout(location = 2) uniform mat4 view;\n"                                                              \
    "layout(location = 3) uniform vec3 origin;\n"                                                            \
    "layout(location = 4) uniform vec4 planes[4];\n"                                                         \
    "layout(location = 0) out Varyings { flat uint name; };\n"                                               \
    "out float gl_ClipDistance[4];\n"                                                                        \
    "struct Instance { uint index; mat4x3 matrix; };\n"                                                      \
    "vec4 project(Instance i) {\n"                                                                           \
    "    precise vec3 offset = i.matrix[3] - origin;\n"                                                      \
    "    return vec4(mat3(i.matrix) * position + offset, 1.0);\n"                                            \
    "}\n"                                                                                                    \
    "void main() {\n"                                                                                        \
    "    Instance instance = Instance(" index ", " matrix ");\n"                                             \
    "    gl_Position = view * project(instance);\n"                                                          \
    "    for (int i = 0; i < 4; i++) gl_ClipDistance[i] = dot(planes[i], project(instance));\n"              \
    "    name = instance.index + 1u | colour >> 24 << 16;\n"                                                 \
    "}\n"

static const char NAME_OF[] =
    "#define CELL_INSTANCES 16\n"
    "struct View { uint meshlets, levels; };\n"
    "uint project(GpucullVertex vertex) {\n"
    "    return vertex.instance + 1u | uint(round(vertex.colour.a * 255.0)) << CELL_INSTANCES;\n"
    "}\n";

static const char VISIBILITY[] =
    "layout(local_size_x = 1) in;\n"
    "layout(binding = 0) buffer VisibleBlock { uvec2 visible[]; };\n"
    "layout(binding = 1) buffer BatchBlock { uint batches[]; };\n"
    "void main() {\n"
    "    ivec2 at = ivec2(gl_WorkGroupID.xy);\n"
    "    uint name = 0u;\n"
    "    if (gpucull_depth(at) > 0.0) {\n"
    "        GpucullPixel pixel = gpucull_pixel(at);\n"
    "        name = project(pixel.corner[0]) | batches[pixel.corner[0].mesh] << 20 | "
    "uint(pixel.front_facing) << 31;\n"
    "    }\n"
    "    visible[at.y * gl_NumWorkGroups.x + at.x] = uvec2(name, floatBitsToUint(gpucull_depth(at)));\n"
    "}\n";

static ShaderText after(GpucullContext *context, GpucullGlsl part, GpucullVariant variant, const char *first,
                        const char *second) {
    static const GLenum stages[] = {GL_VERTEX_SHADER, GL_TASK_SHADER_NV, GL_MESH_SHADER_NV,
                                    GL_FRAGMENT_SHADER, GL_COMPUTE_SHADER};
    const char *start = gpucull_glsl(context, part, variant);
    assert_non_null(start);
    return (ShaderText){stages[part], {start, first, second}};
}

GLuint program_for(GpucullContext *context, GpucullVariant variant) {
    static GLuint programs[GPUCULL_DRAW_KIND_COUNT][GPUCULL_PLANE_MODE_COUNT][2];
    bool is_own = variant.kind == GPUCULL_DRAW_OWN, is_mesh = variant.kind == GPUCULL_DRAW_MESHLETS;
    GLuint *program = &programs[variant.kind][is_own ? 0 : variant.plane_mode][variant.to_visibility];
    if (*program)
        return *program;
    ShaderText shaders[3] = {
        after(context, GPUCULL_GLSL_FRAGMENT, variant, FRAGMENT("gpucull_keep_fragment();"), NULL)};
    if (is_own) {
        shaders[1] = after(context, GPUCULL_GLSL_VERTEX, variant,
                           OWN_VERTEX("gpucull_instance()", "gpucull_matrix(gpucull_instance())"), NULL);
    } else if (is_mesh) {
        shaders[1] = after(context, GPUCULL_GLSL_TASK, variant, NULL, NULL);
        shaders[2] = after(
            context, GPUCULL_GLSL_MESH, variant, NAME_OF,
            "layout(location = 0) out Varyings { flat uint name; } sent[];\n"
            "void gpucull_emit(uint slot, GpucullVertex vertex) { sent[slot].name = project(vertex); }\n");
    } else {
        shaders[1] = after(context, GPUCULL_GLSL_VERTEX, variant, NAME_OF,
                           "layout(location = 0) out Varyings { flat uint name; };\n"
                           "void main() { name = project(gpucull_vertex()); }\n");
    }
    return *program = engine_program(shaders, is_mesh ? 3 : 2);
}

GLuint program_without_library(void) {
    static GLuint program;
    const ShaderText shaders[] = {{GL_VERTEX_SHADER,
                                   {"#version 450\nlayout(location = 8) uniform uint index;\nlayout(location "
                                    "= 9) uniform mat4x3 rows;\n",
                                    OWN_VERTEX("index", "rows")}},
                                  {GL_FRAGMENT_SHADER, {"#version 450\n", FRAGMENT("")}}};
    return program = program ? program : engine_program(shaders, 2);
}

GLuint program_for_visibility(GpucullContext *context) {
    static GLuint program;
    if (!program) {
        ShaderText shader = after(context, GPUCULL_GLSL_VISIBILITY, (GpucullVariant){0}, NAME_OF, VISIBILITY);
        program = engine_program(&shader, 1);
    }
    return program;
}
