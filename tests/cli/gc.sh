# mlpd gc, on recordings and on logs built for the cases that no recording has.
. tests/support/lib.sh

# column ARRAY KEY: that key of every item, after flatten.
column() { sed -n "s/^\.$1\.[0-9]*\.$2=//p" "$TMP/flat" | tr -d '"' | tr '\n' ' ' | sed 's/ $//'; }
column_is() { equal "$(column "$1" "$2")" "$3"; }

report() {
    run "$1" "$MLPD" gc --json "$2"
    flatten "$TMP/out"
}

# -- Recordings --

report 0 "$LOGS/churn-v17.mlpd"
leaf_is .pauses.length 119
leaf_is .pauses.118.cause '"shutdown"'
leaf_is .summary.gc.count 118
equal "$(leaf .summary.gc.share | cut -c 1-5)" 0.907
equal "$(column collections generation | tr -cd 0 | wc -c | tr -d ' ')" 110
equal "$(column collections generation | tr -cd 1)" 111111111
equal "$(grep -c 'concurrent=true' "$TMP/flat")" 7
check "pauses out of order" sh -c "sed -n 's/^.pauses.*begin=//p' '$TMP/flat' | sort -c -n"
leaf_is .collections.0.moved null
leaf_is .collections.0.mark null
cp "$TMP/out" "$TMP/churn.json"
run_piped tests/logs/churn-v17.mlpd.gz 0 "$MLPD" gc --json -
out_is_file "$TMP/churn.json"

run 0 "$MLPD" gc "$LOGS/churn-v17.mlpd"
out_has "110 nursery, 9 major (7 concurrent)"
out_has "max 93.3 ms"
out_has "90.8% of the 2.402 s run"
out_matches '^  shutdown +1 +1172.6 ms'
out_matches 'Managed heap +Working set'
err_is_empty

run 0 "$MLPD" gc --each "$LOGS/churn-v17.mlpd"
equal "$(grep -c ' major  *yes ' "$TMP/out")" 7
equal "$(grep -c ' nursery ' "$TMP/out")" 110
out_lacks Mark
run 0 "$MLPD" gc --each "$LOGS/churn-v13.mlpd"
out_matches 'Mark +Sweep'

report 0 "$LOGS/killed-v17.mlpd"
leaf_is .pauses.length 130
leaf_is .summary.shutdown.count 0
run 0 "$MLPD" gc "$LOGS/killed-v17.mlpd"
out_has "the log ends inside a pause"

run 1 "$MLPD" gc "$LOGS/plain-v17.mlpd" --svg "$TMP/none.svg"
err_has "--profile=log:nodefaults,gc"
check "a plot of nothing was written" [ ! -e "$TMP/none.svg" ]

# Tour collects the nursery once and the whole heap twice, and then the runtime does at exit.
for log in v01 v02 v03 v04 v05 v06 v08 v09 v11 v12 v13 v14 v15early v15 v16early; do
    report 0 "$LOGS/$log.mlpd"
    column_is collections generation "0 1 1 1"
    case $log in
    v0*) column_is pauses cause "gc heapshot heapshot heapshot" ;;
    *) column_is pauses cause "gc heapshot heapshot shutdown" ;;
    esac
done
report 0 "$LOGS/v10-coverage.mlpd"
leaf_is .summary.shutdown.count 1

report 0 "$LOGS/tour-v17-boehm.mlpd"
column_is collections concurrent "false false false false"
column_is collections cause "heapshot heapshot heapshot shutdown"
leaf_is .collections.0.pause $(($(leaf .pauses.0.end) - $(leaf .pauses.0.begin)))
run 0 "$MLPD" gc "$LOGS/tour-v17-boehm.mlpd"
out_has "4, each of the whole heap"

# -- The limit --

run 4 "$MLPD" gc --max-pause 93 "$LOGS/churn-v17.mlpd"
err_has "the worst took 93.3 ms"
out_has "max 93.3 ms"
run 0 "$MLPD" gc --max-pause 93.4 "$LOGS/churn-v17.mlpd"
first_bytes 60000 "$LOGS/churn-v17.mlpd" >"$TMP/cut"
run 3 "$MLPD" gc "$TMP/cut"
run 4 "$MLPD" gc --max-pause 1 "$TMP/cut"
run 2 "$MLPD" gc --max-pause soon "$TMP/cut"
run 4 "$MLPD" gc --max-pause 50 "$CASES/endless-pause.mlpd"
out_matches '^A GC pause that began at 0.001 s had lasted 60.00 s'
run 1 "$MLPD" gc --max-pause 20 "$LOGS/crashed-v17-x86.mlpd"
out_has "a crash or a kill may have lost them"
out_lacks "never paused"

