// What the user asked for: the command line, and in the window what the keys have made of it since.
#pragma once

#include "base/error.h"
#include "draw/options.h"

typedef enum Command {
    COMMAND_WINDOW,
    COMMAND_RENDER,
    COMMAND_VERIFY,
    COMMAND_BENCH,
    COMMAND_INFO,
    COMMAND_COUNT,
} Command;

enum {
    LIST_CAPACITY = 16
};

// Distinct values, in the order given. An empty list's first item is 0.
typedef struct List {
    uint32_t items[LIST_CAPACITY];
    uint32_t count;
} List;

static inline bool list_has(const List *list, uint32_t item) {
    for (uint32_t i = 0; i < list->count; i++)
        if (list->items[i] == item)
            return true;
    return false;
}

// What was not given is NULL, 0, empty or, for the doubles whose default is the scene's, NAN.
typedef struct Settings {
    Command command;
    char *const *arguments; // as typed, without the program's name; ends at NULL
    const char *scene;
    List instances;
    uint64_t seed;
    List modes;       // of CullMode
    uint32_t size[2]; // never 0
    uint64_t frames;  // at most INT32_MAX
    double budget;    // seconds for each mode; NAN, or INFINITY where only --frames was given
    double lod;
    double time;
    bool paused;
    double eye[3], target[3], cull_eye[3], cull_target[3];
    double orbit, roll, fov, ortho, near_plane, far_plane;
    ExtraPlanes planes; // the mode is in `plane_modes`
    List plane_modes;   // of PlaneMode
    List colouring;     // at most one Colouring
    List pyramid;       // at most one level
    bool overlay, overview, bounds;
    List hidden; // bit numbers of Extension
    const char *output, *html;
    const char *camera, *path;
    List device; // at most one
    bool shadows, aa, check_lod;
    bool json, help, version;
} Settings;

Settings settings_default(Command command);

const char *command_name(Command command); // "" for the window
const char *plane_mode_name(PlaneMode mode);
const char *colouring_name(Colouring colouring);
