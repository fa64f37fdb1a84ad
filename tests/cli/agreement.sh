# What two commands both tell, they tell alike.
. tests/support/lib.sh
. tests/support/events.sh

# slice_time CATEGORY NAME LOG [OPTIONS]: the sum of those slices of the trace, in ns.
slice_time() {
    "$MLPD" export trace "$3" -o - | grep "\"cat\":\"$1\".*\"name\":\"$2\"" |
        sed 's/.*"dur":\([0-9.]*\).*/\1/' | awk '{ sum += $1 } END { printf "%.0f\n", sum * 1000 }'
}
thread_sum() {
    "$MLPD" threads --all --json "$2" >"$TMP/out" && flatten
    rows threads "$1" | awk '{ sum += $1 } END { printf "%.0f\n", sum }'
}

for log in "$LOGS/v14.mlpd" "$LOGS/tour-v17.mlpd" "$CASES/stuck-finalizer.mlpd"; do
    subject=$log
    equal "$(thread_sum finalizer_time "$log")" "$(slice_time finalizer Finalizer "$log")"
    equal "$(thread_sum lock_wait_time "$log")" "$(slice_time lock 'Lock wait' "$log")"
done

# A wait whose end is lost lasts until the next, and its site is not Monitor's own method.
{
    echo header:17 && name_method 0 1 Take && name_method 0 2 'System.Threading.Monitor:Enter'
    contend 1000 7 8 2 1 && contend 4000 7 8 2 1 && acquire 4500 7 8
} | make_log "$TMP/lost"
equal "$(thread_sum lock_wait_time "$TMP/lost") $(slice_time lock 'Lock wait' "$TMP/lost")" "3500 3500"
run 0 "$MLPD" export trace "$TMP/lost" -o -
out_has '"site":"Take","unfinished":true'
out_lacks Monitor

run 0 "$MLPD" info --json "$LOGS/v10-coverage.mlpd"
flatten
leaf_is .ending.shutdown true
run 0 "$MLPD" gc --json "$LOGS/v10-coverage.mlpd"
flatten
leaf_is .summary.shutdown.count 1

# A range of the trace: calls that span it come outermost first, only the one that an exception
# left is unwound, and later allocations do not count.
{
    echo header:17 && name_method 0 1 Outer && name_method 0 2 Inner
    enter 10 7 1 && enter 20 7 2 && alloc 1200 7 8 1 16 && alloc 2500 7 16 1 4000
    unwind 3000 7 2 && leave 4000 7 1
} | make_log "$TMP/range"
run 0 "$MLPD" export trace --from 1us --to 2us "$TMP/range" -o -
equal "$(sed -n 's/.*"cat":"call".*"name":\(.*\)},*$/\1/p' "$TMP/out" | tr '\n' ' ')" \
    '"Outer","args":{} "Inner","args":{"unwound":true} '
out_has '"bytes/s":16000}'

run 0 "$MLPD" export trace "$CASES/game-samples.mlpd" -o -
out_has '"name":"Main: samples"'
equal "$(slice_time sample 'Game:Pathfind ()' "$CASES/game-samples.mlpd" | awk '{ print ($1 > 2e8 && $1 < 6e8) }')" 1

# The histogram adds up to the summary, and the plot's bars rise from their axis.
pause() { echo "11 u:1000000 06 00 11 u:0 00 00 11 u:0 05 00 11 u:$1 09 00"; }
make_log "$TMP/pauses" header:17 buffer:1:0 "$(pause 11000) $(pause 13000) $(pause 30000)"
run 0 "$MLPD" gc "$TMP/pauses" --svg "$TMP/plot.svg"
out_matches '20.0 us +2 +24.0 us'
out_matches '50.0 us +1 +30.0 us'
equal "$(grep "fill='#0072b2' d=" "$TMP/plot.svg" | grep -o 'V[0-9.]*' | sort -u | tr '\n' ' ')" \
    "V100.0 V185.0 V195.0 V250 V250.0 "
run 0 "$MLPD" gc --json --from 1.5ms "$TMP/pauses"
flatten
leaf_is .summary.gc.total 43000

# pprof's value types, each a name and then its unit.
units_are() {
    run 0 "$MLPD" export pprof "$1" "$LOGS/server-v17-calls.mlpd" -o -
    equal "$(LC_ALL=C tr -cs 'a-z_' '\n' <"$TMP/out" | grep -A 1 -x "$2" | tail -n 1)" "$3"
}
units_are --alloc alloc_space bytes
units_are --alloc alloc_objects count
units_are --calls wall nanoseconds

# The command merges buffers as the header does.
cat >"$TMP/ordered.c" <<'END'
#define MLPD_IMPLEMENTATION
#define MLPD_NO_SIMD
#include "mlpd.h"
#include <stdio.h>
int main(void) {
    static char log[1 << 22];
    mlpd_decoder d;
    mlpd_event e;
    mlpd_open_memory(&d, log, fread(log, 1, sizeof log, stdin), NULL);
    mlpd_order_by_time(&d, 0);
    while (mlpd_next_event(&d, &e) == MLPD_OK)
        printf("{\"kind\":\"%s\",\"time\":%llu\n", mlpd_kind_name(e.kind), (unsigned long long)e.time);
    mlpd_close(&d);
}
END
run 0 compile -O0 "$TMP/ordered.c" -o "$TMP/ordered"
make_log "$TMP/counters" header:17 buffer:1:500 47 u:0 01 03 s:5 00 buffer:2:100 47 u:0 01 03 s:7 00
for log in "$LOGS/server-v17.mlpd" "$LOGS/v13.mlpd" "$LOGS/v08.mlpd" "$TMP/counters"; do
    run 0 "$TMP/ordered" <"$log"
    "$MLPD" dump --sorted --json "$log" | cut -d , -f 1,2 >"$TMP/merged"
    out_is_file "$TMP/merged"
done

# Names that come after their use, or change, give the same whether or not a pass is shared.
{
    echo header:17 && name_class 0 5 Old && alloc 10 7 8 5 16 1 && alloc 30 7 16 5 24 1
    name_class 20 5 New
} | make_log "$TMP/class"
{ echo header:17 && alloc 10 7 8 5 16 1 && name_method 0 1 Late; } | make_log "$TMP/method"
for range in '' '--to 100'; do
    # shellcheck disable=SC2086
    run 0 "$MLPD" alloc --json $range "$TMP/class"
    flatten
    equal "$(rows classes name bytes | tr '\n' ' ')" '"New"|24 "Old"|16 '
    # shellcheck disable=SC2086
    run 0 "$MLPD" alloc --json $range "$TMP/method"
    out_has '"method":"Late"'
done
