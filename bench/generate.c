/* generate alloc|calls|heap: writes a large log of format 17, the same on every run.

   It has the shape of a compiler's log, but no meaning. How fast a byte loop runs depends on how
   well the branch predictor learns the varints' lengths. So each record comes from a site with
   lengths of its own, and sites are visited as a program would: in short loops, some of them hot.
 */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LOG_BYTES = 24 << 20, BUFFER_BYTES = 65000, SITES = 8192, MOST_ITEMS = 128 };
enum { MOST_FRAMES = 32, LONGEST_LOOP = 12, SITES_FOR_NAMES = 8 };

static const uint64_t NEAR_MEMORY = 0x550000000000, FAR_MEMORY = 0x7f0000000000;

typedef struct {
    uint64_t method, frames[MOST_FRAMES];
    int64_t type;
    unsigned count, size, is_enter, is_named;
    uint8_t lengths[MOST_ITEMS]; /* of its references' targets */
} Site;

static Site sites[SITES];
static struct {
    uint8_t bytes[BUFFER_BYTES + 4096];
    size_t size;
    uint64_t time, method, first_time, first_method;
    int64_t object; /* the latest, from the base */
} buffer;
static size_t written;

/* -- Chance -- */

static uint64_t below(uint64_t limit) {
    static uint64_t state = 17;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (state >> 24) % limit;
}

/* An index into weights that add up to 1000. */
static unsigned weighted(const unsigned *weights) {
    unsigned index = 0;
    for (uint64_t left = below(1000); left >= weights[index]; index++) left -= weights[index];
    return index;
}

/* A multiple of 8 whose sleb has this length, up to 4. */
static int64_t step_of_length(unsigned length) {
    int64_t most = (int64_t)1 << (7 * length - 1);
    int64_t step = length == 1 ? 8 : (most / 64 + (int64_t)below((uint64_t)most / 16)) / 8 * 8;
    return below(2) ? step : -step;
}

/* A method as far from `from` as a length drawn from the weights says. 0 is the same method. */
static uint64_t method_near(uint64_t from, const unsigned *weights) {
    unsigned length = weighted(weights);
    if (length == 7)
        return from < (NEAR_MEMORY + FAR_MEMORY) / 2 ? from + (FAR_MEMORY - NEAR_MEMORY)
                                                     : from - (FAR_MEMORY - NEAR_MEMORY);
    return length ? from + (uint64_t)step_of_length(length) : from;
}

/* -- Bytes -- */

static void put_fixed(uint64_t value, int size) {
    for (int i = 0; i < size; i++) putchar((int)(value >> 8 * i & 0xff));
}

static void add_byte(uint64_t byte) {
    buffer.bytes[buffer.size++] = (uint8_t)byte;
}

static void add_uleb(uint64_t value) {
    for (; value >= 0x80; value >>= 7) add_byte(value | 0x80);
    add_byte(value);
}

static void add_sleb(int64_t value) {
    for (; value < -64 || value > 63; value >>= 7) add_byte((uint64_t)value | 0x80);
    add_byte((uint64_t)value & 0x7f);
}

static void add_method(uint64_t method) {
    add_sleb((int64_t)(method - buffer.method));
    buffer.method = method;
}

static void add_name(void) {
    for (uint64_t length = 30 + below(80); length; length--) add_byte('a' + below(26));
    add_byte(0);
}

static void put_file_header(void) {
    fwrite("\1ZPM\3\0\21\10", 1, 8, stdout); /* profiler 3.0, format 17, 64 bits */
    for (int i = 0; i < 30; i++) putchar(0);
    for (int string = 0; string < 3; string++) put_fixed(1, 5); /* its size, and a zero */
}

static void put_buffer(void) {
    const uint64_t bases[] = {buffer.first_time, NEAR_MEMORY, FAR_MEMORY / 8, 1,
                              buffer.first_method};
    fwrite("\1LPM", 1, 4, stdout);
    put_fixed(buffer.size, 4);
    for (int i = 0; i < 5; i++) put_fixed(bases[i], 8);
    written += fwrite(buffer.bytes, 1, buffer.size, stdout);
    if (ferror(stdout)) perror("generate"), exit(1);
    buffer.size = 0;
    buffer.object = 0;
    buffer.first_time = buffer.time;
    buffer.first_method = buffer.method;
}

/* -- Records -- */

static void begin_record(unsigned tag, int is_late) {
    uint64_t nanoseconds = is_late ? 20000 + below(99999) : 130 + below(900);
    if (buffer.size > BUFFER_BYTES) put_buffer();
    add_byte(tag);
    add_uleb(nanoseconds);
    buffer.time += nanoseconds;
}

static void add_names(const Site *site) {
    for (int i = 0; i < SITES_FOR_NAMES; i += 2) {
        begin_record(0x22, 1);
        add_byte(1);
        add_sleb(site[i].type);
        add_sleb(0);
        add_name();
        begin_record(0x43, 1);
        add_method(site[i].method);
        add_sleb(step_of_length(4));
        add_uleb(below(900));
        add_name();
    }
}

