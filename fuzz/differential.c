/* differential LOG: decodes a log in every way that must agree, and aborts if two do not.
   Filters, windows and the sizes of reads are drawn from a hash of the log, so a run repeats. */
#define MLPD_IMPLEMENTATION
#include "mlpd.h"

#include <stdbool.h>

#include "event_hash.h"
#include "harness.h"
#include "tests/library/support/builds.h"

/* What one call of mlpd_next_event gave. */
typedef struct Step {
    mlpd_status status;
    uint32_t kind;       /* of an event */
    EventHash hash;      /* of an event */
    uint64_t offset;     /* of an event or an error */
    const char *message; /* of an error */
    uint64_t bytes_lost; /* after an error */
} Step;

/* Every step consumes a byte, but for the last and the gaps. */
enum { EXTRA_STEPS = 4 };
typedef struct Trace {
    size_t count;
    Step steps[MAX_INPUT + EXTRA_STEPS];
} Trace;

/* A way to decode. With a window of 0, it is from memory. */
typedef struct Way {
    uint32_t path;
    uint64_t kinds;
    size_t window, max_held;
    bool in_time_order, has_gaps, confirms, is_single;
    const Build *build; /* if not the full one */
} Way;

static const uint8_t *input;
static size_t input_size, input_position, longest_read;
static size_t gaps[3], gaps_left; /* offsets, falling */
static size_t batch;              /* the most events that a call asks for */
static const Build *build;        /* of the open decoder */
static uint32_t skips_noise, assumed_format;
static bool is_fed;
static uint64_t random_state;
static Trace reference, first, second;

static uint64_t draw(void) {
    return random_state = hash_mix(random_state, 0);
}

static uint32_t draw_path(void) {
    return (uint32_t)(draw() % (MLPD_PATH_SIMD + 1));
}

/* Half of the filters are of one kind, which lets the most records be skipped. */
static uint64_t draw_kinds(void) {
    return draw() % 2 ? draw() | MLPD_KIND_BIT(MLPD_GC) : MLPD_KIND_BIT(1 + draw() % MLPD_FILE_IO);
}

static ptrdiff_t read_piece(void *user, void *bytes, size_t capacity) {
    (void)user;
    if (draw() % 8 == 0) return MLPD_READ_AGAIN;
    size_t count = 1 + draw() % longest_read;
    if (count > capacity) count = capacity;
    if (count > input_size - input_position) count = input_size - input_position;
    memcpy(bytes, input + input_position, count);
    input_position += count;
    return (ptrdiff_t)count;
}

static void feed_piece(mlpd_decoder *d) {
    size_t count = 1 + draw() % longest_read;
    size_t left = (gaps_left ? gaps[gaps_left - 1] : input_size) - input_position;
    input_position += build->feed(d, input + input_position, count < left ? count : left);
    if (left) return;
    if (gaps_left)
        gaps_left--, build->feed_gap(d);
    else
        mlpd_feed_end(d);
}

static void open_way(mlpd_decoder *d, Way way) {
    mlpd_options options = {.kinds = way.kinds,
                            .window_size = way.window,
                            .path = way.path,
                            .skip_noise = skips_noise,
                            .assume_format = assumed_format,
                            .confirm = way.confirms};
    static const Build full = THIS_BUILD(UINT64_MAX, 1);
    build = way.build ? way.build : &full;
    is_fed = way.window && (way.has_gaps || draw() % 2);
    gaps_left = way.has_gaps ? sizeof gaps / sizeof *gaps : 0;
    batch = way.is_single || draw() % 4 == 0 ? 0 : 1 + draw() % ((size_t)2 << draw() % 10);
    input_position = 0;
    longest_read = (size_t)4 << draw() % 13;
    if (is_fed)
        build->open_fed(d, &options);
    else if (way.window)
        build->open_stream(d, read_piece, NULL, &options);
    else
        build->open_memory(d, input, input_size, &options);
    if (way.in_time_order) build->order_by_time(d, way.max_held);
}

static void add_error(Trace *trace, const mlpd_decoder *d) {
    const mlpd_error *error = mlpd_last_error(d);
    REQUIRE(error->offset <= input_size && mlpd_bytes_lost(d) <= input_size);
    trace->steps[trace->count++] = (Step){.status = error->status,
                                          .offset = error->offset,
                                          .message = error->message,
                                          .bytes_lost = mlpd_bytes_lost(d)};
}

