// What `bench` measured, and the three ways it is written out.
#pragma once

#include "app/bench/pictures.h"
#include "app/json.h"
#include "app/verify.h"

typedef struct Point {
    double x, y;
} Point;

void points_sort(Point *points, uint32_t count); // by x

// One mode, with one way of applying the extra planes.
typedef struct Run {
    CullMode mode;
    PlaneMode plane_mode;
    ShortText label;
    uint32_t frames; // in the medians
    uint32_t views;  // the first so many of the Series'; fewer than all only for a mode that is far behind
    FrameReport median;
    double p25_ms, p75_ms, p99_ms;
    double mean_instances, mean_triangles; // drawn
    double *round_ms; // the geometric mean of its frames in each round, from the first until it left
    uint32_t round_count;
    double jump_ms;   // the first frame after the camera jumps
    double switch_ms; // the mode's very first frame, with its shaders and buffers
    Point *along;     // scene seconds and milliseconds, for each of its views, in order of time
} Run;

typedef struct Skip {
    uint32_t instances; // 0 where the mode runs at no size
    CullMode mode;
    Error reason;
} Skip;

// Every run at one size of the scene.
typedef struct Series {
    uint32_t instances;
    uint64_t triangles;
    uint32_t views; // frames of the schedule that the runs share
    double load_seconds, first_frame_seconds;
    double bytes_an_instance;
    json_t *json;                       // the scene and its memory
    Verdict verdicts[PLANE_MODE_COUNT]; // only for a report
    Run runs[MODE_COUNT * PLANE_MODE_COUNT];
    uint32_t run_count; // at least 1
} Series;

typedef struct Results {
    const Settings *settings;
    const Driver *driver;
    Series *series; // at least 1
    Skip *skips;
    uint32_t series_count, skip_count;
    Pictures pictures; // of the last size, only for a report
} Results;

typedef struct Sentence {
    char text[256];
} Sentence;

Sentence skip_title(const Skip *skip);

// "1.20-1.45": the frame times between which the middle half lay.
ShortText spread_text(const Run *run);

void results_print_table(const Results *results);
void results_print_json(const Results *results);
bool results_write_html(const Results *results, const char *path, Error *error);