# A collection that the profiler ran for the sake of a heapshot is not one that went unjudged.
for log in web-heap blazor; do run 0 "$MLPD" gc --max-pause 1s "$CASES/$log.mlpd"; done
run 1 "$MLPD" gc --max-pause 1s "$LOGS/tour-v17-boehm.mlpd"
err_has "3 of the program's"

# -- Built logs. Each function takes the time since the event before, and then a generation. --

stop() { echo "11 u:$1 06 00 11 u:1 07 00"; }
start() { echo "11 u:$1 08 00 11 u:1 09 00"; }
begin() { echo "11 u:$1 00 0$2"; }
end() { echo "11 u:$1 05 0$2"; }
moves() { echo "31 u:0 u:$(($1 * 2)) $(($1 * 2))*s:1"; }
resize() { echo "21 u:0 u:$1"; }
nursery() { echo "$(stop "$1") $(begin 1 0) $(end "$2" 0) $(start 1)"; } # pauses for $2 + 4

# A concurrent major across three threads, whose buffers are in the file backwards.
make_log "$TMP/log" header:8 \
    buffer:3:3000 "$(stop 0) $(moves 2) $(end 9 1) $(resize 900) $(start 9)" \
    buffer:2:2000 "$(nursery 0 6)" \
    buffer:1:1000 "$(stop 0) $(begin 1 0) $(moves 3) $(end 4 0) $(begin 1 1) $(moves 1)" \
    "$(resize 700) $(start 2) $(stop 90) $(start 3)" \
    buffer:4:4000 "02 u:0 05 s:1 u:0 t:named%20%1blate"
report 0 "$TMP/log"
column_is pauses begin "1000 1100 2000 3000"
column_is pauses end "1010 1105 2010 3020"
column_is collections begin "1002 1007 2002"
column_is collections end "1006 3010 2008"
column_is collections concurrent "false true false"
column_is collections thread "0x1 0x1 0x2"
column_is collections pause "10 30 10"
column_is collections suspend "1 2 1"
column_is collections moved "4 2 0"
column_is collections heap_size "700 900 700"
leaf_is .working_set null
run 0 "$MLPD" gc "$TMP/log"
out_has "nursery, start of concurrent major"
out_has "no collection"
out_has 'named \x1blate'

# An old SGen's collection encloses its pause, in which a major can follow from it.
make_log "$TMP/log" header:4 buffer:1:1000 \
    "$(begin 0 0) $(stop 1) $(begin 1 1) $(end 10 1) $(start 1) $(end 1 0)"
report 0 "$TMP/log"
column_is collections generation "0 1"
column_is collections concurrent "false false"
column_is collections pause "14 14"

# Percentiles are by nearest rank: here the pauses take 5 to 104.
make_log "$TMP/log" header:17 buffer:1:1000 \
    "$(length=101 && while [ $((length -= 1)) -gt 0 ]; do nursery 1 $length; done)"
report 0 "$TMP/log"
for expected in count=100 total=5450 p50=54 p90=94 p99=103 max=104; do
    leaf_is ".summary.gc.${expected%=*}" "${expected#*=}"
done
run 0 "$MLPD" gc --max-pause 104ns --top 2 "$TMP/log"
out_has "and 98 more"
run 4 "$MLPD" gc --max-pause 103ns "$TMP/log"

# A thread's id is used again.
make_log "$TMP/log" header:17 buffer:1:1000 "02 u:0 05 s:1 t:first $(nursery 1 1) 42 u:1 05 s:1" \
    "22 u:50 05 s:1 $(nursery 1 1) 42 u:1 05 s:1 02 u:50 05 s:1 t:third $(nursery 1 1)"
report 0 "$TMP/log"
column_is pauses thread_name "first null third"

# The second thread's name is in another's buffer, ahead of all that the first thread did.
make_log "$TMP/log" header:17 buffer:2:5000 "02 u:0 05 s:1 t:second" \
    buffer:1:1000 "02 u:0 05 s:1 t:first $(nursery 1 1) 42 u:1 05 s:1" buffer:1:5001 "$(nursery 1 1)"
report 0 "$TMP/log"
column_is pauses thread_name "first second"

# Damage swallows one pause's end and the next one's start. The rest must not make one long pause.
make_log "$TMP/log" header:17 buffer:1:1000 "$(nursery 0 6) $(stop 10) $(begin 1 0)" \
    buffer:1:2000 ff ff ff ff \
    buffer:1:900000 "$(end 0 0) $(start 1) $(nursery 10 7)"
report 3 "$TMP/log"
column_is pauses begin "1000 900012"
column_is collections pause "10 11"
leaf_is .broken_pauses 1

# The same loss, unnoticed by the decoder; and a pause whose time runs backwards.
make_log "$TMP/log" header:17 buffer:1:1000 "$(stop 0) 11 u:1 08 00" \
    buffer:1:900000 "$(start 0) $(stop 10)" buffer:1:5000 "$(start 0)"
