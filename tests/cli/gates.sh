# The one rule of every --max option: 4 if the limit was passed; 0 only if all that the option names
# was measured; 3 for a cut log; and else 1, with the reason. The truths are in tests/cases.
. tests/support/lib.sh
. tests/support/events.sh

# -- Logs built by hand --

ms=1000000
# pause TIME LENGTH: a nursery collection.
pause() {
    echo "buffer:1:$1 11 u:0 0a 00 11 u:0 06 00 11 u:0 07 00 11 u:0 00 00"
    echo "11 u:$2 05 00 11 u:0 08 00 11 u:0 09 00 11 u:0 0b 00"
}
begins() {
    header_with gc,alloc,calls,sample,heapshot && name_thread 1000 1 Main && name_thread 1000 2 Idle
    name_class 1000 10 Row && name_code 1000 1 App:Work 4096 64
}
# works SAMPLES: for 10 ms each, in one call, which allocates 80 bytes and is paused for 2 ms.
works() {
    enter $ms 1 1 && alloc $ms 1 256 10 80 && pause $((2 * ms)) $((2 * ms))
    for i in $(seq "$1"); do sample $((i * 10 * ms)) 1 4100 1; done
    leave $(($1 * 10 * ms + ms)) 1 1
}
exits() { name_thread 1000 3 Profiler%20Writer && end_thread $((2000 * ms)) 3; }

header_with gc,alloc,calls,sample,heapshot | make_log "$TMP/empty"
{ header_with nodefaults && name_thread 1000 1 Main && exits; } | make_log "$TMP/bare"
{ begins && works 20 && exits; } | make_log "$TMP/sound"
{ begins && works 20; } | make_log "$TMP/killed"
{ begins && works 5; } | make_log "$TMP/killed-early"
{ begins && works 20 && enter $((300 * ms)) 1 1 && exits; } | make_log "$TMP/open-call"
{ begins && works 20 && echo "buffer:1:$((300 * ms)) 11 u:0 0a 00 11 u:0 06 00 11 u:0 07 00" &&
    start_thread $((900 * ms)) 4; } |
    make_log "$TMP/open-pause"
# From 20 samples, 44 are just three standard deviations away: 3 * sqrt(20 + 44) = 24.
{ begins && works 44 && exits; } | make_log "$TMP/44-samples"
{ begins && works 45 && exits; } | make_log "$TMP/45-samples"
{
    header_with calls,calldepth=1 && name_method 1000 1 App:Work && name_method 1000 2 App:Walk
    enter 2000 1 1 && leave 2100 1 1
    enter 3000 1 2 && enter 3100 1 2 && leave 3200 1 2 && leave 3300 1 2 && exits
} | make_log "$TMP/too-deep"
# A call of 5 ms, in which Mono logs 20,000 finally blocks.
{
    header_with calls && name_method 1000 1 App:Work && enter 1000 1 1
    awk 'BEGIN { for (i = 0; i < 20000; i++) print "14 u:100 02 u:0 s:0 s:0" }'
    leave $((5 * ms)) 1 1 && name_thread 1000 3 Profiler%20Writer && end_thread $((6 * ms)) 3
} | make_log "$TMP/distorted"

# cut_off NAME LOG: without its last bytes.
cut_off() { first_bytes $(($(wc -c <"$2") - 3)) "$2" >"$TMP/$1"; }
cut_off cut "$TMP/sound"
cut_off cut-heap "$LOGS/server-v17.mlpd"

# -- The table: the status, a part of the message, and the words. @ is a log built above. --

cat >"$TMP/table" <<'END'
0||gc --max-pause 2 @sound
4|longer than|gc --max-pause 1.9 @sound
4|when the log ended|gc --max-pause 50 @open-pause
1|inside a pause|gc --max-pause 1s @open-pause
1|crash|gc --max-pause 20 @empty
1|crash|gc --max-pause 20 LOGS/crashed-v17-x86
3|cut|gc --max-pause 20 @cut
1|no GC pause is within|gc --max-pause 20 --from 1 @sound
1|no GC pause is within|gc --max-pause 20 --thread Idle @sound
1|no GC events|gc --max-pause 20 @bare
1|held a heapshot|gc --max-pause 1s CASES/two-holders

0||heap --diff 1 2 --max-growth 1MB LOGS/server-v17
4|--max-growth|heap --diff 1 2 --max-growth 1kB LOGS/server-v17
1|no heapshots|heap --diff first last --max-growth 1MB @empty
1|no heapshots|heap --diff first last --max-growth 1MB CASES/crash
3|cut|heap --diff 1 2 --max-growth 1MB @cut-heap
1|with itself|heap --diff 2 2 --max-growth 1MB LOGS/server-v17
1|with itself|heap --diff first last --max-growth 1MB CASES/exit-only
1|at exit|heap --diff 1 3 --max-growth 1MB LOGS/server-v17

