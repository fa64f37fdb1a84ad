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

first_bytes 50000 "$LOGS/churn-v17.mlpd" >"$TMP/cut"
for example in list_events gc_stats heap_dump; do
    run 1 "$BUILD/examples/$example" "$TMP/missing"
    err_has "cannot be opened"
    run 1 "$BUILD/examples/$example" "$TMP/cut"
    err_has "cut short"
done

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
