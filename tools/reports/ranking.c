#include "reports/ranking.h"

#include <string.h>

/* A finding weighs its share of the whole, and less than that if it is small in itself: all of a
   tiny heap is still no trouble. It is left out if it is under the least, or under a twentieth.
   Allocating costs little until it causes pauses, which are findings of their own. */
static const struct {
    uint64_t least, full; /* the cost from which it counts, and from which it counts in full */
    /* Of one that is all of its whole, and of one that would also have gone on growing. */
    double weight, endless_weight;
} scales[] = {[COSTS_TIME] = {50000000, 500000000, 1, 20},
              [COSTS_MEMORY] = {16000, 1000000, 1, 4},
              [COSTS_ALLOCATION] = {500000, 100000000, 0.005, 0.005},
              [COSTS_COUNT] = {20, 1000, 0.1, 4}};

enum { DOUBT_WEIGHT = 100 };
enum { MOST_FINDINGS = 5 };

/* Greater for the costlier, and 0 for one that is not worth a line. */
static double weight_of(const Finding *finding, uint64_t run) {
    if (finding->kind == COSTS_NOTHING) return 0;
    if (finding->kind == COSTS_TRUST) return DOUBT_WEIGHT;
    uint64_t cost = finding->cost, full = scales[finding->kind].full;
    uint64_t whole = finding->whole || finding->kind != COSTS_TIME ? finding->whole : run;
    if (cost < scales[finding->kind].least) return 0;
    if (cost < whole / LEAST_PART_OF_WHOLE && !finding->is_endless) return 0;
    if (finding->kind == COSTS_TIME) whole = run;
    double share = (double)cost / (double)GREATER(GREATER(whole, cost), full);
    return share * (finding->is_endless ? scales[finding->kind].endless_weight
                                        : scales[finding->kind].weight);
}

bool is_worth_a_line(Finding finding) {
    return weight_of(&finding, 0) > 0;
}

static int compare_weights(const void *left, const void *right) {
    return COMPARE(((const Lead *)right)->weight, ((const Lead *)left)->weight);
}

static bool are_alike(const char *one, const char *other) {
    return one && other && strcmp(one, other) == 0;
}

/* One doubt, or one sort of cost of one culprit, is told once, however many reports show it. */
static bool is_told(const Leads *leads, const Lead *lead) {
    const Finding *finding = lead->finding;
    for (size_t i = 0; i < leads->count; i++) {
        const Finding *told = leads->items[i].finding;
        bool is_same = finding->kind == COSTS_TRUST ? are_alike(told->cause, finding->cause)
                                                    : are_alike(told->culprit, finding->culprit);
        if ((is_same && told->kind == finding->kind) || are_alike(leads->items[i].text, lead->text))
            return true;
    }
    return false;
}

Leads rank_findings(const Out *sections, size_t count, uint64_t run) {
    Leads all = {0}, leads = {0};
    for (unsigned section = 0; section < count; section++) {
        const Document *document = &sections[section].document;
        for (size_t i = 0; i < document->blocks.count; i++) {
            const Block *block = &document->blocks.items[i];
            double weight = weight_of(&block->finding, run);
            if (weight > 0) ARRAY_PUSH(all, (Lead){&block->finding, block->text, section, weight});
        }
    }
    ARRAY_SORT(all, compare_weights);
    for (size_t i = 0, costly = 0; i < all.count && costly < MOST_FINDINGS; i++) {
        if (is_told(&leads, &all.items[i])) continue;
        ARRAY_PUSH(leads, all.items[i]);
        costly += all.items[i].finding->kind != COSTS_TRUST;
    }
    return leads;
}
