#include "reports/advice.h"

#include <string.h>

#include "base/writers.h"
#include "model/options.h"

static Sentence say(const char *format, ...) PRINTF_LIKE(1);
static Sentence say(const char *format, ...) {
    Sentence sentence;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sentence.text, sizeof sentence.text, format, arguments);
    va_end(arguments);
    return sentence;
}

static bool was_made_by_record(const Recording *recording) {
    return strstr(recording->header.options.data, "/" RECORD_FOLDER_PREFIX) != NULL;
}

static const char *spell_for_webassembly(const char *options) {
    return format_text("\"log:nodefaults,%s\" in logProfilerOptions.configuration", options);
}

/* Whoever recorded by hand may have a runtime that `mlpd record` cannot start. */
static const char *spell_recipe(const Recording *recording, const Recipe *recipe) {
    const char *options = recipe_options(recipe, dialect_of_format(recording->header.format));
    const char *words = "mlpd record";
    for (Purpose purpose = 0; purpose_name(purpose); purpose++)
        if (recipe->purposes & PURPOSE_BIT(purpose))
            words = format_text("%s --for %s", words, purpose_name(purpose));
    for (size_t i = 0; i < recipe->methods.count; i++)
        words = format_text("%s --calls %s", words, quote_for_shell(recipe->methods.items[i]));
    if (is_from_webassembly(&recording->header))
        return spell_for_webassembly(strchr(options, ',') + 1);
    const char *quote = strchr(words, '\'') ? "" : "'";
    if (was_made_by_record(recording)) return format_text("%s%s%s", quote, words, quote);
    return format_text("%s%s%s or %s%s", quote, words, quote,
                       quote_for_shell(format_text("--profile=%s", options)),
                       recipe_takes_heapshots(recipe) ? " with 'mlpd snap'" : "");
}

const char *how_to_record_calls(const Recording *recording, const char *method) {
    const char *callspec = method ? callspec_of(method) : NULL;
    const char *name =
        callspec && !starts_with(callspec, "M::") ? callspec + strlen("M:") : "Class:Method";
    return spell_recipe(recording, &(Recipe){PURPOSE_BIT(FOR_CALLS), {&name, 1, 1}});
}

/* WebAssembly has neither samples nor a port. Elsewhere, allocations tell where a leak was made
   only if the heapshots are kept. */
const char *how_to_record(const Recording *recording, Topic topic) {
    Coverage coverage = coverage_of(recording, topic);
    Recipe recipe = {.purposes = PURPOSE_BIT(coverage.purpose)};
    if (coverage.purpose == FOR_CALLS) return how_to_record_calls(recording, NULL);
    if (is_from_webassembly(&recording->header)) return spell_for_webassembly(coverage.option);
    if (topic == TOPIC_ALLOCATIONS && has_events_of(recording, TOPIC_HEAP))
        recipe.purposes |= PURPOSE_BIT(FOR_LEAKS);
    return spell_recipe(recording, &recipe);
}

static Sentence explain_missing_shots(const Recording *recording, Coverage coverage) {
    const mlpd_header *header = &recording->header;
    if (is_from_webassembly(header))
        return say("a plain takeHeapshot method in logProfilerOptions never yields one, since the "
                   "log is written only when that method is compiled; the Profiler class in mlpd's "
                   "examples/blazor does, from its second call on");
    if (recording->heapshots.list.count)
        return say("its shots are empty, as they are under the Boehm collector; record with mono "
                   "--gc=sgen");
    if (coverage.presence != NOTHING_HAPPENED)
        return say("record them with %.400s", how_to_record(recording, TOPIC_HEAP));
    if (was_made_by_record(recording)) return say("the program ended before the first was taken");
    if (recording_option_is(header, "heapshot", "ondemand") ||
        recording_option_is(header, "hsmode", "ondemand"))
        return say("they were to be taken on demand, and none was asked for; run 'mlpd snap' while "
                   "the program runs, or let 'mlpd record' take them");
    if (has_rejected_heapshot_mode(header))
        return say("Mono rejected the value of heapshot=, whose units are ms and gc; record with "
                   "%.300s",
                   how_to_record(recording, TOPIC_HEAP));
    return say("they were switched on, but are taken at major collections, and none came due; "
               "'mlpd record' takes them without one");
}

