// Each of these registers a family of benchmarks.
#ifndef SUITES_H
#define SUITES_H

void register_varint_benchmarks();

// Returns false, after saying why, if the file is no log.
bool register_log_benchmarks(const char *path);

#endif