0||slow --max-call 200 App:Work @sound
4|1 call was longer|slow --max-call 199999999ns App:Work @sound
0||slow --max-call 200 App:Work @killed
4|1 call was longer|slow --max-call 1s App:Work @open-call
1|had not ended|slow --max-call 2s App:Work @open-call
0||slow --max-call 2s --to 0.25 App:Work @open-call
1|no call of|slow --max-call 200 App:Work @empty
1|no call of|slow --max-call 200 App:Work @bare
3|cut|slow --max-call 200 App:Work @cut
1|begins within|slow --max-call 200 --from 1 App:Work @sound
1|begins within|slow --max-call 200 --thread Idle App:Work @sound
1|calldepth|slow --max-call 200 App:Work @too-deep
1|finally blocks|slow --max-call 1 App:Work @distorted
1|finally blocks|slow --max-call 200 App:Work @distorted
1|is async|slow --max-call 100 Api:Handle CASES/async-call
4|2 calls were longer|slow --max-call 150 Api:Handle CASES/steps
1|is async|slow --max-call 1s Api:Handle CASES/steps
1|is an iterator|slow --max-call 1s Api:Rows CASES/steps

0||diff --max-alloc-growth 0 @sound @sound
4|more than 5%|diff --max-alloc-growth 5% CASES/orders-before CASES/orders-after
1|no allocations|diff --max-alloc-growth 5% @sound @empty
1|ended early|diff --max-alloc-growth 5% CASES/crash-before CASES/crash
1|ended early|diff --max-alloc-growth 5% CASES/crash CASES/crash-before
0||diff --max-alloc-growth 5% @killed @killed
1|ended early|diff --max-alloc-growth 5% @killed @killed-early
0||diff --max-alloc-growth 5% --to 0.04 @sound @killed-early
3|cut|diff --max-alloc-growth 5% @sound @cut
1|nothing is left|diff --max-alloc-growth 5% --match Misspelt @sound @sound
1|before --from|diff --max-alloc-growth 5% --from 9 @sound @sound
1|nothing that can be compared|diff --max-alloc-growth 5% @sound @bare

0||diff --max-cpu-growth 0% @sound @sound
0||diff --max-cpu-growth 240 @sound @44-samples
4|more than 239|diff --max-cpu-growth 239 @sound @45-samples
1|could be chance|diff --max-cpu-growth 10% @sound @44-samples
4|more than 10%|diff --max-cpu-growth 10% CASES/few-samples-before CASES/few-samples
4|more than 1000|diff --max-cpu-growth 1000 CASES/low-rate-before CASES/low-rate
4|more than 1900|diff --max-cpu-growth 1900 CASES/low-rate-before CASES/low-rate
0||diff --max-cpu-growth 2100 CASES/low-rate-before CASES/low-rate
1|different rates|diff --max-cpu-growth 10% CASES/other-rate-before CASES/other-rate
1|no samples|diff --max-cpu-growth 10% @sound @empty
1|ended early|diff --max-cpu-growth 10% @sound @killed
3|cut|diff --max-cpu-growth 10% @sound @cut
1|nothing is left|diff --max-cpu-growth 10% --thread Idle @sound @sound
1|finally blocks|diff --max-cpu-growth 10% @distorted @distorted

0||diff --max-pause-growth 0 @sound @sound
4|more than 50|diff --max-pause-growth 50 @sound @open-pause
1|crash|diff --max-pause-growth 50 @sound @empty
1|ended early|diff --max-pause-growth 50 @sound @killed
3|cut|diff --max-pause-growth 50 @sound @cut
1|no GC pause is within|diff --max-pause-growth 50 --from 1 @sound @sound
1|held a heapshot|diff --max-pause-growth 1s CASES/orders-before CASES/orders-after

0||diff --max-heap-growth 1MB CASES/orders-before CASES/orders-after
4|more than 10kB|diff --max-heap-growth 10kB CASES/orders-before CASES/orders-after
1|no heapshots|diff --max-heap-growth 1MB CASES/orders-before @empty
1|ended early|diff --max-heap-growth 1GB CASES/orders-before CASES/stuck-finalizer
3|cut|diff --max-heap-growth 1MB LOGS/server-v17 @cut-heap
1|at exit|diff --max-heap-growth 1MB CASES/exit-only-before CASES/exit-only
END

grep . "$TMP/table" | sed "s|@|$TMP/|g; s|LOGS/\([^ ]*\)|$LOGS/\1.mlpd|g; s|CASES/\([^ ]*\)|$CASES/\1.mlpd|g" >"$TMP/rows"
while IFS='|' read -r status message words; do
    # shellcheck disable=SC2086
    run "$status" "$MLPD" $words
    if [ -n "$message" ]; then err_has "$message"; else check "has a verdict" lacks -e --max "$TMP/err"; fi
done <"$TMP/rows"

# No gate is left out of the table.
for command in $("$MLPD" --help | sed -n 's/^  \([a-z][a-z]*\)   *.*/\1/p'); do
    for option in $("$MLPD" "$command" --help | sed -n 's/^  \(--max-[-a-z]*\) .*/\1/p'); do
        [ "$command" != record ] || continue
        for status in 0 1 3 4; do
            subject="$command $option"
            check "has no row with status $status" grep -q "^$status|.*|$command .*$option " "$TMP/table"
        done
    done
done
