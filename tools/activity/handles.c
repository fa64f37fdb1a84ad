#include "activity/handles.h"

static void count_creation(HandleCounts *counts, uint64_t time) {
    counts->created++;
    if (++counts->live <= counts->peak) return;
    counts->peak = counts->live;
    counts->peak_time = time;
}

static void end_handle(Handles *handles, Handle *handle) {
    handles->all.live -= handle->is_counted;
    handles->of_type[handle->type].live -= handle->is_counted;
    handle->is_alive = handle->is_counted = false;
}

/* A number that is given out again was free, whether or not the log has said so. It will, unless
   the handle went with its domain. */
static void create(Handles *handles, const mlpd_event *event) {
    Stacks *stacks = &handles->stacks;
    Handle *handle = KEYED_ITEM(handles->by_number, event->as.handle.handle, (Handle){0});
    uint64_t late_frees =
        handle->late_frees + (handle->is_alive && handle->unloads == handles->unloads);
    end_handle(handles, handle);
    *handle = (Handle){.thread = event->thread,
                       .unloads = handles->unloads,
                       .late_frees = late_frees,
                       .stack = stack_outside(stacks, stack_of_event(stacks, event), IS_HANDLE),
                       .type = (uint8_t)LESSER(event->as.handle.handle_type, OTHER_HANDLE_TYPE),
                       .is_alive = true,
                       .is_counted = filter_has_event(handles->filter, handles->recording, event)};
    handles->has_any_stack |= handle->stack != EMPTY_STACK;
    if (!handle->is_counted) return;
    count_creation(&handles->all, event->time);
    count_creation(&handles->of_type[handle->type], event->time);
    tally_add(&handles->origins, handle->stack, handles->type_names[handle->type],
              (Sums){1, 0, stack_may_be_cut(stacks, event)});
}

/* Mono frees a number before it reports that, so another thread can take it and report first. */
static void destroy(Handles *handles, const mlpd_event *event) {
    Handle *handle = KEYED_FIND(handles->by_number, event->as.handle.handle);
    if (!handle) return;
    if (handle->late_frees && (!handle->is_alive || event->thread != handle->thread))
        handle->late_frees--;
    else
        end_handle(handles, handle);
}

static void add(void *self, const mlpd_event *event) {
    Handles *handles = self;
    if (recording_elapsed(handles->recording, event->time) > handles->filter->range.to) return;
    if (event->kind == MLPD_HANDLE_CREATE)
        create(handles, event);
    else if (event->kind == MLPD_HANDLE_DESTROY)
        destroy(handles, event);
    else if (event->kind == MLPD_DOMAIN_UNLOAD)
        handles->unloads++;
    else
        stacks_follow(&handles->stacks, event);
}

static bool finish(void *self) {
    Handles *handles = self;
    for (size_t i = 0; i < handles->by_number.count; i++) {
        const Handle *handle = &handles->by_number.items[i];
        if (!handle->is_counted) continue;
        tally_add(&handles->origins, handle->stack, handles->type_names[handle->type],
                  (Sums){.amount = 1});
        handles->doubted += handle->unloads != handles->unloads;
    }
    StackId *trimmed = trim_to_matches(&handles->stacks, handles->filter, IS_WRAPPER);
    charge_matches(&handles->origins, trimmed, handles->filter, &handles->unmatched);
    release(trimmed);
    return false;
}

void handles_init(Handles *handles, const Recording *recording, const Filter *filter) {
    uint64_t kinds = KIND(HANDLE_CREATE) | KIND(HANDLE_DESTROY) | KIND(DOMAIN_UNLOAD) | STACK_KINDS;
    *handles =
        (Handles){.analysis = {.kinds = kinds, .order = TIME_ORDER, .add = add, .finish = finish},
                  .recording = recording,
                  .filter = filter};
    stacks_init(&handles->stacks, recording, depth_of(filter));
    for (uint32_t type = 0; type < HANDLE_TYPE_COUNT; type++)
        handles->type_names[type] = label_of_text(
            recording->labels, type == OTHER_HANDLE_TYPE ? "other" : mlpd_handle_type_name(type));
}
