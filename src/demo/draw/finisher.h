// The last step of a picture: the sky, the haze and any shadows.
#pragma once

#include "draw/target.h"

// Starts zeroed.
typedef struct Finisher {
    GLuint computes[2]; // without shadows, and with
    GLuint draws[2];    // the sky, and the haze
    GLuint no_vertices;
} Finisher;

typedef struct FinishDesc {
    const Driver *driver;
    const char *defines; // the scene's
    bool has_haze;
    bool shadows; // their maps must then be bound
} FinishDesc;

bool finisher_run(Finisher *finisher, const Target *target, const FinishDesc *desc, Error *error);
void finisher_destroy(Finisher *finisher);
