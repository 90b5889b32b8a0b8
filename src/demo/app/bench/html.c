// The report: one page that needs no other file, and runs no script.
#include "app/bench/chart.h"
#include "app/bench/ranking.h"
#include "app/output.h"
#include "app/value.h"

#include <stdlib.h>
#include <string.h>

static const char style[] =
    ":root{color-scheme:light dark;--paper:#fff;--ink:#1c2127;--dim:#5d6875;--rule:#dfe3e8;--good:#00704f}\n"
    "@media(prefers-color-scheme:dark){:root{--paper:#14181d;--ink:#e8ecf0;--dim:#9aa6b2;--rule:#303842;"
    "--good:#4fd1a5}}\n"
    "body{font:15px/1.5 system-ui,sans-serif;color:var(--ink);background:var(--paper);max-width:960px;"
    "margin:32px auto;padding:0 20px;overflow-wrap:anywhere}\n"
    "h1{font-size:26px;margin:0}h2{margin:44px 0 4px;padding-top:16px;border-top:1px solid var(--rule)}\n"
    "h3{margin:28px 0 8px;font-size:16px}.lead{font-size:18px;margin:6px 0 16px}\n"
    "header{display:grid;grid-template-columns:3fr 2fr;gap:24px}img{width:100%;border-radius:6px}\n"
    "figure{margin:0}img{display:block}.path,.path>div{display:grid;gap:10px;align-content:start}\n"
    ".path{grid-template-columns:2fr 3fr;margin-top:12px}.path>div{grid-template-columns:1fr 1fr}\n"
    ".map{position:relative}.map svg{position:absolute;inset:0;filter:drop-shadow(0 0 2px #000)}\n"
    ".map polyline{stroke:#ffd23f;stroke-width:4}.map circle{fill:#ffd23f}.facing{fill:#fffa}\n"
    ".map text{fill:#000;font-size:18px;font-weight:700;text-anchor:middle}\n"
    "@media(max-width:700px){header,.path{grid-template-columns:1fr}}\n"
    "dl,dd{margin:0}dd{margin-bottom:8px}dt,figcaption,.note,.keys,thead{color:var(--dim);font-size:13px}\n"
    "code{font-size:13px}.scroll{overflow-x:auto}\n"
    "table{border-collapse:collapse;width:100%;font-variant-numeric:tabular-nums;white-space:nowrap}\n"
    "th,td{text-align:right;padding:5px 8px;border-bottom:1px solid var(--rule);font-weight:inherit}\n"
    "th:first-child{text-align:left}.won{font-weight:700}.exact{color:var(--good)}\n"
    ".wrong{color:#d55e00;font-weight:700}.funnel td{text-align:left;width:22%}\n"
    ".funnel svg{display:block;width:90%;height:5px;background:var(--rule);fill:#0072b2}\n"
    "text{fill:var(--ink);font-size:13px}.grid{stroke:var(--rule)}.break{stroke:var(--paper);stroke-width:4}"
    "\n"
    "polyline{fill:none;stroke:currentColor;stroke-width:2;stroke-linejoin:round}circle{fill:currentColor}\n"
    ".keys{display:flex;flex-wrap:wrap;gap:2px 18px;margin:6px 0}.keys svg{width:22px;margin-right:6px}\n";

// For all text that is not the program's own.
static void write_text(Text *page, const char *text) {
    json_t *valid = json_of_text(text);
    for (text = json_string_value(valid); *text; text++)
        if (strchr("<>&\"'", *text))
            text_printf(page, "&#%d;", *text);
        else
            text_append(page, text, 1);
    json_decref(valid);
}

static void write_base64(Text *page, const uint8_t *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        uint32_t bits = 0;
        for (size_t i = at; i < at + 3; i++)
            bits = bits << 8 | (i < size ? bytes[i] : 0u);
        for (size_t i = 0; i < 4; i++)
            text_append(page, at + i <= size ? &digits[bits >> (18 - 6 * i) & 63] : "=", 1);
    }
}

static void write_picture(Text *page, const Picture *picture, const char *description) {
    text_printf(page, "<img alt='%s' src='data:image/png;base64,", description);
    write_base64(page, (const uint8_t *)picture->png, picture->size);
    text_put(page, "'>\n");
}

static void write_findings(Text *page, const Series *series, const Settings *settings) {
    char *summary = series_summary(series), *advice = series_advice(series, settings);
    text_printf(page, "%s %s", summary, advice);
    free(summary);
    free(advice);
}

