#include "reports/jit.h"

#include "formats/short_names.h"

enum { MOST_STEPS = 12, SHORTEST_STEP = 1000000 };

/* Equal steps of a round length, from the first method to the last. */
typedef struct Timeline {
    uint64_t begin, step; /* since the log's start */
    size_t count;
    Sums sums[MOST_STEPS];
} Timeline;

static Timeline make_timeline(const Compilation *compilation) {
    const Recording *recording = compilation->recording;
    Timeline timeline = {.step = SHORTEST_STEP};
    if (!compilation->methods.count) return timeline;
    uint64_t first = recording_elapsed(recording, compilation->methods.items->time);
    uint64_t last = recording_elapsed(recording, ARRAY_LAST(compilation->methods).time);
    for (int turn = 0; last / timeline.step - first / timeline.step >= MOST_STEPS; turn++)
        timeline.step = turn % 3 == 1 ? timeline.step / 2 * 5 : timeline.step * 2;
    timeline.begin = first - first % timeline.step;
    timeline.count = (size_t)((last - timeline.begin) / timeline.step) + 1;
    for (size_t i = 0; i < compilation->methods.count; i++) {
        const CompiledMethod *method = &compilation->methods.items[i];
        uint64_t offset = recording_elapsed(recording, method->time) - timeline.begin;
        sums_add(&timeline.sums[offset / timeline.step], (Sums){1, method->bytes, 0});
    }
    return timeline;
}

static int compare_sizes(const void *left, const void *right) {
    return COMPARE(((const CompiledMethod *)right)->bytes, ((const CompiledMethod *)left)->bytes);
}

/* The caller frees them. */
static CompiledMethod *methods_by_size(const Compilation *compilation) {
    CompiledMethod *methods = allocate(compilation->methods.count, sizeof *methods);
    for (size_t i = 0; i < compilation->methods.count; i++)
        methods[i] = compilation->methods.items[i];
    sort(methods, compilation->methods.count, sizeof *methods, compare_sizes);
    return methods;
}

static const char *text_of(const Compilation *compilation, Label label) {
    return label_text(compilation->recording->labels, label);
}

/* -- The document -- */

static const char *shown_name(const Compilation *compilation, Label label) {
    return label ? text_of(compilation, label) : "(not known)";
}

static void add_finding(Document *document, const Compilation *compilation) {
    Sums total = compilation->assemblies.total;
    const TallyRow *first = compilation->assemblies.rows.items;
    document_finding(
        document, "%s method%s compiled to %s of code by %s; %s of that is in %s.",
        format_count(total.count).text, total.count == 1 ? " was" : "s were",
        format_bytes(total.amount).text,
        recording_moment(compilation->recording, ARRAY_LAST(compilation->methods).time).text,
        format_share(first->sums.amount, total.amount).text,
        first->key ? SHORT_NAME(text_of(compilation, first->key))
                   : "assemblies that are not known");
}

static void add_assemblies(Document *document, const Compilation *compilation, uint64_t top) {
    const Tally *assemblies = &compilation->assemblies;
    document_heading(document, "By assembly");
    Table *table = document_table(document, "rrrn", "Code|Share|Methods|Assembly");
    for (size_t i = 0, shown = table_top(table, assemblies->rows.count, top); i < shown; i++) {
        const TallyRow *row = &assemblies->rows.items[i];
        table_value(table, format_bytes(row->sums.amount));
        table_value(table, compilation->filter->by_count
                               ? format_share(row->sums.count, assemblies->total.count)
                               : format_share(row->sums.amount, assemblies->total.amount));
        table_value(table, format_count(row->sums.count));
        table_cell(table, shown_name(compilation, row->key));
    }
}

static void add_timeline(Document *document, const Compilation *compilation) {
    Timeline timeline = make_timeline(compilation);
    document_heading(document, "Over time");
    Table *table = document_table(document, "rrrb", "From|Code|Methods|");
    for (size_t i = 0; i < timeline.count; i++) {
        table_value(table, format_moment(timeline.begin + i * timeline.step));
        table_value(table, format_bytes(timeline.sums[i].amount));
        table_value(table, format_count(timeline.sums[i].count));
        table_bar(table, timeline.sums[i].count, compilation->methods.count);
    }
}

static void add_largest(Document *document, const Compilation *compilation, uint64_t top) {
    CompiledMethod *methods = methods_by_size(compilation);
    document_heading(document, "Largest methods");
    Table *table = document_table(document, "rrn", "Code|At|Method");
    for (size_t i = 0, shown = table_top(table, compilation->methods.count, top); i < shown; i++) {
        table_value(table, format_bytes(methods[i].bytes));
        table_value(table, recording_moment(compilation->recording, methods[i].time));
        table_cell(table, text_of(compilation, methods[i].name));
    }
    release(methods);
}