static Sentence explain_silence(const Recording *recording, Topic topic) {
    const char *callspec = recording_callspec(&recording->header);
    if (topic == TOPIC_SAMPLES)
        return say("sampling was on, but the program used too little CPU time for a sample");
    if (topic == TOPIC_CALLS && callspec)
        return say("they were switched on, but no method that callspec names was called%s",
                   strstr(callspec, "N:") ? "; N: misses inner namespaces and nested classes" : "");
    if (topic == TOPIC_CALLS)
        return say("they were switched on, but precompiled methods report none");
    return say("they were being recorded, and there were none");
}

Sentence explain_remedy(const Recording *recording, Topic topic) {
    Coverage coverage = coverage_of(recording, topic);
    if (topic == TOPIC_HEAP) return explain_missing_shots(recording, coverage);
    switch (coverage.presence) {
    case PRESENT: return say("they were recorded");
    case NOTHING_HAPPENED: return explain_silence(recording, coverage.topic);
    case LOST:
        return say("they were switched on, but are written late, and were lost when the program "
                   "was killed or the log cut; let it exit by itself");
    case SWITCHED_OFF:
        return say("the option %s%s switches them off; record without it%s%.300s",
                   coverage.veto.prefix, coverage.veto.name, coverage.is_given ? "" : ", and with ",
                   coverage.is_given ? "" : how_to_record(recording, topic));
    case UNSUPPORTED:
        return say("%s cannot record them", is_from_webassembly(&recording->header)
                                                ? ".NET on WebAssembly"
                                                : "the Mono that wrote it");
    default:
        if (coverage.topic == TOPIC_CALLS && recording_callspec(&recording->header))
            return say("callspec records nothing without calls; add that option");
        return say("record them with %.400s", how_to_record(recording, topic));
    }
}

Sentence explain_absence(const Recording *recording, Topic topic) {
    bool is_whole = !recording->is_cut && !recording->damage.count;
    return say("%s no %s; %.400s", is_whole ? "the log has" : "what could be read has",
               coverage_of(recording, topic).events, explain_remedy(recording, topic).text);
}

Sentence explain_missing_sites(const Recording *recording) {
    const mlpd_header *header = &recording->header;
    if (recording_option_is(header, "maxframes", "0"))
        return say("maxframes=0 leaves backtraces empty; record without it");
    if (recording_has_option(header, "calls"))
        return say(
            "with calls on, sites come from the calls, and none was recorded; widen callspec");
    if (header->format < 14)
        return say("the backtraces are empty; add the option calls, which gives the sites instead");
    const char *options = "calls,callspec=N:YourNamespace,alloc";
    return say("the backtraces are empty, as they are in interpreted code; calls give the sites "
               "instead, with %s%.200s (N: misses inner namespaces and nested classes)",
               is_from_webassembly(header) ? "" : "--profile=log:nodefaults,",
               is_from_webassembly(header) ? spell_for_webassembly(options) : options);
}

static const char *explain_lighter_options(const Recording *recording, Topic topic) {
    const mlpd_header *header = &recording->header;
    if (topic == TOPIC_CALLS && header->format < 14)
        return "record samples instead, or fewer calls with a lower calldepth";
    if (topic == TOPIC_CALLS && has_dropped_callspec(header))
        return "Mono dropped the callspec, as it does one with / or <, and recorded every call; "
               "'mlpd record --calls METHOD' writes one that it accepts";
    if (topic == TOPIC_CALLS)
        return "record samples instead, or with 'mlpd record --calls METHOD' only a method that is "
               "called less often";
    if (header->format < 14 && topic != TOPIC_ALLOCATIONS)
        return "this Mono always logs them, so record with a newer one";
    if (topic == TOPIC_EXCEPTIONS && !recording_has_option(header, "exception"))
        return "record with 'mlpd record', or put nodefaults first in the options";
    return format_text("record times without the option %s", option_of(topic));
}

const char *explain_distortion(const Recording *recording, Distortion distortion) {
    if (!distortion.events) return NULL;
    return format_text("times are too long, since the profiler's logging of %s %s is a large part "
                       "of the %s that was timed; %s",
                       format_count(distortion.count).text, distortion.events,
                       format_duration(distortion.timed).text,
                       explain_lighter_options(recording, distortion.topic));
}

const char *explain_ending(const Recording *recording) {
    if (is_from_webassembly(&recording->header))
        return "it just stops, as every log from WebAssembly does";
    if (recording->ending.saw_shutdown || !recording->ending.can_see_shutdown) return "";
    return "no shutdown was seen: killed, crashed or still running";
}