static void write_arguments(Text *page, char *const *arguments) {
    Text line = {0};
    for (; *arguments; arguments++)
        value_print_word(*arguments, &line);
    write_text(page, line.bytes);
    free(line.bytes);
}

static void write_header(Text *page, const Results *results) {
    const Settings *settings = results->settings;
    const Series *last = &results->series[results->series_count - 1];
    text_put(page, "<!doctype html>\n<html lang='en'><meta charset='utf-8'>"
                   "<meta name='viewport' content='width=device-width'><title>gpucull bench: ");
    write_text(page, settings->scene);
    text_printf(page, "</title>\n<style>\n%s</style>\n<h1>gpucull bench: ", style);
    write_text(page, settings->scene);
    text_put(page, "</h1><p class='lead'>");
    if (results->series_count > 1)
        text_printf(page, "With %s instances: ", grouped_text(last->instances).text);
    write_findings(page, last, settings);
    text_put(page, "</p>\n<header>");
    write_picture(page, &results->pictures.opening, "The opening view");
    text_put(page, "<dl><dt>Card<dd>");
    write_text(page, results->driver->renderer);
    text_put(page, "<dt>Driver<dd>OpenGL ");
    write_text(page, results->driver->version);
    text_printf(page, "<dt>Scene<dd>%s instances, %s triangles at full detail",
                grouped_text(last->instances).text, count_text(last->triangles).text);
    text_printf(page, "<dt>Picture<dd>%u &times; %u, ", settings->size[0], settings->size[1]);
    if (settings->lod > 0)
        text_printf(page, "LOD error up to %g px", settings->lod);
    else
        text_put(page, "full detail");
    text_printf(page, "%s%s", settings->shadows ? ", shadows" : "", settings->aa ? ", anti-aliasing" : "");
    text_put(page, "<dt>Command, version " GPUCULL_VERSION "<dd><code>gpucull");
    write_arguments(page, settings->arguments);
    text_put(page, "</code></dl></header>\n");
}

// A numbered camera, with a wedge for the way that it faces.
static void write_marker(Text *page, MapPoint place, uint32_t number) {
    text_printf(page,
                "<g transform='translate(%.1f %.1f)'><path class='facing' transform='rotate(%.0f)' "
                "d='M0 0L38 -22A44 44 0 0 1 38 22z'/><circle r='13'/><text y='6'>%u</text></g>\n",
                place.x, place.y, place.heading, number);
}

static void write_path(Text *page, const Pictures *pictures) {
    text_put(page, "<h2>Where the camera went</h2><div class='path'><figure><div class='map'>");
    write_picture(page, &pictures->map, "The scene from above");
    text_printf(page, "<svg viewBox='0 0 %u %u'><polyline points='", pictures->map.width,
                pictures->map.height);
    for (const MapPoint *point = pictures->path; point < pictures->path + MAP_POINTS; point++)
        text_printf(page, "%.1f,%.1f ", point->x, point->y);
    text_put(page, "'/>\n");
    for (uint32_t i = 0; i < pictures->view_count; i++)
        write_marker(page, pictures->views[i].place, i + 1);
    write_marker(page, pictures->path[0], 0);
    text_printf(page,
                "</svg></div><figcaption>From above%s. 0 is the opening view.</figcaption></figure>\n<div>",
                pictures->map_is_section ? ", cut off at the height of the eye" : "");
    for (uint32_t i = 0; i < pictures->view_count; i++) {
        text_put(page, "<figure>");
        write_picture(page, &pictures->views[i].picture, "A view along the path");
        text_printf(page, "<figcaption>%u, after %.1f s</figcaption></figure>", i + 1,
                    pictures->views[i].seconds);
    }
    text_put(page, "</div></div>\n");
}

static void write_exactness(Text *page, const Verdict *verdict, CullMode mode) {
    const ModeVerdict *own = &verdict->modes[mode];
    if (mode == MODE_NONE)
        text_put(page, "<td>the reference");
    else if (own->wrong_pixels > 0)
        text_printf(page, "<td class='wrong'>no: %s wrong pixel%s", grouped_text(own->wrong_pixels).text,
                    own->wrong_pixels == 1 ? "" : "s");
    else if (own->frames == 0 || verdict->covered_pixels == 0)
        text_put(page, own->frames ? "<td>not proved: nothing in view" : "<td>not checked");
    else
        text_printf(page, "<td class='exact'>yes, on %u frame%s", own->frames, own->frames == 1 ? "" : "s");
}

