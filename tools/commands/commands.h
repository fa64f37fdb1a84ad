/* Each takes the words after its name, and returns the exit status. */
#ifndef COMMANDS_COMMANDS_H
#define COMMANDS_COMMANDS_H

int run_record(int count, char **words);
int run_report(int count, char **words);
int run_info(int count, char **words);
int run_dump(int count, char **words);
int run_gc(int count, char **words);
int run_threads(int count, char **words);
int run_counters(int count, char **words);
int run_heap(int count, char **words);
int run_why(int count, char **words);
int run_alloc(int count, char **words);
int run_cpu(int count, char **words);
int run_slow(int count, char **words);
int run_handles(int count, char **words);
int run_jit(int count, char **words);
int run_diff(int count, char **words);
int run_snap(int count, char **words);
int run_export_trace(int count, char **words);
int run_export_heapsnapshot(int count, char **words);
int run_export_pprof(int count, char **words);
int run_export_folded(int count, char **words);

#endif
