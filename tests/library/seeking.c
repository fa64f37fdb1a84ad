/* A seek to any buffer gives the events that decoding from the start gives there. */
#include <stdlib.h>
#include <string.h>

#include "support/transcript.h"

enum { MOST_BUFFERS = 4096 };

static mlpd_buffer buffers[MOST_BUFFERS];

static void check_range(mlpd_decoder *d, const Transcript *full, const mlpd_buffer *first,
                        const mlpd_buffer *last) {
    size_t from = 0, to = 0;
    for (const Entry *e = full->entries; e < full->entries + full->count - 1; e++) {
        from += e->offset < first->offset;
        to += !last || e->offset < last->offset + last->size;
    }
    CHECK(mlpd_seek(d, first, last) == MLPD_OK);
    Transcript t = drain(d);
    CHECK(t.status == (last ? MLPD_END : full->status) && t.count - 1 == to - from &&
          same_entries(t.entries, full->entries + from, to - from));
    CHECK(!t.entries[0].kind || t.entries[0].thread == first->thread || first != last);
    transcript_free(&t);
}

static void check_each_buffer(const char *name, Bytes log) {
    Transcript full = decode(log.data, log.size, BYTE_LOOP);
    size_t count = list_buffers(log, buffers, MOST_BUFFERS);
    mlpd_decoder reused, fresh;
    mlpd_event unused;
    CHECK(count > 0 && buffers[count - 1].offset + buffers[count - 1].size == log.size);
    mlpd_open_memory(&reused, log.data, log.size, &(mlpd_options){.path = MLPD_PATH_SIMD});
    for (const mlpd_buffer *buffer = buffers + count; buffer-- > buffers;) {
        subject("%s, the buffer at %zu", name, (size_t)buffer->offset);
        mlpd_open_memory(&fresh, log.data, log.size, NULL);
        check_range(&fresh, &full, buffer, buffer);
        mlpd_close(&fresh);
        mlpd_seek(&reused, buffer, NULL); /* leaves a burst half handed out */
        for (size_t i = random_below(20); i > 0; i--) mlpd_next_event(&reused, &unused);
        check_range(&reused, &full, buffer, buffer);
    }
    check_range(&reused, &full, &buffers[count / 2], NULL);
    check_range(&reused, &full, &buffers[0], &buffers[count / 2]);
    mlpd_close(&reused);
    transcript_free(&full);
}

/* Format 15's late layout must not pass from one recording to another, in either direction. */
static void check_several_recordings(void) {
    static const char *const names[] = {"v15early", "v15", "v15early", "crashed-v17-x86", "v04"};
    Bytes all = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Bytes log = read_recording(names[i]);
        append_bytes(&all, log.data, log.size);
        free(log.data);
    }
    check_each_buffer("several recordings", all);
    free(all.data);
}

static void check_format_15_past_faults(void) {
    Bytes log = {0};
    mlpd_decoder d;
    mlpd_event e = {0};
    subject("format 15 with faults and a long list before its first vtable");
    encode(&log, "header:15 buffer:1:0 ff buffer:1:0 31 00 u:9000 buffer:1:0 31 00 u:600 600*00 "
                 "buffer:1:0 22 00 07 01 02 03 buffer:1:0 36 00 01 05 06");
    CHECK(list_buffers(log, buffers, MOST_BUFFERS) == 5);
    mlpd_open_memory(&d, log.data, log.size, NULL);
    CHECK(mlpd_seek(&d, &buffers[4], NULL) == MLPD_OK && mlpd_next_event(&d, &e) == MLPD_OK);
    CHECK(e.has == MLPD_HAS_SLOTS && e.as.heap_roots.roots[0].slot == 5 && !mlpd_bytes_lost(&d));
    mlpd_close(&d);
    free(log.data);
}

