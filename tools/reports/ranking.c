#include "reports/ranking.h"

#include "base/memory.h"

/* A finding weighs its share of the whole, and less than that if it is small in itself: all of a
   tiny heap is still no trouble. It is left out if it is under the least, or under a twentieth. */
static const struct {
    uint64_t least, full; /* the cost from which it counts, and from which it counts in full */
    double weight;        /* of one that is all of its whole; all of the run's time weighs 1 */
} scales[] = {[COSTS_TIME] = {20000000, 100000000, 1},
              [COSTS_MEMORY] = {16000, 1000000, 1},
              [COSTS_ALLOCATION] = {500000, 100000000, 0.1},
              [COSTS_COUNT] = {10, 1000, 0.1}};

/* What never ends comes before any cost that does, and a doubt about the log before both. */
enum { LEAST_PART = 20, ENDLESS_WEIGHT = 2, DOUBT_WEIGHT = 4 };

double weight_of_finding(const Finding *finding, uint64_t run) {
    if (finding->kind == COSTS_NOTHING) return 0;
    if (finding->kind == COSTS_TRUST) return DOUBT_WEIGHT;
    uint64_t cost = finding->cost, full = scales[finding->kind].full;
    uint64_t whole = finding->whole || finding->kind != COSTS_TIME ? finding->whole : run;
    if (cost < scales[finding->kind].least) return 0;
    if (cost < whole / LEAST_PART && !finding->is_endless) return 0;
    double share = (double)cost / (double)GREATER(GREATER(whole, cost), full);
    return share * scales[finding->kind].weight + (finding->is_endless ? ENDLESS_WEIGHT : 0);
}
