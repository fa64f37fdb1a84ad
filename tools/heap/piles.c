#include "heap/piles.h"

#include <string.h>

/* In nanoseconds: the profiler can hold up the exit this long, and what comes sooner is start-up.
 */
enum { LONGEST_WAIT_AT_EXIT = 1000000000, START_UP = 200000000 };

enum { LEAST_PILE = 12 };

/* So many have to be added in each of the last two quarters of the time until the last came. */
static const int64_t least_gains[PILE_KINDS] = {8, 3, 3};

static void add_life(Pile *pile, uint64_t birth, uint64_t death, const char *name) {
    ARRAY_PUSH(pile->births, birth);
    ARRAY_PUSH(pile->deaths, death);
    if (death > birth) pile->example = name;
}

static void add(void *self, const mlpd_event *event) {
    Pile *domains = &((Piles *)self)->of_kind[PILE_OF_DOMAINS];
    if (!event->as.domain.id) return; /* the root domain */
    if (event->kind == MLPD_DOMAIN_LOAD)
        ARRAY_PUSH(domains->births, event->time);
    else
        ARRAY_PUSH(domains->deaths, event->time);
}

/* The pool ends the threads that it has no work for. */
static bool is_of_the_runtime(const Thread *thread) {
    const char *name = thread->name ? thread->name : "";
    return thread->is_profiler || starts_with(name, "Thread Pool") || strcmp(name, "Main") == 0 ||
           strcmp(name, "Finalizer") == 0;
}

/* A program has only so many files, so only assemblies without one count. */
static void gather(Piles *piles) {
    const Recording *recording = piles->recording;
    for (size_t i = 0; i < recording->assemblies.loads.images.count; i++) {
        const Image *image = &recording->assemblies.loads.images.items[i];
        if (image->key && ((image->mvid && !*image->mvid) || starts_with(image->path, "data-")))
            add_life(&piles->of_kind[PILE_OF_ASSEMBLIES], image->load.time, image->unloaded,
                     image->name);
    }
    for (size_t i = 0; i < recording->threads.threads.count; i++) {
        const Thread *thread = &recording->threads.threads.items[i];
        if (thread->has_start && !is_of_the_runtime(thread))
            add_life(&piles->of_kind[PILE_OF_THREADS], thread->start,
                     thread->has_end ? thread->end : NEVER, thread->name);
    }
}

static int64_t alive_at(const Pile *pile, uint64_t time) {
    int64_t count = 0;
    for (size_t i = 0; i < pile->births.count; i++) count += pile->births.items[i] <= time;
    for (size_t i = 0; i < pile->deaths.count; i++) count -= pile->deaths.items[i] <= time;
    return count;
}

/* They accumulate if they were still coming in the later half of the run, and then stayed. */
static void judge(Pile *pile, const Recording *recording, int64_t least) {
    uint64_t run = recording_length(recording), begin = recording->span.begin;
    if (recording->ending.saw_shutdown) run -= LESSER(run, LONGEST_WAIT_AT_EXIT);
    for (size_t i = 0; i < pile->births.count; i++)
        pile->time = GREATER(pile->time, pile->births.items[i]);
    uint64_t length = recording_elapsed(recording, pile->time);
    int64_t half = alive_at(pile, begin + length / 2),
            late = alive_at(pile, begin + length / 4 * 3);
    const Heapshot *shot = default_heapshot(&recording->heapshots);
    if (shot && !shot->is_at_exit) pile->time = GREATER(pile->time, shot->begin);
    int64_t last = alive_at(pile, pile->time);
    if (length >= GREATER(run / 2, START_UP) && late - half >= least && last - late >= least &&
        last >= LEAST_PILE)
        pile->count = (uint64_t)last;
}

static bool finish(void *self) {
    Piles *piles = self;
    gather(piles);
    for (PileKind kind = 0; kind < PILE_KINDS; kind++)
        judge(&piles->of_kind[kind], piles->recording, least_gains[kind]);
    return false;
}

void piles_init(Piles *piles, const Recording *recording) {
    uint64_t kinds = KIND(DOMAIN_LOAD) | KIND(DOMAIN_UNLOAD);
    bool has_domains = recording->events_of_kind[MLPD_DOMAIN_LOAD] > 1;
    *piles = (Piles){{.kinds = has_domains ? kinds : 0, .add = add, .finish = finish},
                     .recording = recording};
}
