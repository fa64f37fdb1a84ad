# The examples, against what the recorded programs are known to do.
. tests/support/lib.sh

run 0 "$BUILD/examples/list_events" "$LOGS/v17-counters.mlpd"
out_matches '^[0-9]+ ns counter_info$'

run 0 "$BUILD/examples/gc_stats" "$LOGS/churn-v17.mlpd"
out_matches '^118 GC pauses, 2180.70. ms in all, the longest 93.[23].. ms$'
out_has '0 heapshot pauses, 1 exit pauses'
run_piped "$CASES/blazor.mlpd" 0 "$BUILD/examples/gc_stats" /dev/stdin
out_has '6 GC pauses, 30.100 ms in all, the longest 18.400 ms'
out_lacks missing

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
