#include "reports/page.h"

#include "formats/html.h"

/* A page's detail is the number of frames that a flame graph may have, and other figures have a
   part of that. It is halved until the page fits. Tables lose rows only below LOW_DETAIL. */
enum { FULL_DETAIL = 320000, LOW_DETAIL = 20000, LEAST_DETAIL = 4, LARGEST_PAGE = 4900000 };

static void write_section(Json *json, const Page *page, SectionId section, size_t detail) {
    size_t rows = detail < LOW_DETAIL ? detail : PAGE_ROWS;
    json_begin_object(json, NULL);
    json_string(json, "command", section_command(section));
    json_string(json, "title", section_title(section));
    html_document(json, "blocks", &page->overview->sections[section].document, rows);
    if (section == SECTION_TREND && page->trend.shot_count)
        write_page_trend(json, "trend", &page->trend, rows);
    json_end_object(json);
}

static void write_span(Json *json, const char *key, const Recording *recording, mlpd_span span) {
    json_begin_array(json, key);
    json_unsigned(json, NULL, recording_elapsed(recording, span.begin));
    json_unsigned(json, NULL, recording_elapsed(recording, span.end));
    json_end_array(json);
}

static void write_findings(Json *json, const Overview *overview) {
    json_begin_array(json, "findings");
    for (size_t i = 0; i < overview->leads.count; i++) {
        const Lead *lead = &overview->leads.items[i];
        const Finding *finding = lead->finding;
        json_begin_object(json, NULL);
        json_string(json, "command", section_command((SectionId)lead->section));
        html_string(json, "text", lead->text);
        html_string(json, "culprit", finding->culprit);
        html_string(json, "operand", finding->operand);
        html_string(json, "next", next_command(overview, lead));
        json_bool(json, "isDoubt", finding->kind == COSTS_TRUST);
        json_bool(json, "isOfHeap", finding->kind == COSTS_MEMORY);
        if (finding->when.end) write_span(json, "when", overview->recording, finding->when);
        json_end_object(json);
    }
    json_end_array(json);
}

static void write_profiles(Json *json, const Page *page) {
    static const char *const keys[HISTORY_KIND_COUNT] = {"allocations", "running", "waiting",
                                                         "calls"};
    json_begin_object(json, "profiles");
    for (HistoryKind kind = 0; kind < HISTORY_KIND_COUNT; kind++)
        if (page->histories[kind] && page->histories[kind]->slices.count)
            write_page_profile(json, keys[kind], page->histories[kind]);
    json_end_object(json);
}

/* Without its folders, to serve as a title. */
static const char *file_name(const char *path) {
    for (const char *at = path; *at; at++)
        if (*at == '/' || *at == '\\') path = at + 1;
    return path;
}

/* Returns the size. With no file, that is all it does. */
static uint64_t draw(FILE *out, const Page *page, uint64_t nonce, size_t detail) {
    const Overview *overview = page->overview;
    const Recording *recording = overview->recording;
    Json *json = &(Json){.out.file = out, .is_in_html = true};
    html_begin(&json->out, nonce);
    json_begin_object(json, NULL);
    html_string(json, "name", file_name(recording->name));
    html_string(json, "options", recording->header.options.data);
    json_unsigned(json, "size", recording->size);
    json_unsigned(json, "length", recording_length(recording));
    write_span(json, "span", recording, filter_span(overview->filter, recording));
    html_string(json, "timeSpent", describe_time_spent(overview));
    write_findings(json, overview);
    out_unanswered(&(Out){.json = json}, recording);
    write_page_timeline(json, "timeline", page, LESSER(detail, LOW_DETAIL));
    write_profiles(json, page);
    write_page_heaps(json, "heaps", page, 1 + detail / 16);
    json_begin_array(json, "sections");
    for (SectionId section = 0; section < SECTION_COUNT; section++)
        if (overview->sections[section].document.blocks.count)
            write_section(json, page, section, detail);
    json_end_array(json);
    json_end_object(json);
    html_end(&json->out, nonce);
    return json->out.passed;
}

void write_page(FILE *out, const Page *page, uint64_t nonce) {
    size_t detail = FULL_DETAIL;
    for (;; detail /= 2) {
        for (HistoryKind kind = 0; kind < HISTORY_KIND_COUNT; kind++)
            if (page->histories[kind]) history_reduce(page->histories[kind], detail, detail / 2);
        if (detail == LEAST_DETAIL || draw(NULL, page, nonce, detail) <= LARGEST_PAGE) break;
    }
    draw(out, page, nonce, detail);
}
