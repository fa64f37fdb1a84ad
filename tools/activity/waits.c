#include "activity/waits.h"

#include <string.h>

enum {
    MOST_SITES = 32, /* that are looked into, at the cost of a walk through all stays */
    /* Mono adds a thread to a starved pool twice a second. One or two are a program's start. */
    STARVED_GROWTH = 3,
    STARVED_AFTER_NS = 200000000,
    LOOP_WORK = 3 /* stays at work between a method's sleeps, which show it to be a timed loop */
};

typedef enum Role {
    LONE_THREAD, /* Main, where no other thread could bring it work */
    MAIN_THREAD,
    JOINED_THREAD, /* the run waits for it to finish */
    POOL_THREAD,
    OTHER_THREAD,
    ROLE_COUNT
} Role;

/* A thread that has nothing to do waits in or near its outermost method, and one in the middle of a
   job waits further in. These are the user's methods on the stack from which a wait holds up work;
   one fewer will do if the thread is seen to leave the method and come back. Locks always do. */
static const unsigned least_depths[WAIT_KIND_COUNT][ROLE_COUNT] = {
    [WAIT_RESULT] = {2, 2, 2, 0, 2},
    [WAIT_TASK] = {2, 3, 3, 0, 3},
    [WAIT_SEMAPHORE] = {2, 3, 4, 4, 4},
    [WAIT_INPUT] = {2, 2, 2, 2, 4},
    [WAIT_SLEEP] = {2, 3, 4, 3, 4}};

typedef struct Search {
    const Recording *recording;
    Stays *stays;
    mlpd_span range;
    Periods working; /* in which any thread was */
    Periods joining; /* in which Main waited for others to finish */
    bool has_others; /* a thread other than Main was seen in managed code */
    bool *is_inside; /* by StackId: whether it has the method of the site in hand */
} Search;

static const Thread *thread_of(const Search *search, const Wait *wait) {
    return &search->recording->threads.threads.items[wait->thread];
}

static bool is_of_pool(const Thread *thread) {
    const char *name = thread_label(thread);
    return starts_with(name, "Thread Pool") || starts_with(name, "Threadpool");
}

/* Main has to wait for most of a joined thread's life, since it also joins idle workers that it has
   just told to stop. */
static Role role_of(const Search *search, const Thread *thread) {
    if (is_of_pool(thread)) return POOL_THREAD;
    if (is_main_thread(thread)) return search->has_others ? MAIN_THREAD : LONE_THREAD;
    if (!thread->has_end || thread->end <= thread->first_seen) return OTHER_THREAD;
    Periods life = {&(mlpd_span){thread->first_seen, thread->end}, 1, 1};
    uint64_t joined = periods_overlap(&life, &search->joining);
    return joined > (thread->end - thread->first_seen) / 2 ? JOINED_THREAD : OTHER_THREAD;
}

/* -- Gathering -- */

static void add_wait(WaitSites *sites, WaitKind kind, Wait wait) {
    WaitSite *site = KEYED_ITEM(*sites, (uint64_t)kind << 32 | wait.method,
                                (WaitSite){.kind = kind, .method = wait.method});
    site->total = add_capped(site->total, wait.span.end - wait.span.begin);
    ARRAY_PUSH(site->waits, wait);
}

static void gather_stays(Search *search, const Filter *filter, WaitSites *sites) {
    const Recording *recording = search->recording;
    Stacks *stacks = &search->stays->stacks;
    const StackId *matched = trim_to_matches(stacks, filter, 0);
    bool has_lock_events = was_recorded(recording, TOPIC_LOCKS);
    mlpd_span range = search->range;
    for (uint32_t index = 0; index < recording->threads.threads.count; index++) {
        const Thread *thread = &recording->threads.threads.items[index];
        const ThreadStays *its = &search->stays->of_thread[index];
        bool is_chosen = filter_has_thread(filter, recording, thread->id, thread->first_seen);
        for (uint32_t i = 0; i < its->count; i++) {
            Stay stay = its->items[i];
            mlpd_span part = {GREATER(stay.span.begin, range.begin),
                              LESSER(stay.span.end, range.end)};
            WaitKind kind = stay.is_idle ? kind_of_wait(stacks, stay.stack) : WAIT_FOR_WORK;
            if (!stay.is_idle) ARRAY_PUSH(search->working, stay.span);
            if (kind == WAIT_JOIN && is_main_thread(thread)) ARRAY_PUSH(search->joining, stay.span);
            search->has_others |= stay.stack && !is_main_thread(thread);
            if (!is_chosen || part.begin >= part.end || !matched[stay.stack]) continue;
            if (kind != WAIT_FOR_WORK && !(kind == WAIT_LOCK && has_lock_events))
                add_wait(sites, kind,
                         (Wait){part, index, stack_top(stacks, stay.stack).own, .stay = i});
        }
    }
    periods_unite(&search->working);
    periods_unite(&search->joining);
}

