#include "activity/state_machine.h"

#include <string.h>

static uint64_t hash_stem(const char *class_name, size_t class_length, const char *method,
                          size_t method_length) {
    char *stem =
        format_text("%.*s:%.*s", (int)class_length, class_name, (int)method_length, method);

    uint64_t hash = hash_bytes(stem, strlen(stem));
    release(stem);
    return hash;
}

/* For a name such as "Class/<Method>d__1:MoveNext ()" of one of the calls' methods, what follows
   "<Method>"; else NULL. */
static const char *after_stem(const StateMachine *machine, const char *name) {
    size_t length = strcspn(name, "<:");
    const char *method = name + length + 1, *end = name[length] == '<' ? strchr(method, '>') : NULL;
    if (!end || !length || name[length - 1] != '/') return NULL;
    uint64_t stem = hash_stem(name, length - 1, method, (size_t)(end - method));
    return map_find(&machine->stems, stem) ? end + 1 : NULL;
}

/* Mono's compiler names the two sorts apart. Microsoft's does not, but only its iterators have
 * these members. */
static MachineKind kind_of_name(const char *rest) {
    if (starts_with(rest, "c__Iterator")) return ITERATOR_MACHINE;
    if (starts_with(rest, "d__") && (strstr(rest, ":.ctor (int)") || strstr(rest, "IEnumera")))
        return ITERATOR_MACHINE;
    return starts_with(rest, "d__") || starts_with(rest, "c__async") ? ASYNC_MACHINE : NO_MACHINE;
}

static void add(void *self, const mlpd_event *event) {
    StateMachine *machine = self;
    const char *rest = after_stem(machine, event->as.method_jit.name.data);
    MachineKind kind = rest ? kind_of_name(rest) : NO_MACHINE;
    machine->kind = GREATER(machine->kind, kind);
}

static bool finish(void *self) {
    StateMachine *machine = self;
    const Stacks *stacks = &machine->calls->stacks;
    Map seen = {0};
    size_t count = 0;
    for (StackId stack = 1; stack < stacks->frames.count && machine->kind; stack++) {
        if ((*map_insert(&seen, stack_top(stacks, stack).method))++) continue;
        const char *name = stack_method_text(stacks, stack), *rest = after_stem(machine, name);
        if (!rest || !kind_of_name(rest) || !strstr(rest, ":MoveNext (")) continue;
        machine->step = name;
        count++;
    }
    if (count > 1 || machine->calls->names.count > 1) machine->step = NULL;
    return false;
}

void state_machine_init(StateMachine *machine, const MethodCalls *calls) {
    *machine =
        (StateMachine){{.kinds = KIND(METHOD_JIT), .add = add, .finish = finish}, .calls = calls};
    for (size_t i = 0; i < calls->names.count; i++) {
        const char *name = label_text(calls->stacks.labels, calls->names.items[i]);
        const char *colon = strchr(name, ':');
        if (colon)
            map_insert(&machine->stems,
                       hash_stem(name, strcspn(name, "<:"), colon + 1, strcspn(colon + 1, "< ")));
    }
}

void join_steps(MethodCalls *calls, const MethodCalls *steps, MachineKind kind) {
    size_t begun = 0;
    for (size_t i = 0; i < steps->calls.count; i++) {
        const MethodCall *step = &steps->calls.items[i];
        while (begun < calls->calls.count && calls->calls.items[begun].begin <= step->begin)
            begun++;
        if (!begun) continue;
        MethodCall *call = &calls->calls.items[begun - 1];
        if (!call->steps++ && kind == ITERATOR_MACHINE) call->begin = step->begin;
        call->end = GREATER(call->end, step->end);
        call->in_steps = add_capped(call->in_steps, call_length(step));
        call->is_unfinished |= step->is_unfinished;
    }
}
