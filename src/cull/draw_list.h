// What culling hands to the draw.
#pragma once

#include "gl/driver.h"
#include "layout.h"

// Five fields, unlike the four of glDrawArraysIndirect.
typedef struct DrawCommand {
    uint32_t index_count, instance_count, first_index;
    int32_t base_vertex;
    uint32_t base_instance;
} DrawCommand;
_Static_assert(sizeof(DrawCommand) == COMMAND_WORDS * sizeof(uint32_t), "shaders address commands by word");

typedef struct CommandRange {
    GLintptr offset;
    GLintptr count_offset; // into DrawList.counts
    uint32_t count;        // the most there can be; 0 for a bucket that is not in use
} CommandRange;

// Instanced draws. A vertex shader finds its instance at visible[gl_BaseInstance + gl_InstanceID].
typedef struct DrawList {
    GLuint commands, visible;
    GLuint counts;   // 0 where every command of a range is drawn
    bool one_by_one; // a call for each command, as the textbook has it
    CommandRange buckets[BUCKET_COUNT];
} DrawList;

// Draws one bucket with the program, vertex array and state in force, and `visible` at BIND_VISIBLE.
void draw_list_submit(const DrawList *list, uint32_t bucket);