/* -- Which waits hold up work -- */

static Periods periods_of(const WaitSite *site) {
    Periods periods = {0};
    for (size_t i = 0; i < site->waits.count; i++) ARRAY_PUSH(periods, site->waits.items[i].span);
    return periods;
}

static unsigned depth_of_wait(const Stacks *stacks, StackId stack) {
    unsigned depth = 0;
    for (Frame top = stack_top(stacks, stack); top.own; top = stack_top(stacks, top.caller))
        depth += top.method == top.own && !is_lambda(stacks->labels, top.method);
    return depth;
}

/* For the waits of one thread at one site, from `first` to `last`. */
static bool holds_up_work(const Search *search, WaitKind kind, const Wait *first,
                          const Wait *last) {
    const Stay *stays = search->stays->of_thread[first->thread].items;
    unsigned least = least_depths[kind][role_of(search, thread_of(search, first))], work = 0;
    bool comes_back = false;
    if (!least) return kind < WAIT_SIGNAL;
    for (uint32_t i = first->stay; i < last->stay; i++) {
        comes_back |= !search->is_inside[stays[i].stack];
        work += !stays[i].is_idle &&
                stack_top(&search->stays->stacks, stays[i].stack).own != first->method;
    }
    if (kind == WAIT_SLEEP && !comes_back && work >= LOOP_WORK) return false;
    return depth_of_wait(&search->stays->stacks, stays[last->stay].stack) + comes_back >= least;
}

/* A semaphore can count work that is waiting, or limit how many threads are in a method. In the
   second case, others are in there whenever one waits. */
static bool is_a_throttle(const Search *search, const WaitSite *site) {
    const Stacks *stacks = &search->stays->stacks;
    Periods waiting = periods_of(site), occupied = {0};
    for (size_t thread = 0; thread < search->recording->threads.threads.count; thread++) {
        const ThreadStays *its = &search->stays->of_thread[thread];
        for (const Stay *stay = its->items; its->count && stay < its->items + its->count; stay++)
            if (search->is_inside[stay->stack] && kind_of_wait(stacks, stay->stack) != site->kind)
                ARRAY_PUSH(occupied, stay->span);
    }
    uint64_t time = periods_unite(&waiting);
    periods_unite(&occupied);
    return periods_overlap(&waiting, &occupied) >= time - time / 10;
}

/* The threads that the pool added while others waited here, only for them to wait here too. */
static uint64_t count_pool_growth(const Search *search, const WaitSite *site) {
    Periods waiting = periods_of(site);
    uint64_t count = 0;
    periods_unite(&waiting);
    for (size_t i = 0; i < site->waits.count; i++) {
        const Wait *wait = &site->waits.items[i];
        const Thread *thread = thread_of(search, wait);
        if ((i && wait[-1].thread == wait->thread) || !is_of_pool(thread)) continue;
        size_t begun =
            count_keys_up_to(waiting.items, waiting.count, sizeof(mlpd_span), 0,
                             thread->first_seen - LESSER(thread->first_seen, STARVED_AFTER_NS));
        count += begun && waiting.items[begun - 1].end >= thread->first_seen;
    }
    return count >= STARVED_GROWTH ? count : 0;
}