static void write_times(Text *page, const Series *series) {
    text_put(page,
             "<div class='scroll'><table><thead><tr><th>Mode<th>Frames<th>Cull ms<th>Draw ms<th>Frame ms"
             "<th>Spread<th>99th percentile<th>After a jump<th>First use<th>Exact<tbody>\n");
    for (const Run *run = series->runs; run < series->runs + series->run_count; run++) {
        const FrameReport *median = &run->median;
        text_printf(page, "<tr%s><th>%s<td>%u<td>%s<td>%s<td>%s<td>%s<td>%s<td>%s<td>%s",
                    run == series_winner(series) ? " class='won'" : "", run->label.text, run->frames,
                    ms_text(median->cull_ms).text, ms_text(median->stage_ms[STAGE_DRAW]).text,
                    ms_text(median->frame_ms).text, spread_text(run).text, ms_text(run->p99_ms).text,
                    ms_text(run->jump_ms).text, ms_text(run->switch_ms).text);
        write_exactness(page, &series->verdicts[run->plane_mode], run->mode);
        text_put(page, "\n");
    }
    text_put(page, "</table></div><p class='note'>Times are medians, in milliseconds; the middle half of the "
                   "frames lay within the spread. "
                   "Exact means that the mode passed the comparison of <code>gpucull verify</code>.</p>\n");
}

static void write_step(Text *page, GpucullFunnel step) {
    text_put(page, "<td>");
    if (step.in > 0)
        text_printf(page, "%s &rarr; %s<svg><rect width='%.2f%%' height='5'/></svg>",
                    count_text(step.in).text, count_text(step.out).text,
                    100.0 * (double)step.out / (double)step.in);
}

static void write_funnel(Text *page, const Series *series) {
    text_put(page,
             "<h3>The funnel: into each stage, and out of it</h3><div class='scroll'><table class='funnel'>"
             "<thead><tr><th>Mode<td>Cells<td>Instances<td>Meshlets<td>Triangles<tbody>\n");
    for (const Run *run = series->runs; run < series->runs + series->run_count; run++) {
        text_printf(page, "<tr><th>%s", run->label.text);
        write_step(page, run->median.cells);
        write_step(page, run->median.instances);
        write_step(page, run->median.meshlets);
        write_step(page, run->median.triangles);
        const ShadowReport *shadows = &run->median.shadows;
        if (shadows->views > 0) {
            text_printf(page, "\n<tr><th>&emsp;its shadow views (%u)", shadows->views);
            write_step(page, shadows->cells);
            write_step(page, shadows->instances);
            write_step(page, shadows->meshlets);
            write_step(page, shadows->triangles);
        }
        text_put(page, "\n");
    }
    text_put(page, "</table></div>\n");
}

static void write_series(Text *page, const Results *results, const Series *series) {
    text_printf(page, "<h2>%s instances</h2><p>", grouped_text(series->instances).text);
    if (results->series_count > 1)
        write_findings(page, series, results->settings);
    text_printf(page,
                "</p><p class='note'>Loaded in %.2f s; first frame after %.2f s; %.1f bytes of GPU memory an "
                "instance. The modes took turns to draw the same %u view%s.",
                series->load_seconds, series->first_frame_seconds, series->bytes_an_instance, series->views,
                series->views == 1 ? "" : "s");
    for (const Run *run = series->runs; run < series->runs + series->run_count; run++)
        if (run->views < series->views)
            text_printf(page, " %s had time for %u of them.", run->label.text, run->views);
    text_put(page, "</p>\n<h3>Frame time by mode</h3>");
    chart_stages(page, series);
    write_times(page, series);
    chart_path(page, series);
    write_funnel(page, series);
}

bool results_write_html(const Results *results, const char *path, Error *error) {
    Text *page = &(Text){0};
    write_header(page, results);
    write_path(page, &results->pictures);
    if (results->series_count > 1) {
        text_put(page, "<h2>Cost against scene size</h2>");
        chart_scaling(page, results, false);
        chart_scaling(page, results, true);
    }
    for (uint32_t i = 0; i < results->series_count; i++)
        write_series(page, results, &results->series[i]);
    if (results->skip_count > 0)
        text_put(page, "<h2>Skipped</h2>");
    for (const Skip *skip = results->skips; skip < results->skips + results->skip_count; skip++) {
        text_printf(page, "<p>%s: ", skip_title(skip).text);
        write_text(page, skip->reason.text);
        text_put(page, "</p>\n");
    }
    text_put(page, "</html>\n");
    bool ok = output_write(path, page->bytes, page->size, error);
    free(page->bytes);
    return ok;
}
