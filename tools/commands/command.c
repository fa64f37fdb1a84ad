#include "commands/command.h"

#include "base/nearest.h"
#include "reports/advice.h"

enum { MOST_SUGGESTIONS = 8 };

void require_events(Driver *driver, Topic topic) {
    if (has_events_of(&driver->recording, topic)) return;
    const char *name = driver->recording.name;
    Sentence advice = explain_absence(&driver->recording, topic);
    driver_close(driver);
    fail(EXIT_NO_ANSWER, "%s: %s", name, advice.text);
}

void require_topic(Driver *driver, Topic topic) {
    if (!was_recorded(&driver->recording, topic)) require_events(driver, topic);
}

void require_threads(const Recording *recording, const Filter *filter) {
    const char *unknown = filter_unknown_thread(filter, recording);
    Texts names = {0};
    if (!unknown) return;
    for (size_t i = 0; i < recording->threads.threads.count; i++)
        ARRAY_PUSH(names, thread_label(&recording->threads.threads.items[i]));
    warn_user("%s: has no thread '%s'; 'mlpd info' lists the threads", recording->name, unknown);
    fail_with_suggestions(&names, unknown);
}

void fail_with_suggestions(Texts *names, const char *wanted) {
    size_t count = sort_by_nearness(names->items, names->count, wanted);
    for (size_t i = 0; i < count && i < names->count && i < MOST_SUGGESTIONS; i++)
        if (!i || strcmp(names->items[i], names->items[i - 1]) != 0)
            warn_user("did you mean '%s'?", names->items[i]);
    exit(EXIT_NO_ANSWER);
}
