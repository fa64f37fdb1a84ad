# What held threads up, in `mlpd report` and `mlpd threads`. The truths are in tests/cases.
. tests/support/lib.sh
. tests/support/events.sh

# leads CASE PATTERN: the costliest finding of the first screen.
leads() {
    run 0 env COLUMNS=1000 "$MLPD" report "$CASES/$1.mlpd"
    out_matches "^  1\. +$2"
}

# table LOG OPTION...
table() {
    log=$1
    shift
    run 0 "$MLPD" threads --json "$@" "$log"
    flatten
}

# tenths PATH: a time in tenths of a second, rounded.
tenths() { echo $((($(leaf "$1") + 50000000) / 100000000)); }

leads starved "For 55[0-9.]* ms, 12 threads waited for a task's .Result in Handler:Get .* starved the thread pool"
out_lacks "App:Main"
leads long-holder "For 2[45][0-9.]* ms, thread Main waited for a lock in Server:Tick .* WorldGen in Server:Convert"
out_lacks "Server:Save"
leads lock-order ".*as in a deadlock: thread Joiner in Server:Spawn .* thread Saver in Server:ListPlayers .* 3 threads in Server:Chat .* cannot show holders; a heapshot"
leads deadlock ".*thread payroll in Bank:Transfer .* thread refunds in Bank:Transfer"
leads stuck-finalizer "The finalizer of Stuck"
leads throw-helpers "Config:Number "
leads blocked ".*P:Work"
leads held-up "Threads were in a deadlock .* Pay .* lock Audit, which Refund holds; .* Refund .* lock Ledger, which Pay holds; and 2 more\."

table "$CASES/held-up.mlpd"
equal "$(rows stuck method threads class holder in_cycle | sort)" '"Bank:Balance ()"|2|"Ledger"|"Pay"|false
"Bank:Pay ()"|1|"Audit"|"Refund"|true
"Bank:Refund ()"|1|"Ledger"|"Pay"|true'
equal "$(rows waits kind method threads holder_method | head -n 2)" '"semaphore"|"Db:Query ()"|3|null
"reader-writer lock"|"Cache:Get ()"|2|"Cache:Reload ()"'
equal "$(tenths .waits.0.total) $(tenths .waits.1.time) $(tenths .waits.1.total)" "15 5 10"
table "$CASES/held-up.mlpd" --match Cache
equal "$(rows waits method)" '"Cache:Get ()"'
table "$CASES/held-up.mlpd" --thread Query --to 0.33
equal "$(leaf .waits.0.kind) $(tenths .waits.0.time) $(leaf .stuck.length)" '"semaphore" 3 0'

run 0 "$MLPD" report "$CASES/idle-workers.mlpd"
out_lacks waited
table "$CASES/idle-workers.mlpd"
equal "$(rows waits kind | grep -vc '"lock"')" 0

# Its 15 sleeping threads each get a ThreadAbortException at exit.
run 0 "$MLPD" threads "$CASES/thread-leak.mlpd"
out_lacks "causes"

# Samples by the CPU clock do not measure waits.
table "$CASES/blocked.mlpd"
equal "$(leaf .waits) $(leaf .stuck)" "null null"

# One site's waits on two locks overlap from 300 to 400 ms. A timeout long before the end is not stuck.
ms=1000000
{
    header_with monitor && name_method 0 1 Shop:Buy
    contend $((100 * ms)) 7 8 1 && acquire $((400 * ms)) 7 8
    contend $((300 * ms)) 8 16 1 && give_up $((1500 * ms)) 8 16
    start_thread $((3000 * ms)) 9
} | make_log "$TMP/two-locks"
table "$TMP/two-locks"
equal "$(rows waits time total threads) $(leaf .stuck.length)" "$((1400 * ms))|$((1500 * ms))|2 0"

# -- The same wait holds up work or not, by its thread and its depth --

# waits_in THREAD MAIN_CALL CALL FRAME...: the method that is blamed when, for half a second, that
# thread is in CALL of the library under these frames. Main is in MAIN_CALL, or it is that thread.
waits_in() {
    thread=$1 main_call=$2 call=$3
    shift 3
    {
        header_with sample-real && name_thread 0 1 Main && name_thread 0 2 "$thread"
        name_method 0 1 App:Outer && name_method 0 2 App:Inner && name_method 0 3 App:Deep
        name_method 0 8 "(wrapper%20managed-to-native)%20System.$main_call"
        name_method 0 9 "(wrapper%20managed-to-native)%20System.$call"
        for round in $(seq 50); do
            [ "$thread" = Main ] || sample $((round * 10 * ms)) 1 0x7000 8 1
            sample $((round * 10 * ms)) 2 0x7000 9 "$@"
        done
        end_thread $((501 * ms)) 2
    } | make_log "$TMP/waits"
    table "$TMP/waits"
    blamed=$(rows waits method)
}
sleep=Threading.Thread:Sleep join=Threading.Thread:Join receive=Net.Sockets.Socket:Receive
while read -r truth thread main_call call frames; do
    # shellcheck disable=SC2086
    waits_in "$thread" "$main_call" "$call" $frames
    subject="$thread in $call under $frames"
    equal "${blamed:-none}" "$truth"
done <<END
none        Main          -      $sleep   1
"App:Inner" Main          -      $sleep   2 1
none        poller        $join  $sleep   2 1
"App:Inner" client        $join  $receive 2 1
none        server        $sleep $receive 2 1
none        listener      $join  Net.Sockets.Socket:Accept 3 2 1
none        worker        $join  Threading.WaitHandle:WaitOne 3 2 1
"App:Outer" Thread%20Pool $join  Threading.Tasks.Task:Wait%20() 1
END
