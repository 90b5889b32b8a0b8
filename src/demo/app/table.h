// The one table behind the options, the keys, --help, the help panel and the printed command of a view.
#pragma once

#include "app/settings.h"

#include <stddef.h>

// How an option's value is written, and what holds it in Settings.
typedef enum ValueType {
    VALUE_FLAG,    // bool
    VALUE_TEXT,    // const char *
    VALUE_WHOLE,   // uint64_t
    VALUE_SIZE,    // uint32_t[2]
    VALUE_NUMBER,  // double
    VALUE_POINT,   // double[3]
    VALUE_PLANE,   // ExtraPlanes; each use adds one
    VALUE_COUNTS,  // List
    VALUE_CHOICES, // List, of indices for Setting.choice
} ValueType;

// What a row's keys do. Where a row has several keys, the action is told which.
typedef enum Action {
    ACTION_TOGGLE, // the row's flag
    ACTION_MODE,
    ACTION_SWAP_MODE,
    ACTION_FREEZE,
    ACTION_LOD,
    ACTION_LOD_ERROR,
    ACTION_SCENE,
    ACTION_INSTANCES,
    ACTION_CAMERA,
    ACTION_RECORD,
    ACTION_PLANE,
    ACTION_COLOUR,
    ACTION_PYRAMID,
    ACTION_TOUR,
    ACTION_PRINT,
    ACTION_SCREENSHOT,
    ACTION_VSYNC,
    ACTION_FULL_SCREEN,
    ACTION_HELP,
    ACTION_ESCAPE,
    ACTION_MOUSE, // has no key: the row is for the help panel
    // These last as long as the key is down.
    ACTION_FLY,
    ACTION_RISE,
    ACTION_FAST,
    ACTION_MOVE_PLANE,
    ACTION_COUNT,
} Action;

typedef struct Setting {
    const char *option; // NULL for a row that has only keys
    const char *alias;
    const char *value; // its name in --help
    const char *help;
    size_t offset;                         // into Settings
    double low, high;                      // of a number
    const char *(*choice)(uint32_t index); // NULL past the last
    unsigned commands;                     // a bit for each Command that takes the option
    unsigned lists;                        // a bit for each that takes a comma list
    ValueType type;

    Action action;
    const char *keys; // their names, a space between
    const char *key_help;
} Setting;

extern const Setting setting_table[];
extern const size_t setting_count;

static inline bool setting_applies(const Setting *setting, Command command) {
    return setting->commands >> command & 1;
}
