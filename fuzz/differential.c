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

/* Every step but the last consumes a byte. */
typedef struct Trace {
    size_t count;
    Step steps[MAX_INPUT + 1];
} Trace;

/* A way to decode. With a window of 0, it is from memory. */
typedef struct Way {
    uint32_t path;
    uint64_t kinds;
    size_t window, max_held;
    bool in_time_order;
    const Build *build; /* if not the full one */
} Way;

static const uint8_t *input;
static size_t input_size, input_position, longest_read;
static uint32_t skips_noise, assumed_format;
static const Build *feeder; /* of the open decoder, if that is fed */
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
    return draw() % 2 ? draw() | 1 : MLPD_KIND_BIT(1 + draw() % MLPD_FILE_IO);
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
    size_t count = 1 + draw() % longest_read, left = input_size - input_position;
    input_position += feeder->feed(d, input + input_position, count < left ? count : left);
    if (!left) mlpd_feed_end(d);
}

static void open_way(mlpd_decoder *d, Way way) {
    mlpd_options options = {.kinds = way.kinds,
                            .window_size = way.window,
                            .path = way.path,
                            .skip_noise = skips_noise,
                            .assume_format = assumed_format};
    static const Build full = THIS_BUILD(UINT64_MAX, 1);
    const Build *build = way.build ? way.build : &full;
    feeder = way.window && draw() % 2 ? build : NULL;
    input_position = 0;
    longest_read = (size_t)4 << draw() % 13;
    if (feeder)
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

static void add_steps(Trace *trace, mlpd_decoder *d) {
    mlpd_event e;
    mlpd_status status;
    do {
        REQUIRE(trace->count <= input_size);
        status = mlpd_next_event(d, &e);
        if (status == MLPD_OK)
            trace->steps[trace->count++] =
                (Step){.kind = e.kind, .hash = hash_event(&e), .offset = e.offset};
        else if (status != MLPD_AGAIN)
            add_error(trace, d);
        if (feeder && (status == MLPD_AGAIN || draw() % 8 == 0)) feed_piece(d);
    } while (mlpd_can_continue(status));
    REQUIRE(mlpd_next_event(d, &e) == status);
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

/* With room for any event, a trimmed build agrees with the full one. In its least window it may
   part from it, as above, but how the bytes arrive changes nothing. */
static void check_trimmed_build(void) {
    const Build *builds[] = {&build_for_pauses, &build_for_methods, &build_for_heap,
                             &build_for_walks};
    Way way = {.path = draw_path(), .build = builds[draw() % 4]};
    way.window = draw() % 2 ? window_for_any_event() : 0;
    decode(&first, way);
    if (first.steps[first.count - 1].status != MLPD_OLDER_FORMAT)
        REQUIRE(is_selection(&first, &reference, way.build->kinds));
    way.window = way.build->min_window;
    decode(&first, way);
    decode(&second, way);
    REQUIRE(is_same(&first, &second));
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

void test_input(const char *path, const uint8_t *bytes, size_t size) {
    size_t header_offset;
    (void)path;
    input = bytes;
    input_size = size;
    random_state = 0;
    for (size_t i = 0; i < size; i++) random_state = hash_mix(random_state, bytes[i]);
    skips_noise = draw() % 2;
    assumed_format = draw() % 4 ? 0 : (uint32_t)(1 + draw() % MLPD_NEWEST_FORMAT);
    decode(&reference, (Way){.path = MLPD_PATH_BYTE_LOOP});
    check_paths_and_filters();
    check_small_window();
    check_trimmed_build();
    check_pauses();
    check_time_order();
    check_seeking();
    check_names();
    mlpd_find_header(bytes, size, &header_offset);
    REQUIRE(header_offset <= size);
}