/* The waits come by thread. Those for locks always count, whether they have a stay or not. */
static void drop_idle_waits(Search *search, WaitSite *site) {
    const Stacks *stacks = &search->stays->stacks;
    Wait *waits = site->waits.items;
    size_t kept = 0;
    for (StackId stack = 1; stack < stacks->frames.count; stack++)
        search->is_inside[stack] = stack_top(stacks, stack).method == site->method ||
                                   search->is_inside[stack_top(stacks, stack).caller];
    site->pool_growth = count_pool_growth(search, site);
    if (site->kind == WAIT_SEMAPHORE && is_a_throttle(search, site)) return;
    for (size_t first = 0, end = 0; first < site->waits.count; first = end) {
        while (end < site->waits.count && waits[end].thread == waits[first].thread) end++;
        bool starves = site->pool_growth && is_of_pool(thread_of(search, &waits[first]));
        if (!starves && !holds_up_work(search, site->kind, &waits[first], &waits[end - 1]))
            continue;
        memmove(&waits[kept], &waits[first], (end - first) * sizeof *waits);
        kept += end - first;
    }
    site->waits.count = kept;
}

/* -- Sums -- */

/* While a task is being worked on, the cost is that of the work, and not of waiting for it. */
static void sum_up(const Search *search, WaitSite *site) {
    const Samples *samples = search->stays->samples;
    Periods periods = periods_of(site);
    site->time = periods_unite(&periods);
    if ((site->kind == WAIT_RESULT || site->kind == WAIT_TASK) && !site->pool_growth)
        site->time -= periods_overlap(&periods, &search->working);
    for (size_t i = 0; i < periods.count; i++)
        if (periods.items[i].end - periods.items[i].begin > site->longest.end - site->longest.begin)
            site->longest = periods.items[i];
    site->total = 0;
    site->has_only_failed = true;
    for (size_t i = 0; i < site->waits.count; i++) {
        const Wait *wait = &site->waits.items[i];
        site->total = add_capped(site->total, wait->span.end - wait->span.begin);
        site->threads += site->thread != thread_of(search, wait);
        site->thread = thread_of(search, wait);
        site->has_only_failed &= wait->has_failed;
        site->is_open |= samples && !search->recording->ending.saw_shutdown &&
                         add_capped(wait->span.end, samples->rounds.times.interval) >=
                             LESSER(samples->rounds.times.end, search->range.end) &&
                         wait->span.end - wait->span.begin >= STUCK_NS;
    }
    release(periods.items);
}

static int compare_threads(const void *left, const void *right) {
    return COMPARE(((const Wait *)left)->thread, ((const Wait *)right)->thread);
}

static int compare_totals(const void *left, const void *right) {
    return COMPARE(((const WaitSite *)right)->total, ((const WaitSite *)left)->total);
}

static int compare_times(const void *left, const void *right) {
    return COMPARE(((const WaitSite *)right)->time, ((const WaitSite *)left)->time);
}

WaitSites find_waits(const Activity *activity, Stays *stays) {
    WaitSites sites = {0};
    Search search = {activity->recording, stays,
                     .range = filter_span(activity->filter, activity->recording)};
    for (size_t i = 0; i < activity->lock_waits.count; i++)
        add_wait(&sites, WAIT_LOCK, activity->lock_waits.items[i]);
    gather_stays(&search, activity->filter, &sites);
    search.is_inside = allocate(stays->stacks.frames.count, sizeof(bool));
    ARRAY_SORT(sites, compare_totals);
    for (size_t i = 0; i < sites.count; i++) {
        WaitSite *site = &sites.items[i];
        if (i >= MOST_SITES && site->kind != WAIT_LOCK) continue;
        ARRAY_SORT(site->waits, compare_threads);
        if (i < MOST_SITES) drop_idle_waits(&search, site);
        sum_up(&search, site);
        if (i < MOST_SITES && is_for_a_lock(site->kind) && stays->samples)
            site->holder = guess_holder(stays, site->waits.items, site->waits.count);
    }
    ARRAY_SORT(sites, compare_times);
    while (sites.count && !ARRAY_LAST(sites).time) sites.count--;
    return sites;
}
