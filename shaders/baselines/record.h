// What the textbook shader reads of an instance. Compiles as C and as GLSL.
#ifndef RECORD_H
#define RECORD_H

#include "layout.h"

#define BIND_RECORDS 5

// clang-format off
STRUCT(BasicRecord, 80, {
    vec4 rows[3];
    vec4 sphere; // in object space
    uint motion_word;
    uint batch;
    uint first_level;
    uint instance; // its index in the library
})
// clang-format on

#endif