/* Batches and single events are mixed. A batch is hashed once all of it has been read. */
static void add_steps(Trace *trace, mlpd_decoder *d) {
    mlpd_event *events = malloc((batch ? batch : 1) * sizeof *events);
    mlpd_status status;
    if (!events) abort();
    do {
        size_t count = 1;
        if (batch && draw() % 8) {
            status = build->next_events(d, events, batch, &count);
            REQUIRE(count <= batch && (count > 0) == (status == MLPD_OK));
        } else {
            status = mlpd_next_event(d, events);
        }
        REQUIRE(trace->count + count <= input_size + EXTRA_STEPS);
        for (const mlpd_event *e = events; status == MLPD_OK && e < events + count; e++)
            trace->steps[trace->count++] =
                (Step){.kind = e->kind, .hash = hash_event(e), .offset = e->offset};
        if (status == MLPD_CONFIRMED)
            trace->steps[trace->count++] = (Step){.status = status};
        else if (status != MLPD_OK && status != MLPD_AGAIN)
            add_error(trace, d);
        if (is_fed && status == MLPD_AGAIN) feed_piece(d);
        while (is_fed && draw() % 8 == 0) feed_piece(d);
    } while (mlpd_can_continue(status));
    REQUIRE(mlpd_next_event(d, events) == status);
    free(events);
}

static void decode(Trace *trace, Way way) {
    mlpd_decoder d;
    open_way(&d, way);
    trace->count = 0;
    /* Over memory, it is the opening that reports damage to the first header. */
    mlpd_status status = mlpd_last_error(&d)->status;
    if (status != MLPD_OK && mlpd_can_continue(status)) add_error(trace, &d);
    add_steps(trace, &d);
    mlpd_close(&d);
}

/* A trimmed build may have none. */
static bool is_same_message(const char *a, const char *b) {
    return a == b || (a && b && (!*a || !*b || strcmp(a, b) == 0));
}

static bool is_same_step(const Step *a, const Step *b) {
    bool is_cut = a->hash.has_cut_string || b->hash.has_cut_string;
    return a->status == b->status && a->offset == b->offset &&
           is_same_message(a->message, b->message) && a->bytes_lost == b->bytes_lost &&
           a->hash.numbers == b->hash.numbers && (a->hash.strings == b->hash.strings || is_cut);
}

/* Whether `part` is `whole` without the events that are not of these kinds. */
static bool is_selection(const Trace *part, const Trace *whole, uint64_t kinds) {
    size_t taken = 0;
    for (const Step *step = whole->steps; step < whole->steps + whole->count; step++) {
        if (step->status == MLPD_OK && !(kinds >> step->kind & 1)) continue;
        if (taken == part->count || !is_same_step(step, &part->steps[taken++])) return false;
    }
    return taken == part->count;
}

static bool is_same(const Trace *a, const Trace *b) {
    return is_selection(a, b, UINT64_MAX);
}

static size_t window_for_any_event(void) {
    return input_size + MLPD_MIN_WINDOW;
}

static void check_paths_and_filters(void) {
    uint64_t kinds = draw_kinds();
    decode(&first, (Way){.path = MLPD_PATH_SIMD});
    REQUIRE(is_same(&first, &reference));
    decode(&first, (Way){.path = MLPD_PATH_SIMD, .kinds = kinds});
    REQUIRE(is_selection(&first, &reference, kinds));
    decode(&first, (Way){.path = draw_path(), .window = window_for_any_event()});
    REQUIRE(is_same(&first, &reference));
}

/* Two streams with one window always agree. They may part from memory only at a header or an event
   that does not fit the window, where one of the two reports an error. */
static void check_small_window(void) {
    size_t window = MLPD_MIN_WINDOW + draw() % 64, same = 0;
    uint64_t kinds = draw_kinds();
    decode(&first, (Way){.path = MLPD_PATH_BYTE_LOOP, .window = window});
    decode(&second, (Way){.path = MLPD_PATH_SIMD, .kinds = kinds, .window = window});
    REQUIRE(is_selection(&second, &first, kinds));
    while (same < first.count && is_same_step(&first.steps[same], &reference.steps[same])) same++;
    if (same == first.count) return;
    REQUIRE(first.steps[same].status != MLPD_OK || reference.steps[same].status != MLPD_OK);
    REQUIRE(input_size >= window);
}

/* The oldest format that a header in the input claims, or that is assumed. */
static unsigned oldest_format(void) {
    unsigned oldest = assumed_format ? assumed_format : MLPD_NEWEST_FORMAT;
    for (size_t i = 0; i + 8 <= input_size; i++)
        if (memcmp(input + i, "\1ZPM", 4) == 0 && input[i + 6] && input[i + 6] < oldest)
            oldest = input[i + 6];
    return oldest;
}

/* With room for any event, a trimmed build agrees with the full one. In its least window it may
   part from it, as above, but how the bytes arrive changes nothing. */
static void check_trimmed_build(void) {
    const Build *builds[] = {&build_for_pauses, &build_for_methods, &build_for_heap,
                             &build_for_walks};
    Way way = {.path = draw_path(), .build = builds[draw() % 4]};
    way.window = draw() % 2 ? window_for_any_event() : 0;
    decode(&first, way);
    if (oldest_format() >= way.build->oldest_format)
        REQUIRE(is_selection(&first, &reference, way.build->kinds));
    way.window = way.build->min_window;
    decode(&first, way);
    decode(&second, way);
    REQUIRE(is_same(&first, &second));
}

