#include "reports/advice.h"

#include "base/writers.h"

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
        return say("\"log:%s\" as the configuration in logProfilerOptions", options);
    return say("--profile=log:%s", options);
}

Sentence explain_absence(const Recording *recording, Topic topic) {
    Coverage coverage = coverage_of(recording, topic);
    bool is_whole = !recording->is_cut && !recording->damage.count;
    return say("%s no %s; record them with %s", is_whole ? "the log has" : "what could be read has",
               coverage.events,
               spell_options(recording, coverage.option ? coverage.option : "nocalls").text);
}

Sentence explain_missing_sites(const Recording *recording) {
    return say("interpreted code has no backtraces; record the sites with %s",
               spell_options(recording, "calls,callspec=N:YourNamespace,alloc").text);
}

const char *explain_ending(const Recording *recording) {
    if (is_from_webassembly(&recording->header))
        return "on WebAssembly a log just stops, with no shutdown";
    if (recording->ending.saw_shutdown || !recording->ending.can_see_shutdown) return "";
    return "no shutdown was seen: killed, crashed or still running";
}

Sentence explain_remedy(const Recording *recording, Topic topic) {
    return explain_absence(recording, topic);
}
