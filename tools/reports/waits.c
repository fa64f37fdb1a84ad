#include "reports/waits.h"

#include "formats/short_names.h"
#include "reports/advice.h"
#include "reports/sites.h"

enum { MOST_FINDINGS = 3, MOST_QUEUES = 4, NOTABLE_PART_OF_RUN = 20, LEAST_LISTED_NS = 10000000 };

static const struct {
    const char *name, *words;
} kinds[WAIT_KIND_COUNT] = {
    [WAIT_LOCK] = {"lock", "for a lock"},
    [WAIT_READER_WRITER] = {"reader-writer lock", "for a reader-writer lock"},
    [WAIT_FULL_QUEUE] = {"full queue", "to add to a full queue"},
    [WAIT_RESULT] = {"task result", "for a task's .Result"},
    [WAIT_TASK] = {"task", "for a task"},
    [WAIT_SEMAPHORE] = {"semaphore", "for a semaphore"},
    [WAIT_INPUT] = {"input or output", "for input or output"},
    [WAIT_SLEEP] = {"sleep", "on Thread.Sleep"},
    [WAIT_SIGNAL] = {"signal", "for another thread"},
    [WAIT_JOIN] = {"join", "for others to finish"}};

static const char *text_of(const Waiting *waiting, Label label) {
    return label_text(waiting->activity->recording->labels, label);
}

static const char *method_text(const Waiting *waiting, Label method) {
    return copy_string(SHORT_NAME(site_text(waiting->activity->recording, method)));
}

static const char *describe_threads(const Thread *one, uint64_t count) {
    return count == 1 ? format_text("thread %s", SHORT_NAME(thread_label(one)))
                      : format_text("%s threads", format_count(count).text);
}

/* -- Waits that ended -- */

static const char *describe_holder(const Waiting *waiting, const Holder *holder) {
    return format_text(
        "%s in %s%s%s", holder->thread ? describe_threads(holder->thread, 1) : "threads",
        method_text(waiting, holder->method), holder->callee != holder->method ? ", down in " : "",
        holder->callee != holder->method ? method_text(waiting, holder->callee) : "");
}

/* A further sentence, or "". */
static const char *explain_site(const Waiting *waiting, const WaitSite *site) {
    const Recording *recording = waiting->activity->recording;
    if (site->pool_growth)
        return format_text(
            " That starved the thread pool, which had to add %s threads, one at a time.",
            format_count(site->pool_growth).text);
    if (site->holder.method)
        return format_text(" It was probably held by %s.", describe_holder(waiting, &site->holder));
    if (site->is_open) return " The wait was not seen to end.";
    if (site->has_only_failed) return " No wait got it, as after a timeout.";
    if (site->kind != WAIT_LOCK || has_wall_clock_samples(recording)) return "";
    return " The log cannot show the holder; 'mlpd record --for waits' would.";
}

static void find_site(Out *out, const Waiting *waiting, const WaitSite *site) {
    Label culprit = site->holder.method ? site->holder.method : site->method;
    const char *who = describe_threads(site->thread, site->threads);
    out_finding(out,
                (Finding){COSTS_TIME, site->time, .is_endless = site->is_open,
                          .culprit = text_of(waiting, culprit),
                          .cause = site->pool_growth ? "starved pool" : kinds[site->kind].name,
                          .when = site->longest},
                "For %s, %s waited %s in %s.%s", format_duration(site->time).text, who,
                kinds[site->kind].words, method_text(waiting, site->method),
                explain_site(waiting, site));
}

/* -- Lock waits that never did -- */

static const char *lock_text(const Waiting *waiting, const StuckLock *lock) {
    return format_text("lock %s", lock->class_name ? SHORT_NAME(text_of(waiting, lock->class_name))
                                                   : format_address(lock->address).text);
}

static const char *describe_queue(const Waiting *waiting, const Queue *queue) {
    const StuckLock *lock = &waiting->deadlocks.locks.items[queue->lock];
    const char *holder = lock->holder
                             ? format_text(", which %s %s", SHORT_NAME(thread_label(lock->holder)),
                                           lock->referrers > 1 ? "may hold" : "holds")
                             : "";
    return format_text("%s in %s for %s%s",
                       describe_threads(queue->thread, queue->is_in_cycle ? 1 : queue->threads),
                       method_text(waiting, queue->method), lock_text(waiting, lock), holder);
}

/* If there is a cycle, all other threads are bystanders. */
static const char *list_queues(const Waiting *waiting) {
    const Deadlocks *deadlocks = &waiting->deadlocks;
    const Queue *queues = deadlocks->queues.items;
    uint64_t others = deadlocks->threads;
    const char *list = "";
    for (size_t i = 0; i < LESSER(deadlocks->queues.count, MOST_QUEUES); i++) {
        if (queues[i].is_in_cycle != queues->is_in_cycle) break;
        list = format_text("%s%s%s", list, i ? "; " : "", describe_queue(waiting, &queues[i]));
        others -= queues[i].is_in_cycle ? 1 : queues[i].threads;
    }
    return others ? format_text("%s; and %s more", list, format_count(others).text) : list;
}

