#include "reports/overview.h"

#include "reports/field_notes.h"
#include "reports/info.h"
#include "reports/profile.h"

static const struct {
    const char *command, *title;
} sections[SECTION_COUNT] = {{"gc", "Pauses"},          {"heap --diff first last", "Growth"},
                             {"heap --trend", "Trend"}, {"heap", "Heap"},
                             {"slow", "Slow calls"},    {"cpu", "CPU"},
                             {"alloc", "Allocations"},  {"threads", "Threads"},
                             {"handles", "Handles"},    {"jit", "JIT"},
                             {"counters", "Counters"},  {"info", "Log"}};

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
    if (concern->topic == TOPIC_ALLOCATIONS && lacks_backtraces(recording))
        return explain_missing_sites(recording);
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
    find_distortion(out, recording, distortion_of(recording));
    if (recording->damage.count)
        out_finding(out, (Finding){COSTS_TRUST, .cause = "damaged log"},
                    "The log is damaged in %s place%s, and %s of it could not be read. All "
                    "figures are of the rest.",
                    format_count(recording->damage.count).text, plural(recording->damage.count),
                    format_bytes(recording->bytes_lost).text);
    if (recording->is_cut)
        out_finding(out, doubt, "The log is cut short, so its last events are missing.");
    else if (may_lack_its_end(recording))
        out_finding(out, doubt, "The log may lack its last events, since %s.",
                    explain_ending(recording));
    report_info(out, recording);
}

void overview_finish(Overview *overview) {
    describe_log(overview);
    overview->leads = rank_findings(overview->sections, SECTION_COUNT,
                                    overview->time.run - overview->time.parts[TIME_PROFILER]);
}

static bool takes_range(SectionId section) {
    return section != SECTION_INFO && (section < SECTION_GROWTH || section > SECTION_HEAP);
}

/* A name that could pass for an option is left out. A method's parameters are not needed. */
const char *next_command(const Overview *overview, const Lead *lead) {
    const Finding *finding = lead->finding;
    const char *words = finding->next, *operand = finding->operand;
    TimeRange range = takes_range(lead->section) ? overview->filter->range : (TimeRange)WHOLE_LOG;
    if (!words || (operand && *operand == '-')) {
        words = section_command(lead->section);
    } else if (operand) {
        const char *parameters = strstr(operand + (*operand != 0), " (");
        int length = (int)(parameters ? (size_t)(parameters - operand) : strlen(operand));
        words = format_text("%s %s", words, quote_for_shell(format_text("%.*s", length, operand)));
    }
    if (range.from) words = format_text("%s --from %.9g", words, (double)range.from / 1e9);
    if (range.to != UINT64_MAX) words = format_text("%s --to %.9g", words, (double)range.to / 1e9);
    if (overview->log_path)
        words = format_text("%s %s", words, quote_for_shell(overview->log_path));
    return format_text("mlpd %s", words);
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

/* What the log leaves open about the time that is not accounted for. */
static const char *name_unknown_time(const TimeSpent *time) {
    if (time->is_known[TIME_RUNNING]) return "after the last sample";
    return time->is_known[TIME_IN_GC] ? "running or waiting" : "running, waiting or in GC pauses";
}

const char *describe_time_spent(const Overview *overview) {
    const Recording *recording = overview->recording;
    const TimeSpent *time = &overview->time;
    mlpd_span span = filter_span(overview->filter, recording);
    const char *const names[TIME_PART_COUNT] = {
        time->is_known[TIME_IN_GC] ? "running" : "running or in GC pauses", "in GC pauses",
        time->sees_waits ? "waiting" : "waiting or off the CPU",
        recording->ending.exit_begin < span.end ? "in the profiler and exiting" : "in the profiler",
        name_unknown_time(time)};
    const char *text = filter_has_range(overview->filter)
                           ? format_text("From %s to %s (but for the heap)",
                                         recording_moment(recording, span.begin).text,
                                         recording_moment(recording, span.end).text)
                           : format_text("The run took %s", format_moment(time->run).text);
    const char *separator = ":";
    for (TimePart part = 0; part < TIME_PART_COUNT; part++) {
        if (!time->parts[part] && (part == TIME_UNKNOWN || !time->is_known[part])) continue;
        text = format_text("%s%s %s %s", text, separator, format_moment(time->parts[part]).text,
                           names[part]);
        separator = ",";
    }
    return format_text("%s.", text);
}

static void add_time_spent(Out *out, const Overview *overview) {
    static const char *const keys[TIME_PART_COUNT] = {"running", "gc", "waiting", "profiler",
                                                      "unknown"};
    const TimeSpent *time = &overview->time;
    out_note(out, "%s", describe_time_spent(overview));
    out_begin(out, "time");
    out_duration(out, "run", NULL, time->run);
    for (TimePart part = 0; part < TIME_PART_COUNT; part++)
        out_optional(out, keys[part], NULL, time->is_known[part], time->parts[part], NULL);
    out_end(out);
}

static void add_lead(Out *out, const Overview *overview, const Lead *lead, const char *mark) {
    static const char *const units[] = {[COSTS_TIME] = "nanoseconds",
                                        [COSTS_MEMORY] = "bytes",
                                        [COSTS_ALLOCATION] = "bytes",
                                        [COSTS_COUNT] = "count"};
    const Finding *finding = lead->finding;
    const char *next = next_command(overview, lead);
    out_words(out, NULL, "", mark);
    out_words(out, "command", NULL, section_command(lead->section));
    out_sentence(out, "text", "", lead->text);
    out_optional(out, "cost", NULL, units[finding->kind] != NULL, finding->cost, NULL);
    out_words(out, "unit", NULL, units[finding->kind]);
    out_words(out, "culprit", NULL, finding->culprit);
    out_words(out, "cause", NULL, finding->cause);
    out_words(out, "next", NULL, next);
    if (finding->kind != COSTS_TRUST) out_further(out, "$ %s", next);
}

void report_overview(Out *out, const Overview *overview) {
    const Leads *leads = &overview->leads;
    size_t costly = 0;
    add_time_spent(out, overview);
    if (leads->count) out_heading(out, "Findings, the costliest first");
    EACH_ROW (i, out, "findings", leads->count) {
        bool is_doubt = leads->items[i].finding->kind == COSTS_TRUST;
        add_lead(out, overview, &leads->items[i], is_doubt ? "!" : format_text("%zu.", ++costly));
    }
    if (!costly) out_heading(out, "Nothing stands out in what was recorded.");
    if (costly) out_field_notes(out, overview->recording);
    out_unanswered(out, overview->recording);
}
