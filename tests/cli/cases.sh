# Programs shaped like real faults. What is right follows from their source in tests/cases.
. tests/support/lib.sh
. tests/support/events.sh

# json COMMAND... CASE
json() {
    run 0 "$MLPD" "$@" --json
    flatten
}
first_line_has() { check "the first line lacks '$1'" includes "$(head -n 1 "$TMP/out")" "$1"; }
# says TEXT: whatever the line breaks.
says() { check "stdout does not say '$1'" includes "$(tr -s ' \n' ' ' <"$TMP/out")" "$1"; }
includes() { printf '%s\n' "$1" | grep -qF -- "$2"; }

# -- CPU --

json cpu "$CASES/blocked.mlpd"
leaf_is .methods.0.name '"P:Work ()"'
equal "$(rows methods name | grep -c 'Receive\|MonoIO:Read')" 0
equal "$(rows waits thread | head -n 3 | tr -d '\n')" '"conn""Finalizer""console"'
run 0 "$MLPD" cpu --thread conn --idle "$CASES/blocked.mlpd"
first_line_has Socket:Receive
run 1 "$MLPD" cpu --thread con "$CASES/blocked.mlpd"
err_has "did you mean 'conn'"

json cpu "$CASES/busy-native.mlpd"
leaf_is .methods.0.name '"(wrapper managed-to-native) Copy:memset (intptr,int,intptr)"'
has_row '"reader"|"[native] Copy:read (int,byte[],intptr)"' waits thread method
has_row '"poller"|"[native] Copy:usleep (int)"' waits thread method
run 0 "$MLPD" cpu "$CASES/busy-native.mlpd"
first_line_has "goes to Copy:Blit"

json cpu "$CASES/jit-start.mlpd"
leaf_is .methods.0.name '"[runtime] under P:Startup ()"'
has_row '"P:Startup ()"|0' methods name self

run 0 "$MLPD" cpu "$CASES/profiler-cost.mlpd"
says "38.2% of the samples are the profiler's own work for the option alloc"
out_lacks "no thread was running"
run 0 "$MLPD" cpu "$CASES/game-samples.mlpd"
out_lacks "profiler's own"

# P:Work has at most 0.24 of 1.17 CPU seconds, and the rest is P:Poll's.
run 0 "$MLPD" cpu --json "$CASES/spin.mlpd"
flatten
equal "$(rows methods name total | grep -E 'P:(Poll|Work)' | sort | xargs)" "P:Poll ()|80 P:Work ()|14"

run 0 "$MLPD" cpu "$CASES/thread-leak.mlpd"
first_line_has Worker:Poll

run 0 "$MLPD" cpu "$CASES/slow-page.mlpd"
says "no thread was running"
run 0 "$MLPD" cpu --to 0.4 "$CASES/slow-page.mlpd"
out_lacks "no thread was running"
run 0 "$MLPD" cpu --calls "$CASES/slow-page.mlpd"
first_line_has "Export:Page (int) or its unrecorded callees"
out_has "Methods outside callspec"
run 0 "$MLPD" cpu --calls "$LOGS/server-v17-calls.mlpd"
out_lacks "callspec"

run 0 "$MLPD" slow Export:Page "$CASES/slow-page.mlpd"
out_matches '^Call 7 .* samples under Export:Build \(int\)\.$'
json slow Export:Page "$CASES/slow-page.mlpd"
equal "$(rows calls.0.own_methods name samples)" "\"Export:Build (int)\"|$(leaf .calls.0.samples)"

# -- Sites --

json threads "$CASES/throw-helpers.mlpd"
has_row '"System.FormatException"|"Config:Number ()"|300' exceptions class caller count
has_row '"Config:Lookup ()"|200' exceptions caller count
has_row '"Config:Deref ()"|"Config:Deref ()"|100' exceptions method caller count
run 0 "$MLPD" threads "$CASES/throw-helpers.mlpd"
out_matches '300 .*Config:Number'
first_line_has "Config:Number () causes 30"
says "as System.FormatException."
json alloc "$CASES/throw-helpers.mlpd"
has_row '"System.FormatException"|"Config:Number ()"|300' sites class caller count

run 0 "$MLPD" alloc "$CASES/interpreter.mlpd"
first_line_has "Sites were not recorded"
out_has callspec
out_lacks "no managed caller"

json alloc "$CASES/stale-name.mlpd"
has_row '"M3:Main () [name in doubt]"|"K5"|6000' sites method class count
has_row '"M3:Main ()"|"K3"|4000' sites method class count

