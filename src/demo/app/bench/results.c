#include "app/bench/results.h"

#include "app/bench/ranking.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int compare_points(const void *left, const void *right) {
    double a = ((const Point *)left)->x, b = ((const Point *)right)->x;
    return (a > b) - (a < b);
}

void points_sort(Point *points, uint32_t count) {
    qsort(points, count, sizeof *points, compare_points);
}

ShortText spread_text(const Run *run) {
    ShortText spread;
    snprintf(spread.text, sizeof spread.text, "%.15s-%.15s", ms_text(run->p25_ms).text,
             ms_text(run->p75_ms).text);
    return spread;
}

Sentence skip_title(const Skip *skip) {
    Sentence title;
    snprintf(title.text, sizeof title.text, skip->instances ? "%s at %s instances" : "%s",
             mode_name(skip->mode), grouped_text(skip->instances).text);
    return title;
}

static void print_shadows(const Series *series, int width) {
    printf("The shadow views, all together:\n%-*s %6s %7s %9s %8s\n", width, "mode", "views", "casters",
           "triangles", "ms");
    for (const Run *run = series->runs; run < series->runs + series->run_count; run++) {
        const ShadowReport *shadows = &run->median.shadows;
        printf("%-*s %6u %7s %9s %8s\n", width, run->label.text, shadows->views,
               count_text(shadows->instances.out).text, count_text(shadows->triangles.out).text,
               ms_text(run->median.stage_ms[STAGE_SHADOWS]).text);
    }
}

// tools/sweep reads these lines.
static void print_series(const Series *series, const Settings *settings) {
    printf("\n%s instances: loaded in %.2f s, first frame after %.2f s, %.1f GPU bytes an instance, %u %s\n",
           grouped_text(series->instances).text, series->load_seconds, series->first_frame_seconds,
           series->bytes_an_instance, series->views, series->views == 1 ? "view" : "views");
    int width = 11;
    for (uint32_t i = 0; i < series->run_count; i++)
        if ((int)strlen(series->runs[i].label.text) > width)
            width = (int)strlen(series->runs[i].label.text);
    printf("%-*s %6s %7s %9s %8s %8s %8s %8s %8s %9s %13s\n", width, "mode", "frames", "visible", "triangles",
           "cull ms", "draw ms", "frame ms", "p99 ms", "cut ms", "switch ms", "spread ms");
    for (const Run *run = series->runs; run < series->runs + series->run_count; run++) {
        const FrameReport *median = &run->median;
        printf("%-*s %6u %7s %9s %8s %8s %8s %8s %8s %9s %13s\n", width, run->label.text, run->frames,
               count_text(median->instances.out).text, count_text(median->triangles.out).text,
               ms_text(median->cull_ms).text, ms_text(median->stage_ms[STAGE_DRAW]).text,
               ms_text(median->frame_ms).text, ms_text(run->p99_ms).text, ms_text(run->jump_ms).text,
               ms_text(run->switch_ms).text, spread_text(run).text);
    }
    if (settings->shadows)
        print_shadows(series, width);
    char *summary = series_summary(series), *advice = series_advice(series, settings);
    printf("%s\n%s\n", summary, advice);
    free(summary);
    free(advice);
}

void results_print_table(const Results *results) {
    const Settings *settings = results->settings;
    printf("%s, %ux%u, medians; the middle half of the frames lay within the spread\n",
           results->driver->renderer, settings->size[0], settings->size[1]);
    for (const Skip *skip = results->skips; skip < results->skips + results->skip_count; skip++)
        printf("skipped %s: %s\n", skip_title(skip).text, skip->reason.text);
    for (uint32_t i = 0; i < results->series_count; i++)
        print_series(&results->series[i], settings);
}

static json_t *json_of_run(const Results *results, const Series *series, const Run *run) {
    const FrameReport *median = &run->median;
    bool planes = results->settings->planes.count > 0;
    json_t *json =
        json_pack("{ss sI ss* sI sf sf sf sf sf so so so}", "mode", mode_name(run->mode), "instances",
                  (json_int_t)series->instances, "plane_mode",
                  planes ? plane_mode_name(run->plane_mode) : NULL, "frames", (json_int_t)run->frames,
                  "cull_ms", median->cull_ms, "frame_ms", median->frame_ms, "frame_p99_ms", run->p99_ms,
                  "cut_ms", run->jump_ms, "switch_ms", run->switch_ms, "visible", json_of_visible(median),
                  "stage_ms", json_of_stages(median->stage_ms), "funnel", json_of_funnel(median));
    json_object_update_new(json, json_pack("{sf sf sI sI}", "frame_p25_ms", run->p25_ms, "frame_p75_ms",
                                           run->p75_ms, "rounds", (json_int_t)run->round_count, "views",
                                           (json_int_t)run->views));
    const ModeVerdict *verdict = &series->verdicts[run->plane_mode].modes[run->mode];
    if (verdict->frames > 0)
        json_object_set_new(json, "wrong_pixels", json_integer((json_int_t)verdict->wrong_pixels));
    return json;
}

static json_t *json_of_series(const Results *results, const Series *series) {
    const Run *winner = series_winner(series);
    char *summary = series_summary(series), *advice = series_advice(series, results->settings);
    json_t *json = json_pack("{sI sf sf sf ss? ss ss}", "views", (json_int_t)series->views, "load_seconds",
                             series->load_seconds, "first_frame_seconds", series->first_frame_seconds,
                             "gpu_bytes_an_instance", series->bytes_an_instance, "winner",
                             winner ? mode_name(winner->mode) : NULL, "summary", summary, "advice", advice);
    json_object_update(json, series->json);
    free(summary);
    free(advice);
    return json;
}

void results_print_json(const Results *results) {
    json_t *scenes = json_array(), *runs = json_array(), *skipped = json_array();
    for (const Series *series = results->series; series < results->series + results->series_count; series++) {
        json_array_append_new(scenes, json_of_series(results, series));
        for (uint32_t i = 0; i < series->run_count; i++)
            json_array_append_new(runs, json_of_run(results, series, &series->runs[i]));
    }
    for (const Skip *skip = results->skips; skip < results->skips + results->skip_count; skip++)
        json_array_append_new(skipped, json_pack("{ss sI so}", "mode", mode_name(skip->mode), "instances",
                                                 (json_int_t)skip->instances, "reason",
                                                 json_of_text(skip->reason.text)));
    const uint32_t *size = results->settings->size;
    json_print(json_pack("{so so s[II] so so so}", "renderer", json_of_text(results->driver->renderer),
                         "version", json_of_text(results->driver->version), "size", (json_int_t)size[0],
                         (json_int_t)size[1], "scenes", scenes, "runs", runs, "skipped", skipped));
}