static const char *explain_no_holder(const Deadlocks *deadlocks) {
    if (deadlocks->locks.items[deadlocks->queues.items->lock].holder) return "";
    if (deadlocks->activity->recording->header.format < 15) return " The log cannot show holders.";
    return deadlocks->shot
               ? " No living thread's stack has the lock, as if Monitor.Exit was missed."
               : " The log cannot show holders; a heapshot during the wait would.";
}

static void find_deadlock(Out *out, const Waiting *waiting) {
    const Deadlocks *deadlocks = &waiting->deadlocks;
    const Queue *first = deadlocks->queues.items;
    mlpd_span span = first->span;
    for (size_t i = 0; i < deadlocks->queues.count && !first->is_in_cycle; i++)
        span.begin = LESSER(span.begin, first[i].span.begin);
    Finding finding = {COSTS_TIME,
                       span.end - span.begin,
                       .is_endless = true,
                       .culprit = text_of(waiting, first->method),
                       .cause = first->is_in_cycle ? "deadlock" : "stuck lock",
                       .when = span};
    const char *verdict = "Locks were awaited";
    if (first->is_in_cycle) verdict = "Threads were in a deadlock";
    out_finding(out, finding, "%s for the last %s%s: %s.%s", verdict,
                format_duration(finding.cost).text, deadlocks->shot ? "" : ", as in a deadlock",
                list_queues(waiting), explain_no_holder(deadlocks));
}

void find_waiting(Out *out, const Waiting *waiting) {
    uint64_t notable = recording_length(waiting->activity->recording) / NOTABLE_PART_OF_RUN;
    Map told_holders = {0};
    if (waiting->deadlocks.threads) find_deadlock(out, waiting);
    for (size_t i = 0, told = 0; i < waiting->sites.count && told < MOST_FINDINGS; i++) {
        const WaitSite *site = &waiting->sites.items[i];
        if (site->time <= LESSER(notable, STUCK_NS)) break;
        if (site->holder.method && (*map_insert(&told_holders, site->holder.method))++) continue;
        find_site(out, waiting, site);
        told++;
    }
}

/* -- Tables -- */

void out_lock(Out *out, uint64_t address, const char *class_name) {
    out_address(out, "address", NULL, address);
    out_name(out, "class", NULL, class_name);
    if (!out->json)
        out_name(out, NULL, "Lock",
                 format_text("%s%s%s", format_address(address).text, class_name ? " " : "",
                             class_name ? class_name : ""));
}

static void add_method_cell(Out *out, const Waiting *waiting, Label method) {
    out_name(out, "method", NULL, text_of(waiting, method));
    out_name(out, NULL, "In", site_text(waiting->activity->recording, method));
}

static void add_queues(Out *out, const Waiting *waiting) {
    const Deadlocks *deadlocks = &waiting->deadlocks;
    if (deadlocks->threads) out_heading(out, "Still waiting for a lock at the end");
    EACH_TOP_ROW (i, out, "stuck", deadlocks->queues.count) {
        const Queue *queue = &deadlocks->queues.items[i];
        const StuckLock *lock = &deadlocks->locks.items[queue->lock];
        out_duration(out, "time", "Time", queue->span.end - queue->span.begin);
        out_count(out, "threads", "Threads", queue->threads);
        out_name(out, "thread", "Such as", thread_label(queue->thread));
        out_lock(out, lock->address, text_of(waiting, lock->class_name));
        out_name(out, "holder", "Holder", lock->holder ? thread_label(lock->holder) : NULL);
        out_flag(out, "in_cycle", queue->is_in_cycle);
        add_method_cell(out, waiting, queue->method);
        if (waiting->activity->filter->shows_stacks)
            out_frames(out, &waiting->activity->spans.stacks, queue->stack);
    }
}

void add_waiting(Out *out, const Waiting *waiting) {
    const Recording *recording = waiting->activity->recording;
    bool has_locks = was_recorded(recording, TOPIC_LOCKS);
    if (has_locks)
        add_queues(out, waiting);
    else
        out_null(out, "stuck");
    if (!has_locks && !has_wall_clock_samples(recording)) {
        out_null(out, "waits");
        return;
    }
    size_t count = waiting->sites.count;
    while (count && !out->json && waiting->sites.items[count - 1].time < LEAST_LISTED_NS) count--;
    if (count) out_heading(out, "Waits that held up work");
    EACH_TOP_ROW (i, out, "waits", count) {
        const WaitSite *site = &waiting->sites.items[i];
        out_duration(out, "time", "Time", site->time);
        out_duration(out, "total", "Summed", site->total);
        out_count(out, "threads", "Threads", site->threads);
        out_words(out, "kind", "For", kinds[site->kind].name);
        out_flag(out, "starves_pool", site->pool_growth > 0);
        out_name(out, "holder_method", NULL, text_of(waiting, site->holder.method));
        add_method_cell(out, waiting, site->method);
        if (site->holder.method)
            out_further(out, "  probably held in %s", text_of(waiting, site->holder.method));
    }
}