report 0 "$TMP/log"
leaf_is .pauses.length 0
leaf_is .broken_pauses 2
leaf_is .summary.gc.p50 null
run 0 "$MLPD" gc "$TMP/log" --svg "$TMP/plot.svg"
out_has "none finished"

# The log ends after a collection, but inside its pause.
make_log "$TMP/log" header:17 buffer:1:1000 "$(stop 0) $(begin 1 0) $(end 5 0) $(begin 1 1)"
report 0 "$TMP/log"
leaf_is .pauses.length 0
leaf_is .unfinished_pause_begin 1000
column_is collections pause null

# A kill has lost only a pause's last event, so the pause did not last until the log's end.
make_log "$TMP/log" header:17 buffer:1:1000 "$(nursery 0 1) $(stop 0) 11 u:19 08 00" \
    buffer:2:900000 "02 u:0 05 s:2 t:late"
run 0 "$MLPD" gc --max-pause 20ns "$TMP/log"
run 4 "$MLPD" gc --max-pause 19ns "$TMP/log"

# A pause as long as the clock allows.
make_log "$TMP/log" header:17 buffer:1:1 "$(nursery 0 1) $(nursery 0 0xffffffffffffff00)"
run 0 "$MLPD" gc "$TMP/log" --svg "$TMP/plot.svg"
check "the plot has a number that is none" lacks -iE 'nan|inf[^a-z]' "$TMP/plot.svg"

# A very long log's working set is thinned, but keeps its peak and its last value.
make_log "$TMP/log" header:17 buffer:1:1000 "$(nursery 0 1)" \
    "37 u:0 u:1 u:0x4000 t:Working%20Set u:3 u:0x1000000 u:0x40000000 u:1 47 u:1 u:1 u:3 s:500 00" \
    "47 u:1 u:1 u:3 s:400 00 47 u:1 u:1 u:3 s:-400 00" \
    "$(awk 'BEGIN { for (i = 0; i < 70000; i++) print "47 01 01 03 00 00" }')" \
    "47 u:1 u:1 u:3 s:7 00"
report 0 "$TMP/log"
check "not thinned" [ "$(leaf .working_set.length)" -le 65536 ]
equal "$(sed -n 's/^.working_set.*size=//p' "$TMP/flat" | uniq | tr '\n' ' ')" "500 900 500 507 "

# -- The plot --

run 0 "$MLPD" gc "$LOGS/churn-v17.mlpd" --svg -
equal "$(head -c 4 "$TMP/out") $(tail -n 1 "$TMP/out")" "<svg </svg>"
for words in "118 GC pauses" "90.8% of the run" "max 93.3 ms" "managed heap" "working set" ">100 ms<" \
    "at exit, 1172.6 ms"; do
    out_has "$words"
done
run 2 "$MLPD" gc "$LOGS/churn-v17.mlpd" --svg - --json
run 1 "$MLPD" gc "$LOGS/churn-v17.mlpd" --svg "$TMP/missing/plot.svg"

# -- Following --

run_piped "$LOGS/churn-v17.mlpd" 0 "$MLPD" gc --follow --json -
tr '{' '\n' <"$TMP/churn.json" | sed -n 's/^\("generation[^}]*\)}.*/{\1}/p' | sort >"$TMP/expected"
sort -o "$TMP/out" "$TMP/out"
out_is_file "$TMP/expected"

make_log "$TMP/growing" header:17 buffer:1:1000 "$(nursery 0 6)"
"$MLPD" gc --follow --max-pause 15ns "$TMP/growing" >"$TMP/live" 2>"$TMP/err" &
follower=$!
subject="gc --follow"
check "the first collection is not shown" eventually grep -q ' 10 ns ' "$TMP/live"
make_log "$TMP/more" buffer:1:2000 "$(nursery 0 16)"
cat "$TMP/more" >>"$TMP/growing"
check "the second collection is not shown" eventually grep -q ' 20 ns ' "$TMP/live"
kill $follower
wait $follower
equal $? 4
check "no summary" grep -q '2 nursery, 0 major' "$TMP/live"

# A limit that was passed stays so, whether the file then holds a better log or none.
make_log "$TMP/better" header:17 buffer:1:5000 "$(nursery 0 1)"
for next in "$TMP/better" /dev/null; do
    make_log "$TMP/growing" header:17 buffer:1:1000 "$(nursery 0 16) $(nursery 0 16)"
    : >"$TMP/live"
    "$MLPD" gc --follow --max-pause 15ns "$TMP/growing" >"$TMP/live" 2>"$TMP/err" &
    follower=$!
    check "the collection is not shown" eventually grep -q ' 20 ns ' "$TMP/live"
    cat "$next" >"$TMP/growing"
    check "the truncation is not seen" eventually grep -q truncated "$TMP/err"
    kill $follower
    wait $follower
    equal $? 4
    err_has "2 pauses were longer than 15 ns"
done
