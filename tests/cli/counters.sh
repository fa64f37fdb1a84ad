# mlpd counters.
. tests/support/lib.sh

values() { sed -n 's/^.counters.*samples.*value=//p' "$TMP/flat" | tr '\n' ' '; }

# history_is NAME LOG VALUES
history_is() {
    run 0 "$MLPD" counters --json --name "$1" "$2"
    flatten "$TMP/out"
    equal "$(values)" "$3 "
}

# A user counter is logged as its value, not as changes.
for log in v07-counters v17-counters; do
    history_is hits "$LOGS/$log.mlpd" "100 250 400"
    run 0 "$MLPD" counters "$LOGS/$log.mlpd"
    out_matches '^ +400 +100 +400 +Shop +hits$'
    out_matches ' MB +system +Working Set$'
done
run 0 "$MLPD" counters --name shop/HITS "$LOGS/v17-counters.mlpd"
equal "$(awk 'NR > 2 { printf "%s ", $NF }' "$TMP/out")" "100 250 400 "

run 1 "$MLPD" counters --name working "$LOGS/v17-counters.mlpd"
err_has "did you mean 'Working Set'?"
run 1 "$MLPD" counters "$LOGS/v01.mlpd"
err_has "the Mono that wrote it cannot record them"

# Formats 13 and 14 lose units.
for log in churn-v13 v14; do
    run 0 "$MLPD" counters --json --name "Minor GC time" "$LOGS/$log.mlpd"
    flatten "$TMP/out"
    leaf_is .counters.0.unit null
    run 0 "$MLPD" counters --json --name "Working Set" "$LOGS/$log.mlpd"
    flatten "$TMP/out"
    leaf_is .counters.0.unit '"bytes"'
    leaf_is .counters.0.unit_inferred true
    run 0 "$MLPD" counters "$LOGS/$log.mlpd"
    out_has "loses units"
done

# counter_log POINTER_SIZE TYPE UNIT PAYLOAD...: a counter named c, with a sample for each payload.
counter_log() {
    words="header:17:$1 buffer:1:1000 37 u:0 u:1 u:0x200 t:c u:$2 u:0x${3}000000 u:0x40000000 u:1"
    type=$2
    shift 3
    for payload; do words="$words 47 u:1 u:1 u:$type $payload 00"; done
    make_log "$TMP/log" "$words"
}

counter_log 8 0 0 s:2147483647 s:1 s:-1
history_is c "$TMP/log" "2147483647 -2147483648 2147483647"
leaf_is .counters.0.least -2147483648

counter_log 8 1 0 u:10 u:4294967293
history_is c "$TMP/log" "10 7"

counter_log 4 2 0 s:2147483647 s:1
history_is c "$TMP/log" "2147483647 -2147483648"
counter_log 8 2 0 s:2147483647 s:1
history_is c "$TMP/log" "2147483647 2147483648"

counter_log 8 4 0 u:0xffffffffffffffff u:0xffffffffffffffff u:3
history_is c "$TMP/log" "18446744073709551615 18446744073709551614 1"
leaf_is .counters.0.greatest 18446744073709551615

# Times are ticks of 100 ns, but microseconds in an interval. Both are reported in nanoseconds.
counter_log 8 3 2 s:15000 s:-30000
history_is c "$TMP/log" "1500000 -1500000"
leaf_is .counters.0.unit '"ns"'
run 0 "$MLPD" counters "$TMP/log"
out_matches '^ +-1.5 ms +-1.5 ms +1.5 ms +gc +c$'
counter_log 8 7 2 s:15000
history_is c "$TMP/log" "15000000"

counter_log 8 5 4 f:0.25 f:nan f:0.5
history_is c "$TMP/log" "0.25 null 0.5"
run 0 "$MLPD" counters "$TMP/log"
out_matches '50% +25% +50%'

counter_log 8 6 0 "01 t:one" 00 "01 t:%1btwo"
history_is c "$TMP/log" '"one" null "\u001btwo"'
leaf_is .counters.0.least null
run 0 "$MLPD" counters "$TMP/log"
out_has '\x1btwo'

counter_log 8 0 0 s:0
run 0 "$MLPD" counters "$TMP/log"
out_lacks " gc "
run 0 "$MLPD" counters --all "$TMP/log"
out_matches '0 +gc +c$'

# One counter that is never sampled, and one whose description was lost to damage.
make_log "$TMP/log" header:17 buffer:1:1000 "37 u:0 u:1 u:0x200 t:idle u:0 u:0 u:0x40000000 u:1" \
    buffer:1:1500 ff ff buffer:1:2000 "47 u:1 u:9 u:0 s:5 00"
run 3 "$MLPD" counters --json "$TMP/log"
err_has "can be off"
flatten "$TMP/out"
leaf_is .counters.0.last null
leaf_is .counters.1.name null
leaf_is .counters.1.last 5