json threads "$CASES/stuck-finalizer.mlpd"
equal "$(($(leaf .finalizers.0.time) / 10000000))" 397
run 0 "$MLPD" threads "$CASES/stuck-finalizer.mlpd"
first_line_has "The finalizer of Stuck"
out_lacks "Finalizers ran for"

run 0 "$MLPD" alloc "$CASES/deadlock.mlpd"
out_lacks "not recorded"

# -- Advice --

run 1 "$MLPD" gc "$CASES/noalloc-gc.mlpd"
err_has "the option noalloc switches them off"
check "advises gc" lacks -e "--for gc" "$TMP/err"
json threads "$CASES/noalloc-gc.mlpd"
leaf_is .threads.0.collections null

run 1 "$MLPD" cpu "$CASES/killed-sampling.mlpd"
err_has "lost when the program was killed"
check "advises sample" lacks -e "--for cpu" "$TMP/err"

{ header_with gc && name_thread 1 7 Finalizer && end_thread 2 7; } | make_log "$TMP/calm"
run 0 "$MLPD" gc --max-pause 1 "$TMP/calm"
first_line_has "never paused"
run 1 "$MLPD" alloc "$LOGS/churn-v13.mlpd"
err_has "--profile=log:alloc,nocalls"

run 0 "$MLPD" gc "$CASES/slow-suspend.mlpd"
says "801.6 ms of the 802.6 ms pause at 0.254 s went to suspending threads"
run 0 "$MLPD" gc "$CASES/native-leak.mlpd"
says "the growth is in native memory"
run 0 "$MLPD" gc --max-pause 1s "$LOGS/churn-v17.mlpd"
out_lacks "native memory"
out_lacks suspending
err_is_empty
run 1 "$MLPD" gc --max-pause 1s "$CASES/two-holders.mlpd"
err_has "2 of the program's major collections held a heapshot"
first_line_has "GC pauses are just 2 major collections that held a heapshot"
out_lacks "never paused"
run 0 "$MLPD" gc "$LOGS/v04.mlpd"
says "That leaves out 3 major collections that held a heapshot"

# -- WebAssembly, and clocks --

# pauses_are CASE COUNT LONGEST_IN_100_US, from a pipe.
pauses_are() {
    run_piped "$CASES/$1.mlpd" 0 "$MLPD" gc --json -
    flatten
    equal "$(leaf .summary.gc.count) $((($(leaf .summary.gc.max) + 50000) / 100000))" "$2 $3"
}
pauses_are blazor 6 184
pauses_are wasm-calls 3 90
pauses_are own-writer-false-pause 1 131
pauses_are own-writer-lost-pause 1 7
run 1 "$MLPD" gc --follow "$CASES/blazor.mlpd"
err_has "out of order"

json cpu "$CASES/wasm-calls.mlpd"
equal "$(rows methods name calls total | awk -F '|' '/:(Layout|Open) / { printf "%s %.1f ", $2, $3 / 1e6 }')" \
    "300 316.4 300 22.9 "
run 0 "$MLPD" dump --sorted --kind method_enter,gc "$CASES/wasm-calls.mlpd"
equal "$(awk '$1 < last { steps_back++ } { last = $1 } END { print steps_back + 0 }' "$TMP/out")" 0

for command in info threads alloc; do
    run 0 "$MLPD" $command "$CASES/blazor.mlpd"
    out_has logProfilerOptions
    check "has advice for Mono" lacks -E -e '--profile|mlpd record|log:[a-z,]*(sample|counter)|snap|crashed' "$TMP/out"
done
run 0 "$MLPD" info "$CASES/wasm-once.mlpd"
says "a plain takeHeapshot method"

json info "$CASES/clock-crosses-zero.mlpd"
equal "$(($(leaf .duration) / 100000000))" 39

# Windows' clock jumps back inside a pause of 3 ms.
make_log "$TMP/jump" header:17 buffer:1:922336203685 "11 u:0 06 00 11 u:-1844671407371 09 00"
json gc "$TMP/jump"
leaf_is .summary.gc.max 3000000

# Its clock ticks once a millisecond, and its one GC pause took 0.7 ms.
run 0 "$MLPD" gc "$CASES/coarse-clock.mlpd"
says "1 pause took less than one tick"
run 0 "$MLPD" gc "$CASES/clock-crosses-zero.mlpd"
out_lacks "one tick"
