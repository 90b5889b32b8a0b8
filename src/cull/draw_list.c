#include "cull/draw_list.h"

#include <stddef.h>

void draw_list_submit(const DrawList *list, uint32_t bucket) {
    const CommandRange *range = &list->buckets[bucket];
    if (range->count == 0)
        return;
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, BIND_VISIBLE, list->visible);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, list->commands);
    if (list->one_by_one) {
        for (uint32_t i = 0; i < range->count; i++)
            glDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT,
                                   (const void *)((size_t)range->offset + i * sizeof(DrawCommand)));
    } else if (list->counts) {
        glBindBuffer(GL_PARAMETER_BUFFER, list->counts);
        glMultiDrawElementsIndirectCount(GL_TRIANGLES, GL_UNSIGNED_INT, (const void *)range->offset,
                                         range->count_offset, (GLsizei)range->count, 0);
        // Mesa applies a count that is still bound to plain indirect draws too.
        glBindBuffer(GL_PARAMETER_BUFFER, 0);
    } else {
        glMultiDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT, (const void *)range->offset,
                                    (GLsizei)range->count, 0);
    }
}
