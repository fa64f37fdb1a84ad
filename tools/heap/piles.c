#include "heap/piles.h"

/* The profiler holds up the exit for as long as this, in nanoseconds. */
enum { LONGEST_WAIT_AT_EXIT = 1000000000 };

/* So many have to be added in each of the last two thirds of the time until the last came. */
static const int64_t least_gains[PILE_KINDS] = {10, 3, 5};

static void add_life(Pile *pile, uint64_t birth, uint64_t death, const char *name) {
    ARRAY_PUSH(pile->births, birth);
    ARRAY_PUSH(pile->deaths, death);
    if (death > birth) pile->example = name;
}

static void add(void *self, const mlpd_event *event) {
    Pile *domains = &((Piles *)self)->of_kind[PILE_OF_DOMAINS];
    if (event->kind == MLPD_DOMAIN_LOAD)
        ARRAY_PUSH(domains->births, event->time);
    else
        ARRAY_PUSH(domains->deaths, event->time);
}

/* A program has only so many files, and the pool ends the threads that it has no work for. */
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
        if (thread->has_start && !thread->is_profiler &&
            !(thread->name && starts_with(thread->name, "Thread Pool")))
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
    int64_t early = alive_at(pile, begin + length / 3), last = alive_at(pile, pile->time);
    int64_t late = alive_at(pile, begin + length / 3 * 2);
    if (length >= run / 2 && early > 0 && late - early >= least && last - late >= least)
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