static void check_walk_past_faults(void) {
    Bytes log = {0};
    mlpd_decoder d;
    mlpd_buffer first = {0}, last = {0}, unused;
    mlpd_event e = {0};
    subject("a walk over a damaged and cut log");
    encode(&log, "header:17 buffer:7:100 06 00 end ff buffer:8:200 06 00 16 00");
    mlpd_open_memory(&d, log.data, log.size - 1, NULL);
    CHECK(mlpd_next_buffer(&d, &first) == MLPD_OK && first.offset == 66 && first.size == 50 &&
          first.time == 100 && first.thread == 7 && first.header_offset == 0);
    CHECK(mlpd_next_buffer(&d, &unused) == MLPD_DAMAGED && mlpd_last_error(&d)->offset == 116);
    CHECK(mlpd_next_buffer(&d, &last) == MLPD_OK && last.offset == 117 && last.size == 52);
    CHECK(mlpd_next_buffer(&d, &unused) == MLPD_TRUNCATED);
    CHECK(mlpd_seek(&d, &last, NULL) == MLPD_OK && mlpd_next_event(&d, &e) == MLPD_OK);
    CHECK(e.time == 200 && mlpd_next_event(&d, &e) == MLPD_TRUNCATED);
    mlpd_close(&d);
    free(log.data);
}

static void check_wrong_calls(void) {
    static const mlpd_buffer wrong[] = {{.offset = UINT64_MAX},
                                        {.offset = 66, .header_offset = 66},
                                        {.offset = 66, .header_offset = 1}};
    Bytes log = read_recording("plain-v17");
    mlpd_decoder d;
    mlpd_buffer buffer;
    subject("wrong calls");
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        mlpd_open_memory(&d, log.data, log.size, NULL);
        CHECK(mlpd_seek(&d, &wrong[i], NULL) == MLPD_MISUSE);
        mlpd_close(&d);
    }
    list_buffers(log, buffers, MOST_BUFFERS);
    mlpd_open_file(&d, recording_path("plain-v17"), NULL);
    CHECK(mlpd_next_buffer(&d, &buffer) == MLPD_MISUSE);
    mlpd_close(&d);
    mlpd_open_memory(&d, log.data, log.size, NULL);
    CHECK(mlpd_order_by_time(&d, 0) == MLPD_OK && mlpd_seek(&d, buffers, NULL) == MLPD_MISUSE);
    mlpd_close(&d);
    mlpd_open_memory(&d, log.data, (size_t)buffers[0].offset, NULL);
    CHECK(mlpd_next_buffer(&d, &buffer) == MLPD_END);
    mlpd_close(&d);
    CHECK(mlpd_seek(&d, buffers, NULL) == MLPD_MISUSE);
    free(log.data);
}

/* Each buffer that a stream describes, fetched and decoded by itself, gives the same events. */
static void check_fetched_buffers(const char *name, Bytes log) {
    Transcript whole = decode(log.data, log.size, BYTE_LOOP);
    mlpd_decoder d, one;
    mlpd_event e;
    mlpd_buffer buffer = {0};
    size_t done = 0;
    subject("%s, a fetched buffer at a time", name);
    mlpd_open_fed(&d, &(mlpd_options){.window_size = log.size + MLPD_MIN_WINDOW});
    mlpd_feed(&d, log.data, log.size);
    mlpd_feed_end(&d);
    while (mlpd_next_event(&d, &e) == MLPD_OK) {
        if (mlpd_current_buffer(&d).offset == buffer.offset) continue;
        buffer = mlpd_current_buffer(&d);
        void *copy =
            memcpy(malloc((size_t)buffer.size), log.data + buffer.offset, (size_t)buffer.size);
        CHECK(mlpd_open_buffer(&one, &d, &buffer, copy, NULL) == MLPD_OK &&
              buffer.thread == e.thread);
        Transcript t = drain(&one);
        CHECK(t.status == MLPD_END && done + t.events <= whole.events &&
              same_entries(t.entries, whole.entries + done, t.events));
        done += t.events;
        transcript_free(&t);
        mlpd_close(&one);
        free(copy);
    }
    CHECK(done == whole.events && mlpd_open_buffer(&one, &d, &buffer, NULL, NULL) == MLPD_MISUSE);
    mlpd_close(&one);
    buffer.header_offset++;
    CHECK(mlpd_open_buffer(&one, &d, &buffer, log.data, NULL) == MLPD_MISUSE);
    mlpd_close(&one);
    mlpd_close(&d);
    transcript_free(&whole);
}

int main(void) {
    for_each_recording(check_fetched_buffers);
    for_each_recording(check_each_buffer);
    check_several_recordings();
    check_format_15_past_faults();
    check_walk_past_faults();
    check_wrong_calls();
    return finish("seeking");
}
