#include "reports/advice.h"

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

Sentence spell_options(const Recording *recording, const char *options) {
    if (is_from_webassembly(&recording->header))
        return say("\"log:%s\" in logProfilerOptions.configuration", options);
    return say("--profile=log:%s", options);
}

static Sentence explain_missing_shots(const Recording *recording, Coverage coverage) {
    const mlpd_header *header = &recording->header;
    if (recording->heapshots.list.count && !is_from_webassembly(header))
        return say("its shots are empty, as they are under the Boehm collector; record with mono "
                   "--gc=sgen");
    if (is_from_webassembly(header))
        return say(
            "a plain takeHeapshot method in logProfilerOptions never yields one, since the log is "
            "written only when that method is "
            "compiled; the Profiler class in mlpd's examples/blazor does, from its second call on");
    if (coverage.presence != NOTHING_HAPPENED)
        return say("record them with %.400s", spell_options(recording, coverage.option).text);
    if (recording_option_is(header, "heapshot", "ondemand") ||
        recording_option_is(header, "hsmode", "ondemand"))
        return say("they were to be taken on demand, and none was asked for; run 'mlpd snap' while "
                   "the program runs");
    return say("they were switched on, but are taken at major collections, and none came due; call "
               "GC.Collect() where you want one");
}

static Sentence explain_silence(const Recording *recording, Topic topic) {
    if (topic == TOPIC_SAMPLES)
        return say("sampling was on, but the program used too little CPU time for a sample");
    if (topic == TOPIC_CALLS && recording_has_option(&recording->header, "callspec"))
        return say("they were switched on, but no method that callspec names was called");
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
        return say("the option %s%s switches them off; record without it%s%.200s",
                   coverage.veto.prefix, coverage.veto.name, coverage.is_given ? "" : ", and with ",
                   coverage.is_given ? "" : spell_options(recording, coverage.option).text);
    case UNSUPPORTED:
        return say("%s cannot record them", is_from_webassembly(&recording->header)
                                                ? ".NET on WebAssembly"
                                                : "the Mono that wrote it");
    default: return say("record them with %.400s", spell_options(recording, coverage.option).text);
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
        return say("the backtraces are empty; calls give the sites instead, with %.200s",
                   spell_options(recording, "calls,alloc").text);
    return say("the backtraces are empty, as they are in interpreted code; calls give the sites "
               "instead, with %.200s",
               spell_options(recording, "calls,callspec=N:YourNamespace,alloc").text);
}

static const char *explain_lighter_options(const Recording *recording, Topic topic) {
    const mlpd_header *header = &recording->header;
    if (topic == TOPIC_CALLS && header->format < 14)
        return "record samples instead, or fewer calls with a lower calldepth";
    if (topic == TOPIC_CALLS)
        return "record samples instead, or only the calls of one method that is called less often";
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
