#include "reports/overview.h"

#include "reports/info.h"
#include "reports/ranking.h"

static const struct {
    const char *command, *title;
} sections[SECTION_COUNT] = {{"gc", "Pauses"},
                             {"heap --diff first last", "Growth"},
                             {"heap --trend", "Trend"},
                             {"heap", "Heap"},
                             {"cpu", "CPU"},
                             {"alloc", "Allocations"},
                             {"threads", "Threads"},
                             {"handles", "Handles"},
                             {"jit", "JIT"},
                             {"counters", "Counters"},
                             {"info", "Log"}};

/* What the findings would answer. */
typedef struct Concern {
    const char *title;
    SectionId section;
    Topic topic;
    bool none_is_an_answer;
} Concern;

static const Concern concerns[] = {{"Pauses", SECTION_GC, TOPIC_PAUSES, true},
                                   {"Leaks", SECTION_HEAP, TOPIC_HEAP, false},
                                   {"Hot code", SECTION_CPU, TOPIC_CPU, false},
                                   {"Allocations", SECTION_ALLOC, TOPIC_ALLOCATIONS, false},
                                   {"Locks", SECTION_THREADS, TOPIC_LOCKS, true}};

const char *section_command(SectionId section) {
    return sections[section].command;
}

const char *section_title(SectionId section) {
    return sections[section].title;
}

/* Why the log cannot answer, or "" if it can. */
static Sentence explain_concern(const Recording *recording, const Concern *concern) {
    const Heapshot *last = default_heapshot(&recording->heapshots);
    if (!(concern->none_is_an_answer ? was_recorded : has_events_of)(recording, concern->topic))
        return explain_absence(recording, concern->topic);
    if (concern->topic != TOPIC_HEAP) return (Sentence){""};
    if (!last) return (Sentence){"no heapshot is whole; 'mlpd heap --shot N' reads what there is"};
    if (last != first_heapshot(&recording->heapshots)) return (Sentence){""};
    return (Sentence){
        "growth takes two whole heapshots from before the exit; 'mlpd snap' takes one "
        "of a running program"};
}

static void describe_log(Overview *overview) {
    const Recording *recording = overview->recording;
    const Finding doubt = {COSTS_TRUST, .cause = "incomplete log"};
    Out *out = &overview->sections[SECTION_INFO];
    mlpd_span span = filter_span(overview->filter, recording);
    if (filter_has_range(overview->filter))
        out_finding(out, (Finding){COSTS_TRUST, .cause = "time range"},
                    "Except for the heap's, all figures are from %s to %s.",
                    recording_moment(recording, span.begin).text,
                    recording_moment(recording, span.end).text);
    if (recording->damage.count)
        out_finding(out, doubt,
                    "The log is damaged in %s place%s, and %s of it could not be read. All "
                    "figures are of the rest.",
                    format_count(recording->damage.count).text, plural(recording->damage.count),
                    format_bytes(recording->bytes_lost).text);
    if (recording->is_cut)
        out_finding(out, doubt, "The log is cut short, so its last events are missing.");
    else if (recording->ending.can_see_shutdown && *explain_ending(recording))
        out_finding(out, doubt, "The log may lack its last events, since %s.",
                    explain_ending(recording));
    report_info(out, recording);
}

void overview_finish(Overview *overview) {
    describe_log(overview);
}

typedef struct Ranked {
    double weight;
    SectionId section;
    const Block *block;
} Ranked;

typedef ARRAY(Ranked) Ranking_;

static int compare_weights(const void *left, const void *right) {
    return COMPARE(((const Ranked *)right)->weight, ((const Ranked *)left)->weight);
}

static Ranking_ rank_findings(const Overview *overview) {
    Ranking_ ranking = {0};
    mlpd_span span = filter_span(overview->filter, overview->recording);
    for (SectionId section = 0; section < SECTION_COUNT; section++) {
        const Document *document = &overview->sections[section].document;
        for (size_t i = 0; i < document->blocks.count; i++) {
            const Block *block = &document->blocks.items[i];
            double weight = weight_of_finding(&block->finding, span.end - span.begin);
            bool is_listed = weight > 0 || (block->finding.cause && !*block->finding.cause);
            for (size_t k = 0; k < ranking.count && is_listed; k++)
                is_listed = strcmp(ranking.items[k].block->text, block->text) != 0;
            if (is_listed) ARRAY_PUSH(ranking, (Ranked){weight, section, block});
        }
    }
    ARRAY_SORT(ranking, compare_weights);
    return ranking;
}

void out_unanswered(Out *out, const Recording *recording) {
    bool has_heading = false;
    EACH_ROW (i, out, "unanswered", COUNT_OF(concerns)) {
        Sentence reason = explain_concern(recording, &concerns[i]);
        if (!*reason.text) continue;
        if (!has_heading) out_heading(out, "What this log cannot tell");
        has_heading = true;
        out_words(out, "command", NULL, section_command(concerns[i].section));
        out_words(out, "title", "", concerns[i].title);
        out_sentence(out, "text", "", reason.text);
    }
}

void report_overview(Out *out, const Overview *overview) {
    static const char *const units[] = {[COSTS_TIME] = "nanoseconds",
                                        [COSTS_MEMORY] = "bytes",
                                        [COSTS_ALLOCATION] = "bytes",
                                        [COSTS_COUNT] = "count"};
    Ranking_ ranking = rank_findings(overview);
    EACH_ROW (i, out, "findings", ranking.count) {
        const Block *block = ranking.items[i].block;
        const Finding *finding = &block->finding;
        const char *command = section_command(ranking.items[i].section);
        out_heading(out, "%s (mlpd %s)", section_title(ranking.items[i].section),
                    finding->next ? finding->next : command);
        out_remark(out, "%s", block->text);
        out_words(out, "command", NULL, command);
        out_words(out, "text", NULL, block->text);
        out_optional(out, "cost", NULL, units[finding->kind] != NULL, finding->cost, NULL);
        out_words(out, "unit", NULL, units[finding->kind]);
        out_words(out, "culprit", NULL, finding->culprit);
        out_words(out, "cause", NULL, finding->cause);
    }
    out_unanswered(out, overview->recording);
}