static void add_collection(int moves_records) {
    begin_record(0x11, 1);
    add_byte(0);
    add_byte(0);
    for (int record = 0; record < moves_records; record++) {
        begin_record(0x31, 0);
        add_uleb(64);
        for (int i = 0; i < 64; i++) add_sleb(step_of_length(i % 2 ? 4 : 3));
    }
    begin_record(0x11, 1);
    add_byte(5);
    add_byte(0);
}

static void add_alloc(const Site *site) {
    begin_record(0x10, below(9) == 0);
    add_sleb(site->type);
    add_sleb(buffer.object += site->size / 8);
    add_uleb(site->size);
    add_uleb(site->count);
    for (unsigned i = 0; i < site->count; i++) add_method(site->frames[i]);
}

static void add_call(const Site *site) {
    begin_record(site->is_enter ? 0x23 : 0x13, below(900) == 0);
    add_method(site->method);
}

static void add_heap_object(const Site *site) {
    begin_record(0x26, 0);
    add_sleb(buffer.object += site->size / 8);
    add_sleb(site->type);
    add_uleb(site->size);
    add_byte(1);
    add_uleb(site->count);
    for (unsigned i = 0; i < site->count; i++) {
        add_uleb(i ? 8 : 16);
        add_sleb(step_of_length(site->lengths[i]));
    }
}

/* -- Sites. The weights are those of the recordings in README.md, in thousandths. -- */

static void shape_alloc(Site *site, const Site *previous) {
    static const unsigned steps[] = {0, 72, 268, 338, 240, 0, 0, 82};
    unsigned shared = previous->count ? (unsigned)below(previous->count) : 0;
    site->count = below(3) == 0 ? MOST_FRAMES : 9 + (unsigned)(below(8) + below(2) * below(14));
    memcpy(site->frames, previous->frames, sizeof site->frames);
    for (unsigned i = shared; i < site->count; i++)
        site->frames[i] = method_near(i ? site->frames[i - 1] : NEAR_MEMORY, steps);
    site->method = site->frames[site->count - 1];
}

static void shape_call(Site *site, const Site *previous) {
    static const unsigned steps[] = {720, 0, 17, 168, 93, 0, 0, 2};
    site->method = method_near(previous->method ? previous->method : NEAR_MEMORY, steps);
    site->is_enter = site->method == previous->method ? !previous->is_enter : below(2) == 0;
}

static void shape_heap_object(Site *site, const Site *previous) {
    static const unsigned counts[] = {108, 442, 224, 74, 64, 30, 20, 10, 10, 15, 3};
    static const unsigned targets[] = {0, 1, 84, 436, 479};
    (void)previous;
    site->count = weighted(counts);
    if (site->count == 10) site->count = MOST_ITEMS;
    for (unsigned i = 0; i < site->count; i++) site->lengths[i] = (uint8_t)weighted(targets);
}

typedef struct {
    const char *name;
    void (*shape)(Site *site, const Site *previous);
    void (*add)(const Site *site);
    unsigned turns; /* of a loop, at most; chosen so that the baseline runs as on the recording */
    int moves_records; /* in each collection */
} Kind;

static void make_sites(const Kind *kind) {
    static const unsigned types[] = {0, 100, 40, 460, 400};
    static const Site none;
    for (Site *site = sites; site < sites + SITES; site++) {
        site->type = step_of_length(weighted(types));
        site->size = 8 * (unsigned)(below(16) ? 2 + below(12) : 16 + below(60));
        kind->shape(site, site > sites ? site - 1 : &none);
    }
}

/* Runs one loop over neighbouring sites. Low sites are the hot ones. */
static void run_loop(const Kind *kind) {
    size_t first = below(below(SITES / SITES_FOR_NAMES - 2) + 1) * SITES_FOR_NAMES;
    size_t length = 1 + below(LONGEST_LOOP);
    if (!sites[first].is_named++) add_names(sites + first);
    for (uint64_t turns = 1 + below(kind->turns); turns; turns--)
        for (size_t i = 0; i < length; i++) kind->add(sites + first + i);
}

int main(int argc, char **argv) {
    static const Kind kinds[] = {{"alloc", shape_alloc, add_alloc, 28, 260},
                                 {"calls", shape_call, add_call, 40, 0},
                                 {"heap", shape_heap_object, add_heap_object, 15, 0}};
    const Kind *kind = NULL;
    for (size_t i = 0; argc == 2 && i < sizeof kinds / sizeof *kinds; i++)
        if (strcmp(argv[1], kinds[i].name) == 0) kind = kinds + i;
    if (!kind) return fputs("usage: generate alloc|calls|heap >LOG\n", stderr), 2;
    make_sites(kind);
    put_file_header();
    for (size_t collection = 1 << 20; written < LOG_BYTES; collection += 1 << 20) {
        while (written < collection) run_loop(kind);
        add_collection(kind->moves_records);
    }
    put_buffer();
    return fclose(stdout) != 0;
}
