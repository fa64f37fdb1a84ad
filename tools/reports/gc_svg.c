/* Pauses above and memory below, over one axis of time. Both are reduced to columns one pixel wide,
   so the file's size does not depend on the log's length. It holds no text from the log. */
#include <string.h>

#include "reports/gc.h"

enum { WIDTH = 880, HEIGHT = 500, LEFT = 72, COLUMNS = 784, PANEL_HEIGHT = 150 };
enum { PAUSES_BASE = 250, MEMORY_BASE = 456 }; /* the y of each panel's zero */

/* In the order in which they are drawn. The colours stay apart for colour-blind readers. */
typedef enum Ink { INK_PROFILER, INK_OTHER, INK_MAJOR, INK_NURSERY, INK_COUNT } Ink;
static const char *const ink_colours[INK_COUNT] = {"#d5d9de", "#57606a", "#d55e00", "#0072b2"};
static const char heap_colour[] = "#7fcbb4", working_set_colour[] = "#7b4fa3";

/* From 0 to `limit`, with a tick every `step`. Labels count in `unit`s. */
typedef struct Axis {
    double limit, step, unit;
    const char *unit_name;
} Axis;

typedef struct Plot {
    FILE *out;
    const PauseStatistics *statistics;
    const GcTimeline *gc;
    const Pause *shutdown; /* where the plot ends, or NULL if it ends with the log */
    Axis time;
} Plot;

/* -- Axes -- */

/* The least of 1, 2, 5, 10, 20 and so on that covers `extent` in this many steps. */
static double round_step(double extent, int steps) {
    double power = 1;
    while (5 * power * steps < extent) power *= 10;
    return power * steps >= extent ? power : 2 * power * steps >= extent ? 2 * power : 5 * power;
}

static Axis make_axis(uint64_t extent, int steps, const char *const unit_names[4]) {
    Axis axis = {extent ? (double)extent : 1, round_step((double)extent, steps), 1, unit_names[0]};
    for (int i = 1; i < 4 && axis.limit >= 1000 * axis.unit; i++) {
        axis.unit *= 1000;
        axis.unit_name = unit_names[i];
    }
    return axis;
}

static Axis time_axis(uint64_t extent, int steps) {
    return make_axis(extent, steps, (const char *const[]){"ns", "µs", "ms", "s"});
}

static Axis ending_on_a_tick(Axis axis) {
    int steps = 1;
    while (steps * axis.step < axis.limit) steps++;
    axis.limit = steps * axis.step;
    return axis;
}

/* Values beyond the axis are at its end. */
static double pixels(Axis axis, double value, int length) {
    return value < axis.limit ? length * value / axis.limit : length;
}

static int column_of(const Plot *plot, uint64_t time) {
    return (int)pixels(plot->time,
                       (double)(time > plot->gc->span.begin ? time - plot->gc->span.begin : 0),
                       COLUMNS);
}

static void draw_grid(const Plot *plot, Axis axis, int base) {
    for (int tick = 0; tick * axis.step <= axis.limit; tick++) {
        double y = base - pixels(axis, tick * axis.step, PANEL_HEIGHT);
        fprintf(plot->out,
                "<path d='M%d %.1fh%d' stroke='%s'/>\n"
                "<text x='%d' y='%.1f' text-anchor='end'>%g %s</text>\n",
                LEFT, y, COLUMNS, tick ? "#e6e8eb" : "#8c959f", LEFT - 8, y + 4,
                tick * axis.step / axis.unit, axis.unit_name);
    }
}

static void draw_time_axis(const Plot *plot) {
    Axis axis = plot->time;
    for (int tick = 0; tick * axis.step <= axis.limit; tick++) {
        double x = LEFT + pixels(axis, tick * axis.step, COLUMNS);
        fprintf(plot->out,
                "<path d='M%.1f %dv5M%.1f %dv5' stroke='#8c959f'/>\n"
                "<text x='%.1f' y='%d' text-anchor='middle'>%g %s</text>\n",
                x, PAUSES_BASE, x, MEMORY_BASE, x, MEMORY_BASE + 20, tick * axis.step / axis.unit,
                axis.unit_name);
    }
}

/* -- Words -- */

static void draw_panel_title(const Plot *plot, int base, const char *title) {
    fprintf(plot->out, "<text x='%d' y='%d' font-weight='bold' fill='#1f2328'>%s</text>\n", LEFT,
            base - PANEL_HEIGHT - 14, title);
}

/* Keys are laid out from the right; `right` moves past this one. */
static void draw_key(const Plot *plot, int *right, int base, const char *colour, const char *text) {
    int y = base - PANEL_HEIGHT - 14;
    *right -= 36 + 13 * (int)strlen(text) / 2;
    fprintf(plot->out,
            "<rect x='%d' y='%d' width='10' height='10' fill='%s'/><text x='%d' y='%d'>%s</text>\n",
            *right + 10, y - 9, colour, *right + 24, y, text);
}