static void add_loads(Document *document, const Compilation *compilation, bool of_domains,
                      uint64_t top) {
    size_t count = 0;
    for (size_t i = 0; i < compilation->loads.count; i++)
        count += compilation->loads.items[i].is_domain == of_domains;
    if (!count) return;
    document_heading(document, "%s loaded: %s", of_domains ? "Domains" : "Assemblies",
                     format_count(count).text);
    Table *table = document_table(document, "rrn", "Loaded|Unloaded|Name");
    size_t left = table_top(table, count, top);
    for (const Load *load = compilation->loads.items; left; load++) {
        if (load->is_domain != of_domains) continue;
        table_value(table, recording_moment(compilation->recording, load->time));
        table_value(table, load->is_unloaded
                               ? recording_moment(compilation->recording, load->unload_time)
                               : (Formatted){"-", 0});
        table_cell(table, shown_name(compilation, load->name));
        left--;
    }
}

void report_jit(Document *document, const Compilation *compilation, uint64_t top) {
    Sums total = compilation->assemblies.total, helpers = compilation->helpers;
    if (total.count) add_finding(document, compilation);
    document_heading(document, "Compiled: %s method%s, %s bytes", format_count(total.count).text,
                     plural(total.count), format_count(total.amount).text);
    if (helpers.count)
        document_note(document, "Besides: %s in %s helper%s of the runtime, such as trampolines.",
                      format_bytes(helpers.amount).text, format_count(helpers.count).text,
                      plural(helpers.count));
    if (compilation->only_named)
        document_note(document,
                      "Left out: %s method%s that the log names without code, such as interpreted "
                      "ones.",
                      format_count(compilation->only_named).text, plural(compilation->only_named));
    if (total.count) {
        add_assemblies(document, compilation, top);
        add_timeline(document, compilation);
        add_largest(document, compilation, top);
    }
    add_loads(document, compilation, false, top);
    add_loads(document, compilation, true, top);
}

/* -- JSON -- */

static void write_sums(Json *json, Sums sums) {
    json_unsigned(json, "methods", sums.count);
    json_unsigned(json, "bytes", sums.amount);
}

static void write_timeline(Json *json, const Compilation *compilation) {
    Timeline timeline = make_timeline(compilation);
    json_begin_array(json, "timeline");
    for (size_t i = 0; i < timeline.count; i++) {
        json_begin_object(json, NULL);
        json_unsigned(json, "begin", timeline.begin + i * timeline.step);
        json_unsigned(json, "duration", timeline.step);
        write_sums(json, timeline.sums[i]);
        json_end_object(json);
    }
    json_end_array(json);
}

static void write_largest(Json *json, const Compilation *compilation) {
    CompiledMethod *methods = methods_by_size(compilation);
    json_begin_array(json, "largest");
    for (size_t i = 0; i < compilation->methods.count; i++) {
        json_begin_object(json, NULL);
        json_string(json, "name", text_of(compilation, methods[i].name));
        json_string(json, "assembly", text_of(compilation, methods[i].assembly));
        json_unsigned(json, "bytes", methods[i].bytes);
        json_unsigned(json, "time", recording_elapsed(compilation->recording, methods[i].time));
        json_end_object(json);
    }
    json_end_array(json);
    release(methods);
}

static void write_loads(Json *json, const Compilation *compilation) {
    json_begin_array(json, "loads");
    for (size_t i = 0; i < compilation->loads.count; i++) {
        const Load *load = &compilation->loads.items[i];
        json_begin_object(json, NULL);
        json_string(json, "kind", load->is_domain ? "domain" : "assembly");
        json_string(json, "name", text_of(compilation, load->name));
        json_unsigned(json, "loaded", recording_elapsed(compilation->recording, load->time));
        json_optional(json, "unloaded", load->is_unloaded,
                      recording_elapsed(compilation->recording, load->unload_time));
        json_end_object(json);
    }
    json_end_array(json);
}

void report_jit_json(Json *json, const char *key, const Compilation *compilation) {
    bool has_helpers = compilation->recording->kinds & KIND(CODE_BUFFER);
    json_begin_object(json, key);
    write_sums(json, compilation->assemblies.total);
    json_unsigned(json, "without_code", compilation->only_named);
    json_optional(json, "helpers", has_helpers, compilation->helpers.count);
    json_optional(json, "helper_bytes", has_helpers, compilation->helpers.amount);
    json_begin_array(json, "assemblies");
    for (size_t i = 0; i < compilation->assemblies.rows.count; i++) {
        json_begin_object(json, NULL);
        json_string(json, "name", text_of(compilation, compilation->assemblies.rows.items[i].key));
        write_sums(json, compilation->assemblies.rows.items[i].sums);
        json_end_object(json);
    }
    json_end_array(json);
    write_timeline(json, compilation);
    write_largest(json, compilation);
    write_loads(json, compilation);
    json_end_object(json);
}