/* No event lies across a gap: those before the first are those of the input cut there. And how the
   bytes arrive changes nothing, with confirmations too. */
static void check_gaps(void) {
    const size_t whole_size = input_size;
    if (input_size < 8) return;
    gaps[0] = 3 + draw() % (input_size - 3);
    gaps[1] = 2 + draw() % (gaps[0] - 2);
    gaps[2] = 1 + draw() % (gaps[1] - 1);
    Way way = {.window = window_for_any_event(), .has_gaps = true, .confirms = draw() % 2};
    decode(&first, way);
    way.path = draw_path();
    decode(&second, way);
    REQUIRE(is_same(&first, &second));
    input_size = gaps[2];
    decode(&second, (Way){.confirms = way.confirms});
    input_size = whole_size;
    size_t same = 0;
    for (; second.steps[same].status == MLPD_OK; same++)
        REQUIRE(is_same_step(&first.steps[same], &second.steps[same]));
    REQUIRE(!same || first.steps[same].status != MLPD_OK); /* before a header, a gap can be noise */
    way.window = MLPD_MIN_WINDOW;
    way.build = draw() % 2 ? NULL : &build_for_methods;
    if (way.build) way.window = way.build->min_window;
    decode(&first, way);
    decode(&second, way);
    REQUIRE(is_same(&first, &second));
}

/* Wherever the input is cut, a recording that follows it is found, and all of it is given. */
static void check_reset(void) {
    static const uint8_t recording[] = {
        1, 'Z', 'P', 'M', 0, 4, 12, 8, [32] = 1, 'L', 'P', 'M', 2, [80] = 0x06, 5};
    const uint8_t *whole = input;
    const size_t whole_size = input_size, cut = draw() % (input_size + 1);
    if (cut + sizeof recording > MAX_INPUT) return;
    uint8_t *joined = malloc(input_size = cut + sizeof recording);
    if (!joined) abort();
    memcpy((uint8_t *)memcpy(joined, whole, cut) + cut, recording, sizeof recording);
    input = joined;
    decode(&first, (Way){.path = draw_path(), .window = draw() % 2 * MLPD_MIN_WINDOW});
    const Step *last = first.steps + first.count - 1;
    if (last->status == MLPD_END)
        REQUIRE(first.count > 1 && last[-1].kind == MLPD_HEAP_BEGIN && last[-1].offset == cut + 80);
    else /* the input is refused at its start */
        REQUIRE(last->status > MLPD_TRUNCATED);
    free(joined);
    input = whole;
    input_size = whole_size;
}

/* Whatever the events, a pause runs forwards and holds its time to suspend. */
static void check_pauses(void) {
    mlpd_decoder d;
    mlpd_event e;
    mlpd_pauses pauses;
    mlpd_pause p;
    mlpd_pauses_init(&pauses);
    open_way(&d, (Way){.kinds = MLPD_PAUSE_KINDS});
    for (mlpd_status status = MLPD_OK; mlpd_can_continue(status);)
        if (mlpd_pauses_add(&pauses, status = mlpd_next_event(&d, &e), &e, &p))
            REQUIRE((int64_t)p.begin <= (int64_t)p.end && p.suspend <= p.end - p.begin);
    mlpd_close(&d);
}

/* A sum over the wanted events and the errors, which does not depend on their order. */
static uint64_t sum_of(const Trace *trace, uint64_t kinds) {
    uint64_t sum = 0;
    for (const Step *step = trace->steps; step < trace->steps + trace->count; step++)
        if (step->status != MLPD_OK || (kinds >> step->kind & 1))
            sum += hash_mix(hash_mix(step->hash.numbers, step->hash.strings),
                            hash_mix(step->offset, step->status));
    return sum;
}

static void check_time_order(void) {
    Way way = {.path = MLPD_PATH_BYTE_LOOP, .in_time_order = true};
    way.kinds = draw() % 2 ? draw_kinds() : UINT64_MAX;
    decode(&first, way);
    REQUIRE(sum_of(&first, UINT64_MAX) == sum_of(&reference, way.kinds));
    way.path = MLPD_PATH_SIMD;
    decode(&second, way);
    REQUIRE(is_same(&first, &second));

    /* Holding bytes grows the window, so a small one can be compared only if nothing is too long
       for it, or if it may not grow. */
    way.window = MLPD_MIN_WINDOW;
    way.max_held = draw() % 2 ? MLPD_MIN_WINDOW : 2 * MLPD_MIN_WINDOW + draw() % MAX_INPUT;
    decode(&first, (Way){.window = way.window});
    decode(&second, way);
    if (way.max_held == way.window || sum_of(&first, UINT64_MAX) == sum_of(&reference, UINT64_MAX))
        REQUIRE(sum_of(&second, UINT64_MAX) == sum_of(&first, way.kinds));
}