static void draw_absence(const Plot *plot, int base, const char *text) {
    fprintf(plot->out,
            "<path d='M%d %dh%d' stroke='#8c959f'/>\n"
            "<text x='%d' y='%d' text-anchor='middle'>%s</text>\n",
            LEFT, base, COLUMNS, LEFT + COLUMNS / 2, base - PANEL_HEIGHT / 2, text);
}

static void draw_heading(const Plot *plot) {
    const PauseStatistics *statistics = plot->statistics;
    const Durations *pauses = &statistics->by_cause[CAUSE_GC];
    fprintf(plot->out, "<text x='%d' y='32' font-size='17' font-weight='bold' fill='#1f2328'>",
            LEFT);
    if (pauses->each.count)
        fprintf(
            plot->out,
            "%s GC pause%s, for %s in all: %s of the run</text>\n"
            "<text x='%d' y='52'>p50 %s · p90 %s · p99 %s · max %s</text>\n",
            format_count(pauses->each.count).text, plural(pauses->each.count),
            format_duration(pauses->total).text, format_share(pauses->total, statistics->run).text,
            LEFT, format_duration(percentile(pauses, 50)).text,
            format_duration(percentile(pauses, 90)).text,
            format_duration(percentile(pauses, 99)).text, format_duration(pauses->longest).text);
    else
        fputs("No GC pauses</text>\n", plot->out);
    if (plot->shutdown)
        fprintf(plot->out,
                "<text x='%d' y='52' text-anchor='end'>not shown: the pause at exit, %s</text>\n",
                LEFT + COLUMNS, format_duration(pause_length(plot->shutdown)).text);
}

/* -- Pauses -- */

static Ink ink_of(const Pause *pause) {
    if (pause->cause != CAUSE_GC) return INK_PROFILER;
    return pause->work == WORK_NURSERY ? INK_NURSERY : pause->work ? INK_MAJOR : INK_OTHER;
}

/* A bar is as wide and as tall as its pause is long. Returns whether there is any. */
static bool draw_bars(const Plot *plot, Axis axis, Ink ink) {
    const GcTimeline *gc = plot->gc;
    double heights[COLUMNS] = {0};
    bool found = false;
    for (size_t i = 0; i < gc->pauses.count; i++) {
        const Pause *pause = &gc->pauses.items[i];
        if (ink_of(pause) != ink || pause == plot->shutdown) continue;
        double height = pixels(axis, (double)pause_length(pause), PANEL_HEIGHT);
        int first = column_of(plot, pause->begin), last = column_of(plot, pause->end) - 2;
        if (first > COLUMNS - 2) first = COLUMNS - 2;
        if (height < 1.5) height = 1.5;
        for (int column = first; column <= first + 1 || column <= last; column++)
            if (height > heights[column]) heights[column] = height;
        found = true;
    }
    if (!found) return false;
    fprintf(plot->out, "<path fill='%s' d='M%d %d", ink_colours[ink], LEFT, PAUSES_BASE);
    for (int column = 0; column < COLUMNS; column++)
        if (heights[column] != (column ? heights[column - 1] : 0))
            fprintf(plot->out, "H%dV%.1f", LEFT + column, PAUSES_BASE - heights[column]);
    fprintf(plot->out, "H%dV%dz'/>\n", LEFT + COLUMNS, PAUSES_BASE);
    return true;
}

/* The profiler's pauses set the scale only if there are no others, so they can be cut off. */
static uint64_t tallest_bar(const PauseStatistics *statistics) {
    for (PauseCause cause = CAUSE_GC; cause < CAUSE_COUNT; cause++)
        if (statistics->by_cause[cause].each.count) return statistics->by_cause[cause].longest;
    return 0;
}

static void draw_pauses(const Plot *plot) {
    const GcTimeline *gc = plot->gc;
    const char *const names[INK_COUNT] = {"the profiler's (not counted)", "no collection", "major",
                                          generation_name(gc, 0)};
    draw_panel_title(plot, PAUSES_BASE, "Pause length");
    if (!gc->pauses.count) {
        draw_absence(plot, PAUSES_BASE, "no pause finished");
        return;
    }
    Axis axis = ending_on_a_tick(time_axis(tallest_bar(plot->statistics), 5));
    int right = LEFT + COLUMNS;
    draw_grid(plot, axis, PAUSES_BASE);
    for (Ink ink = 0; ink < INK_COUNT; ink++)
        if (draw_bars(plot, axis, ink))
            draw_key(plot, &right, PAUSES_BASE, ink_colours[ink], names[ink]);
}

/* -- Memory -- */

typedef struct Column {
    int index;
    uint64_t greatest, last;
} Column;

