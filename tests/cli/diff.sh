# mlpd diff.
. tests/support/lib.sh
. tests/support/events.sh

# -- Recordings: see tests/cases/orders.cs. A Price takes 32 bytes. --

before=$CASES/orders-before.mlpd after=$CASES/orders-after.mlpd
run 0 "$MLPD" diff "$before" "$after"
out_matches '^Allocations went from .* is \+12.8 kB of Price in Shop:Quote'
out_matches '^  CPU time .*sample'

run 0 "$MLPD" diff --json --stacks "$before" "$after"
flatten
equal "$(rows sites method class count_growth growth | head -n 1)" '"Shop:Quote ()"|"Price"|400|12800'
equal "$(rows sites class | grep -c '"Order"')" 0
has_row '"Price"|200|600' classes name count_before count_after
has_row '"Shop:Quote ()"|"Shop:Main ()"|400' stacks frames.0 frames.1 count_growth
equal "$(rows exception_sites class method before after)" \
    '"System.InvalidOperationException"|"Shop:Check (Order)"|2|5'
has_row '"static Shop"|12800' owners name growth
has_row '"Price"|400|12800' heap_classes name count_growth growth
equal "$(leaf .cpu) $(leaf .methods)" "null null"

run_piped "$after" 0 "$MLPD" diff --json - "$before"
flatten
equal "$(rows sites class count_growth | head -n 1)" '"Price"|-400'
run 0 "$MLPD" diff --max-alloc-growth 0 --max-heap-growth 0% --json "$after" "$after"
flatten
leaf_is .sites.length 0

# Only the second has the 400 Sessions of two-holders.cs.
run 0 "$MLPD" diff --json "$before" "$CASES/two-holders.mlpd"
flatten
equal "$(rows leaks class count_growth | head -n 1)" '"Session"|400'

# No recording differs from itself.
for log in "$LOGS"/*.mlpd "$CASES"/*.mlpd; do
    "$MLPD" diff --stacks --json "$log" "$log" >"$TMP/out" 2>"$TMP/err"
    subject="diff of $log with itself"
    check "has a change" lacks -E 'growth":-?[1-9]' "$TMP/out"
done

# Shop:Quote goes from 6,400 bytes to 19,200.
for limit in 12800 12.8kB 200%; do
    run 0 "$MLPD" diff --match Quote --max-alloc-growth $limit "$before" "$after"
    err_is_empty
done
for limit in 12799 199.9%; do
    run 4 "$MLPD" diff --match Quote --max-alloc-growth $limit "$before" "$after"
    err_has "(+12.8 kB, +200.0%), which is more than $limit"
done
run 4 "$MLPD" diff --max-heap-growth 10kB "$before" "$after"
run 0 "$MLPD" diff --max-heap-growth 0 "$after" "$before"


run 1 "$MLPD" diff --max-cpu-growth 5% "$before" "$after"
err_has "--max-cpu-growth cannot be judged"
run 1 "$MLPD" diff --max-alloc-growth 5% "$before" "$CASES/game-calls.mlpd"
err_has "game-calls.mlpd: the log has no allocations"
run 0 "$MLPD" diff "$CASES/game-samples.mlpd" "$CASES/game-calls.mlpd"
out_has "one log has samples and the other calls"
{ header_with nodefaults && start_thread 1000 1; } | make_log "$TMP/bare"
run 1 "$MLPD" diff "$before" "$TMP/bare"
err_has "nothing that can be compared"

run 0 "$MLPD" diff "$before" "$LOGS/tour-v17.mlpd"
out_has "know their sites in different ways"
out_has "beyond calldepth=4 "

first_bytes $(($(wc -c <"$after") - 10)) "$after" >"$TMP/cut"
run 3 "$MLPD" diff --max-alloc-growth 1MB "$TMP/cut" "$after"
run 2 "$MLPD" diff "$before"
err_has "AFTER is missing"
run 2 "$MLPD" diff - -
run 2 "$MLPD" diff --max-alloc-growth 5ms% "$before" "$after"

# -- Logs built by hand, in which one method has different ids --

# sampled FILE OPTIONS ID SAMPLES_OF_WORK SAMPLES_OF_REST PAUSE
sampled() {
    {
        header_with "$2"
        name_thread 1000 1 Main
        name_code 1000 "$3" App:Work 4096 64 && name_code 1000 9 App:Rest 8192 64
        for i in $(seq "$4"); do sample $((2000 + i * 10000000)) 1 4100 "$3"; done
        for i in $(seq "$5"); do sample $((2000 + ($4 + i) * 10000000)) 1 8200 9; done
        echo "buffer:1:5000 11 u:0 0a 00 11 u:0 06 00 11 u:0 07 00 11 u:0 00 00"
        echo "11 u:$6 05 00 11 u:0 08 00 11 u:0 09 00 11 u:0 0b 00"
        name_thread 1000 3 Profiler%20Writer && end_thread 2000000000 3
    } | make_log "$TMP/$1"
}
sampled base gc,sample 1 20 20 2000000
sampled slower gc,sample 2 90 25 3000000


run 0 "$MLPD" diff --json "$TMP/base" "$TMP/slower"
flatten
equal "$(rows methods name growth could_be_chance | xargs)" "App:Work|70|false App:Rest|5|true"
equal "$(leaf .pauses.growth) $(leaf .pauses.max_after)" "1000000 3000000"
run 4 "$MLPD" diff --max-cpu-growth 10% "$TMP/base" "$TMP/slower"
out_matches '\+50.0 ms +200.0 ms +250.0 ms +\+5 +could be chance +App:Rest'
run 4 "$MLPD" diff --max-cpu-growth 740 "$TMP/base" "$TMP/slower"
run 0 "$MLPD" diff --max-cpu-growth 750ms "$TMP/base" "$TMP/slower"
run 4 "$MLPD" diff --max-pause-growth 49% "$TMP/base" "$TMP/slower"
run 0 "$MLPD" diff --max-pause-growth 1 "$TMP/base" "$TMP/slower"

# allocated FILE BYTES_FROM_LOAD BYTES_FROM_SAVE, each through one site in the class library.
allocated() {
    {
        header_with alloc && name_class 1000 10 Text && name_method 1000 1 System.String:Concat
        name_method 1000 2 App:Load && name_method 1000 3 App:Save
        alloc 2000 1 256 10 "$2" 1 2 && alloc 2100 1 8192 10 "$3" 1 3
    } | make_log "$TMP/$1"
}
allocated loads 800 80
allocated saves 160 720
run 0 "$MLPD" diff --json "$TMP/loads" "$TMP/saves"
flatten
equal "$(rows sites caller growth | xargs)" "App:Load|-640 App:Save|640"

# called FILE LENGTH
called() {
    { header_with calls && name_method 1000 1 App:Work && enter 1000 1 1 && leave $((1000 + $2)) 1 1; } |
        make_log "$TMP/$1"
}
called short 500
called long 800
run 4 "$MLPD" diff --json --max-cpu-growth 299ns "$TMP/short" "$TMP/long"
flatten
equal "$(leaf .cpu.source) $(rows methods name growth could_be_chance)" '"calls" "App:Work"|300|false'
