// Whole logs, in each way that the library can read them.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <string>
#include <thread>

#include "bench.h"
#include "mlpd.h"
#include "suites.h"

namespace {

struct Log {
    std::string name;
    std::unique_ptr<uint8_t, void (*)(void *)> data{nullptr, std::free};
    size_t size = 0;
    uint64_t events = 0;
};

// Counts what one run asks of its allocator.
struct Usage {
    size_t allocations = 0, live = 0, peak = 0;
};

void *allocate(void *user, size_t size) {
    Usage &usage = *static_cast<Usage *>(user);
    usage.allocations++;
    usage.peak = std::max(usage.peak, usage.live += size);
    return std::malloc(size);
}

void release(void *user, void *memory, size_t size) {
    static_cast<Usage *>(user)->live -= size;
    std::free(memory);
}

template <typename Use> uint64_t count_events(mlpd_decoder &d, Use use) {
    uint64_t count = 0;
    mlpd_event event;
    for (mlpd_status status = MLPD_OK; mlpd_can_continue(status);) {
        for (; (status = mlpd_next_event(&d, &event)) == MLPD_OK; count++) {
            use(event);
            benchmark::DoNotOptimize(&event); // so that every field has to be stored
            benchmark::ClobberMemory();
        }
    }
    return count;
}

uint64_t count_events(mlpd_decoder &d) {
    return count_events(d, [](const mlpd_event &) {});
}

uint64_t drain(mlpd_decoder &d) {
    uint64_t count = count_events(d);
    mlpd_close(&d);
    return count;
}

uint64_t from_memory(const Log &log, const mlpd_options &options) {
    mlpd_decoder d;
    mlpd_open_memory(&d, log.data.get(), log.size, &options);
    return drain(d);
}

uint64_t from_stream(const Log &log, const mlpd_options &options) {
    struct Rest {
        const uint8_t *at, *end;
    } rest = {log.data.get(), log.data.get() + log.size};
    auto read = [](void *user, void *bytes, size_t capacity) {
        Rest &left = *static_cast<Rest *>(user);
        size_t count = std::min(capacity, static_cast<size_t>(left.end - left.at));
        std::memcpy(bytes, left.at, count);
        left.at += count;
        return static_cast<ptrdiff_t>(count);
    };
    mlpd_decoder d;
    mlpd_open_stream(&d, read, &rest, &options);
    return drain(d);
}

// Adds every name, and looks up each event's type or method.
uint64_t with_names(const Log &log, const mlpd_options &options) {
    mlpd_decoder d;
    mlpd_names names;
    mlpd_names_init(&names, &options.allocator);
    mlpd_open_memory(&d, log.data.get(), log.size, &options);
    uint64_t count = count_events(d, [&](const mlpd_event &e) {
        const char *name = nullptr;
        if (e.kind == MLPD_ALLOC)
            name = mlpd_names_type(&names, e.as.alloc.type, e.time);
        else if (e.kind == MLPD_HEAP_OBJECT)
            name = mlpd_names_type(&names, e.as.heap_object.type, e.time);
        else if (e.kind == MLPD_METHOD_ENTER)
            name = mlpd_names_method(&names, e.as.call.method, e.time);
        else
            mlpd_names_add(&names, &e);
        benchmark::DoNotOptimize(name);
    });
    mlpd_close(&d);
    mlpd_names_free(&names);
    return count;
}

uint64_t in_time_order(const Log &log, const mlpd_options &options) {
    mlpd_decoder d;
    mlpd_open_memory(&d, log.data.get(), log.size, &options);
    mlpd_order_by_time(&d, 0);
    return drain(d);
}

// Includes walking the buffers and starting the thread.
uint64_t on_two_threads(const Log &log, const mlpd_options &options) {
    mlpd_decoder first, second;
    mlpd_buffer start = {}, last = {}, middle = {};
    mlpd_open_memory(&first, log.data.get(), log.size, &options);
    mlpd_status status = mlpd_next_buffer(&first, &start);
    for (middle = start; status == MLPD_OK && (!last.size || middle.offset < log.size / 2);) {
        last = middle;
        status = mlpd_next_buffer(&first, &middle);
    }
    if (status != MLPD_OK) { // too few buffers to share
        mlpd_close(&first);
        return from_memory(log, options);
    }
    mlpd_open_memory(&second, log.data.get(), log.size, &options);
    mlpd_seek(&first, &start, &last);
    mlpd_seek(&second, &middle, nullptr);
    uint64_t other_count = 0;
    std::thread other([&] { other_count = count_events(second); });
    uint64_t count = drain(first);
    other.join();
    mlpd_close(&second); // here, since Usage is not for two threads
    return count + other_count;
}

using Reader = uint64_t (*)(const Log &, const mlpd_options &);

// Rates are of the whole log's bytes and events, however few the reader delivers.
void add(const std::shared_ptr<Log> &log, const std::string &name, Reader reader,
         mlpd_options options = {}) {
    auto run = [=](benchmark::State &state) mutable {
        Usage usage;
        options.allocator = {allocate, release, &usage};
        while (state.KeepRunning()) {
            usage = Usage();
            benchmark::DoNotOptimize(reader(*log, options));
        }
        state.SetBytesProcessed(state.iterations() * static_cast<int64_t>(log->size));
        state.SetItemsProcessed(state.iterations() * static_cast<int64_t>(log->events));
        state.counters["allocations"] = static_cast<double>(usage.allocations);
        state.counters["peak_bytes"] = static_cast<double>(usage.peak);
    };
    benchmark::RegisterBenchmark((log->name + "/" + name).c_str(), run)
        ->Unit(benchmark::kMillisecond)
        ->UseRealTime();
}

// Counts the events. Returns false, after saying why, if this is no log.
bool survey(Log &log) {
    mlpd_decoder d;
    mlpd_open_memory(&d, log.data.get(), log.size, nullptr);
    bool is_log = mlpd_get_header(&d) != nullptr;
    if (!is_log)
        std::fprintf(stderr, "bench: %s: %s\n", log.name.c_str(), mlpd_last_error(&d)->message);
    log.events = drain(d);
    return is_log;
}

} // namespace

bool register_log_benchmarks(const char *path) {
    auto log = std::make_shared<Log>();
    const char *slash = std::strrchr(path, '/');
    log->name = slash ? slash + 1 : path;
    log->data.reset(load_log(path, &log->size));
    if (!survey(*log)) return false;
    warn_if_small(path, log->size);
    for (uint32_t decoding : {MLPD_PATH_AUTO, MLPD_PATH_BYTE_LOOP}) {
        mlpd_options options = {};
        std::string suffix = decoding == MLPD_PATH_AUTO ? "" : "/byte-loop";
        options.path = decoding;
        add(log, "every-event" + suffix, from_memory, options);
        options.kinds = MLPD_KIND_BIT(MLPD_GC);
        add(log, "gc-only" + suffix, from_memory, options);
    }
    for (int window : {MLPD_MIN_WINDOW, 16 << 10, MLPD_DEFAULT_WINDOW, 1 << 20}) {
        mlpd_options options = {};
        options.window_size = static_cast<size_t>(window);
        add(log, "stream/" + std::to_string(window), from_stream, options);
    }
    add(log, "names", with_names);
    add(log, "time-order", in_time_order);
    add(log, "two-threads", on_two_threads);
    return true;
}