/* Passes the readings that fall into one column. */
static Column take_column(const Plot *plot, const Series *series, size_t *next) {
    Column column = {.index = column_of(plot, series->items[*next].time)};
    do {
        column.last = series->items[(*next)++].size;
        if (column.last > column.greatest) column.greatest = column.last;
    } while (*next < series->count && column_of(plot, series->items[*next].time) == column.index);
    return column;
}

static double memory_y(Axis axis, uint64_t size) {
    return MEMORY_BASE - pixels(axis, (double)size, PANEL_HEIGHT);
}

static void draw_heap(const Plot *plot, Axis axis, const Series *heap) {
    fprintf(plot->out, "<path fill='%s' fill-opacity='0.8' d='M%d %d", heap_colour, LEFT,
            MEMORY_BASE);
    for (size_t i = 0; i < heap->count;) {
        Column column = take_column(plot, heap, &i);
        fprintf(plot->out, "H%dV%.1f", LEFT + column.index, memory_y(axis, column.greatest));
        if (column.last < column.greatest)
            fprintf(plot->out, "h1V%.1f", memory_y(axis, column.last));
    }
    fprintf(plot->out, "H%dV%dz'/>\n", LEFT + COLUMNS, MEMORY_BASE);
}

/* It is sampled, and changes between samples, so its points are joined and not stepped. */
static void draw_working_set(const Plot *plot, Axis axis, const Series *samples) {
    bool has_dots = samples->count <= COLUMNS / 10;
    fprintf(plot->out, "<polyline fill='none' stroke='%s' stroke-width='1.5' %spoints='",
            working_set_colour,
            has_dots ? "marker-start='url(#dot)' marker-mid='url(#dot)' marker-end='url(#dot)' "
                     : "");
    for (size_t i = 0; i < samples->count;) {
        Column column = take_column(plot, samples, &i);
        fprintf(plot->out, "%d,%.1f ", LEFT + column.index, memory_y(axis, column.greatest));
    }
    fprintf(plot->out,
            "'/>\n<marker id='dot' overflow='visible'><circle r='2' fill='%s'/></marker>\n",
            working_set_colour);
}

/* A view of the readings that the axis of time covers. */
static Series shown_part(const Plot *plot, Series series) {
    while (plot->shutdown && series.count && ARRAY_LAST(series).time > plot->shutdown->begin)
        series.count--;
    return series;
}

static void draw_memory(const Plot *plot) {
    const Series heap = shown_part(plot, plot->gc->heap_sizes);
    const Series working_set = shown_part(plot, plot->gc->working_set);
    uint64_t heap_peak = series_peak(&heap), working_peak = series_peak(&working_set);
    draw_panel_title(plot, MEMORY_BASE, "Memory");
    if (!heap.count && !working_set.count) {
        draw_absence(plot, MEMORY_BASE, "not recorded");
        return;
    }
    Axis axis = ending_on_a_tick(make_axis(heap_peak > working_peak ? heap_peak : working_peak, 6,
                                           (const char *const[]){"B", "kB", "MB", "GB"}));
    int right = LEFT + COLUMNS;
    draw_grid(plot, axis, MEMORY_BASE);
    if (heap.count) {
        draw_heap(plot, axis, &heap);
        draw_key(plot, &right, MEMORY_BASE, heap_colour, "managed heap");
    }
    if (working_set.count) {
        draw_working_set(plot, axis, &working_set);
        draw_key(plot, &right, MEMORY_BASE, working_set_colour, "working set");
    }
}

/* The pause at exit can take a second, and would squeeze a short run into a corner. */
static const Pause *shutdown_to_leave_out(const GcTimeline *gc) {
    if (gc->pauses.count < 2 || ARRAY_LAST(gc->pauses).cause != CAUSE_SHUTDOWN) return NULL;
    return &ARRAY_LAST(gc->pauses);
}

void write_gc_svg(FILE *out, const PauseStatistics *statistics) {
    const GcTimeline *gc = statistics->gc;
    const Pause *shutdown = shutdown_to_leave_out(gc);
    uint64_t length =
        GREATER(shutdown ? shutdown->begin : gc->span.end, gc->span.begin) - gc->span.begin;
    const Plot plot = {out, statistics, gc, shutdown, time_axis(length, 12)};
    fprintf(out,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d'"
            " font-family='Helvetica, Arial, sans-serif' font-size='12' fill='#57606a'>\n"
            "<title>GC pauses and memory over time</title>\n"
            "<rect width='100%%' height='100%%' fill='#fff'/>\n",
            WIDTH, HEIGHT, WIDTH, HEIGHT);
    draw_heading(&plot);
    draw_pauses(&plot);
    draw_memory(&plot);
    draw_time_axis(&plot);
    fputs("</svg>\n", out);
}
