# The examples, against what the recorded programs are known to do.
. tests/support/lib.sh
. tests/support/events.sh

run 0 "$BUILD/examples/list_events" "$LOGS/v17-counters.mlpd"
out_matches '^[0-9]+ ns counter_info$'

run 0 "$BUILD/examples/gc_stats" "$LOGS/churn-v17.mlpd"
out_matches '^118 GC pauses, 2180.70. ms in all, the longest 93.[23].. ms$'
out_has '0 heapshot pauses, 1 exit pauses'
run_piped "$CASES/blazor.mlpd" 0 "$BUILD/examples/gc_stats" /dev/stdin
out_has '6 GC pauses, 30.100 ms in all, the longest 18.400 ms'
out_has missing # it ends inside the last heapshot's pause

for log in leak-v13 leak-v17; do
    run 0 "$BUILD/examples/heap_dump" "$LOGS/$log.mlpd"
    equal "$(awk '$3 == "Client" { printf "%s ", $1 }' "$TMP/out")" "200 400 600 600 "
done

run_piped "$LOGS/leak-v17.mlpd" 0 "$BUILD/examples/heap_dump" /dev/stdin
equal "$(awk '$3 == "Client" { printf "%s ", $1 }' "$TMP/out")" "200 400 600 600 "

# Domain n allocates 1000 (n + 1) of class Kn, and the ids of one are those of another.
run_piped "$CASES/stale-name.mlpd" 0 "$BUILD/examples/alloc_sites" /dev/stdin
equal "$(awk '$3 ~ /^K[0-9]$/ { printf "%s=%s ", $3, $1 }' "$TMP/out")" "K5=6000 K4=5000 K3=4000 K2=3000 K1=2000 "
out_matches '^ +5000 +120000  M4:Main'
out_lacks "(wrapper"

first_bytes 50000 "$LOGS/churn-v17.mlpd" >"$TMP/cut"
for example in list_events gc_stats heap_dump alloc_sites; do
    run 1 "$BUILD/examples/$example" "$TMP/missing"
    err_has "cannot be opened"
    run 1 "$BUILD/examples/$example" "$TMP/cut"
    err_has "cut short"
done

# After a reset, the examples report the first recording alone.
cat "$TMP/cut" "$LOGS/leak-v17.mlpd" >"$TMP/reset"
for example in gc_stats heap_dump alloc_sites; do
    "$BUILD/examples/$example" "$TMP/cut" >"$TMP/alone" 2>/dev/null
    run 1 "$BUILD/examples/$example" "$TMP/reset"
    out_is_file "$TMP/alone"
done

# An event comes out of a pipe while its writer is still there: the writer waits for the answer.
cat >"$TMP/first.c" <<'END'
#define MLPD_IMPLEMENTATION
#include "mlpd.h"
static mlpd_pause pause; /* the header leaves this name to its includer */
int main(void) {
    mlpd_decoder d;
    mlpd_event e;
    mlpd_open_file(&d, "/dev/stdin", NULL);
    const mlpd_status status = mlpd_next_event(&d, &e);
    mlpd_close(&d);
    return status != MLPD_OK || pause.end;
}
END
run 0 compile -std=c99 "$TMP/first.c" -o "$TMP/first"
{
    first_bytes 3000 "$LOGS/churn-v17.mlpd"
    for _ in 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20; do [ -f "$TMP/answered" ] || sleep 1; done
    [ -f "$TMP/answered" ] || : >"$TMP/gave_up"
} | { "$TMP/first" && : >"$TMP/answered"; }
check "the first event waited for the end of the pipe" [ ! -f "$TMP/gave_up" ]

# The command pairs pauses with more than the header's tracker knows, so the two are held equal.
for log in "$LOGS"/*.mlpd "$CASES"/*.mlpd; do
    subject=$log
    "$MLPD" gc --json "$log" 2>/dev/null | "$BUILD/tests/flatten_json" >"$TMP/flat" 2>/dev/null
    rows pauses begin end cause | sed 's/"//g; s/shutdown/exit/' |
        awk -F '|' '{ printf "%.3f %s\n", ($2 - $1) / 1e6, $3 }' | sort >"$TMP/command"
    "$BUILD/examples/gc_stats" "$log" 2>/dev/null | awk '/to suspend/ { print $1, $NF }' | sort >"$TMP/tracker"
    check "the pauses differ" cmp -s "$TMP/command" "$TMP/tracker"
    compared=$((${compared:-0} + $(wc -l <"$TMP/command")))
done
check "only $compared pauses were compared" [ "$compared" -gt 500 ]