/* Up to the first error, decoding one buffer at a time gives the events of a full decode. */
static void check_seeking(void) {
    mlpd_decoder walker, reader;
    mlpd_buffer buffer = {0};
    const Step *expected = reference.steps;
    open_way(&walker, (Way){.path = draw_path()});
    open_way(&reader, (Way){.path = MLPD_PATH_SIMD});
    for (mlpd_status status = MLPD_OK; mlpd_can_continue(status);) {
        if ((status = mlpd_next_buffer(&walker, &buffer)) != MLPD_OK) continue;
        REQUIRE(mlpd_seek(&reader, &buffer, &buffer) == MLPD_OK);
        first.count = 0;
        add_steps(&first, &reader);
        if (expected->status == MLPD_NEW_RECORDING) expected++;
        for (const Step *step = first.steps; !step->status && !expected->status; step++)
            REQUIRE(is_same_step(step, expected++));
        mlpd_status last = first.steps[first.count - 1].status;
        if (last != MLPD_END && last != MLPD_TRUNCATED) break;
    }
    mlpd_close(&reader);
    mlpd_close(&walker);
}

/* Right after a definition is added, it is the latest at its own time. */
static void check_names(void) {
    mlpd_decoder d;
    mlpd_event e;
    mlpd_names names;
    mlpd_names_init(&names, NULL);
    open_way(&d, (Way){.kinds = MLPD_NAME_KINDS});
    for (mlpd_status status = MLPD_OK; mlpd_can_continue(status);) {
        if ((status = mlpd_next_event(&d, &e)) != MLPD_OK) continue;
        REQUIRE(mlpd_names_add(&names, &e) == MLPD_OK);
        if (e.kind == MLPD_CLASS_LOAD)
            REQUIRE(strcmp(mlpd_names_class(&names, e.as.class_info.id, e.time),
                           e.as.class_info.name.data) == 0);
        if (e.kind == MLPD_METHOD_JIT)
            REQUIRE(strcmp(mlpd_names_method(&names, e.as.method_jit.method, e.time),
                           e.as.method_jit.name.data) == 0);
        if (e.kind == MLPD_THREAD_NAME)
            REQUIRE(mlpd_names_thread(&names, e.as.thread.id, draw()) != NULL);
        if (e.kind == MLPD_VTABLE_LOAD)
            REQUIRE(mlpd_names_class_of(&names, e.as.vtable.id, e.time) == e.as.vtable.class_id);
    }
    mlpd_close(&d);
    mlpd_names_free(&names);
}

/* An attached table has each name by the time that its event is given. */
static void check_attached_names(void) {
    mlpd_decoder d;
    mlpd_event e;
    mlpd_names names;
    mlpd_names_init(&names, NULL);
    open_way(&d, (Way){.kinds = MLPD_KIND_BIT(MLPD_ALLOC) | MLPD_KIND_BIT(MLPD_METHOD_JIT),
                       .window = draw() % 2 * MLPD_MIN_WINDOW});
    for (mlpd_status status = mlpd_names_attach(&names, &d); mlpd_can_continue(status);) {
        if ((status = mlpd_next_event(&d, &e)) == MLPD_AGAIN && is_fed) feed_piece(&d);
        if (status == MLPD_NEW_RECORDING) mlpd_names_free(&names);
        if (status == MLPD_OK && e.kind == MLPD_ALLOC)
            mlpd_names_site(&names, e.as.alloc.frames, e.as.alloc.frame_count, e.time);
        else if (status == MLPD_OK)
            REQUIRE(mlpd_names_method(&names, e.as.method_jit.method, e.time) != NULL);
    }
    mlpd_close(&d);
    mlpd_names_free(&names);
}

void test_input(const char *path, const uint8_t *bytes, size_t size) {
    size_t header_offset;
    (void)path;
    input = bytes;
    input_size = size;
    random_state = 0;
    for (size_t i = 0; i < size; i++) random_state = hash_mix(random_state, bytes[i]);
    skips_noise = draw() % 2;
    assumed_format = draw() % 4 ? 0 : (uint32_t)(1 + draw() % MLPD_NEWEST_FORMAT);
    decode(&reference, (Way){.path = MLPD_PATH_BYTE_LOOP, .is_single = true});
    check_paths_and_filters();
    check_small_window();
    check_trimmed_build();
    check_gaps();
    check_reset();
    check_pauses();
    check_time_order();
    check_seeking();
    check_names();
    check_attached_names();
    mlpd_find_header(bytes, size, &header_offset);
    REQUIRE(header_offset <= size);
}
