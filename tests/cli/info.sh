# `mlpd info`. Counts for recordings are those of their reference listings.
. tests/support/lib.sh

describe() {
    run "$1" "$MLPD" info --json "$2"
    flatten
    run "$1" "$MLPD" info "$2"
}

describe 0 "$LOGS/killed-v17.mlpd"
leaf_is .events 2588
leaf_is .kinds.gc 1043
leaf_is .size 73915
leaf_is .ending.in_pause true
leaf_is .ending.shutdown false
leaf_is .questions.pauses.answerable true
leaf_is .questions.heap.answerable false
out_matches 'Machine +x86-64, linux$'
out_matches 'Ending +inside a pause; no shutdown was seen'
out_matches '1,043 +gc$'
out_matches 'leaks.* no .*mlpd record'
err_is_empty

describe 0 "$LOGS/crashed-v17-x86.mlpd"
leaf_is .pointer_size 4
leaf_is .ending.shutdown false
out_has 32-bit

for log in tour-v17 tour-v17-boehm leak-v13 plain-v17; do
    describe 0 "$LOGS/$log.mlpd"
    leaf_is .ending.in_pause false
    out_matches "Ending +the runtime's shutdown was seen"
done
leaf_is .questions.pauses.answerable false

describe 0 "$LOGS/tour-v17-boehm.mlpd"
leaf_is .questions.heap.answerable false

describe 0 "$LOGS/v04.mlpd"
leaf_is .format 4
leaf_is .options null
leaf_is .ending.shutdown null
out_has 'worker "one"'

# Two threads, of which the later in the file began first, and a heapshot that never ends.
make_log "$TMP/log" header:17 \
    buffer:2:2000000000 22 00 05 02 02 00 05 02 t:worker 42 u:500000000 05 02 \
    buffer:1:1000000000 22 00 05 01 11 u:2000000000 06 00 06 u:250000000
describe 0 "$TMP/log"
leaf_is .start_unix_ms 1700000000000
leaf_is .timer_overhead 25
leaf_is .begin 1000000000
leaf_is .end 3250000000
leaf_is .duration 2250000000
leaf_is .events 6
leaf_is .kinds.thread_start 2
leaf_is .threads.0.end null
leaf_is .threads.1.end 2500000000
leaf_is .ending.cut false
leaf_is .ending.in_heapshot true
out_matches 'Options +log:test$'
out_matches 'Started +2023-11-14 22:13:20 UTC$'
out_matches 'Duration +2.250 s$'
out_matches '0x2 +1.000 s +1.500 s +worker$'
out_has 'inside a pause; inside a heapshot'

first_bytes $(($(wc -c <"$TMP/log") - 1)) "$TMP/log" >"$TMP/cut"
describe 3 "$TMP/cut"
leaf_is .ending.cut true
leaf_is .ending.in_heapshot false
leaf_is .bytes_lost 4
out_has 'cut short; inside a pause'

make_log "$TMP/log" t:noise header:17 buffer:1:0 ff 00 00 header:4
describe 3 "$TMP/log"
leaf_is .offset 6
leaf_is .size 117
leaf_is .recordings 2
leaf_is .damaged_places 1
leaf_is .bytes_lost 3
out_matches 'Recording +1 of 2$'

make_log "$TMP/log" header:17
describe 0 "$TMP/log"
leaf_is .events 0
leaf_is .duration 0

# A date beyond any calendar, and the latest possible time.
make_log "$TMP/log" 01 5a 50 4d 00 04 04 08 8*ff 16*00 buffer:1:0 06 u:9223372036854775807
describe 0 "$TMP/log"
leaf_is .duration 9223372036854775807
