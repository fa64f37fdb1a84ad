# mlpd snap against Mono processes that this test starts. Every port here belongs to one of them.
. tests/support/lib.sh
. tests/support/heap.sh
. tests/support/port.sh

if ! command -v mono >/dev/null || ! command -v mcs >/dev/null; then
    skip "mono and mcs are not installed"
    exit 0
fi
run 0 mcs -out:"$TMP/Snap.exe" tests/live/Snap.cs
mkfifo "$TMP/input"
ulimit -f 200000

# start_program OPTIONS: it ends when descriptor 3 is closed.
start_program() {
    : >"$TMP/said"
    timeout 100 mono "--profile=log:$1" "$TMP/Snap.exe" <"$TMP/input" >"$TMP/said" &
    program=$!
    exec 3>"$TMP/input"
}

leak_up_to() {
    echo >&3
    check "the program does not answer" eventually grep -qx "$1" "$TMP/said"
}

stop_program() {
    exec 3>&-
    wait $program
}

start_program "heapshot=ondemand,alloc,output=$TMP/live.mlpd"
leak_up_to 100
run 0 "$MLPD" snap "$TMP/live.mlpd"
out_matches 'static Depot.Parcels -> List<Parcel> -> Parcel\[\] -> Parcel x100$'
err_is_empty
leak_up_to 200
leak_up_to 300
json 0 snap "$TMP/live.mlpd"
leaf_is .from.shot 1
leaf_is .to.shot 2
class_has Parcel count_growth 200
equal "$(value_for sites class Parcel count)" 200
stop_program
run 1 "$MLPD" snap "$TMP/live.mlpd"
err_has "is gone; nothing was sent"

# Through a pipe, the process does not have the file open.
start_program "heapshot=ondemand,output=|dd bs=65536 of=$TMP/piped.mlpd 2>/dev/null"
leak_up_to 100
check "no log appears" eventually test -s "$TMP/piped.mlpd"
json 0 snap "$TMP/piped.mlpd"
leaf_is .from null
class_has Parcel count 100
stop_program

# -- A listener that tells what it is sent --

timeout 100 mono "$TMP/Snap.exe" listen >"$TMP/heard" &
listener=$!
check "the listener does not start" eventually test -s "$TMP/heard"
read -r pid port <"$TMP/heard" || exit 1

now=$(date +%s)
for gone in "$(sh -c 'echo $$')" 0xffffffff; do
    log_naming "$TMP/log" "$gone" "$port" "$now"
    run 1 "$MLPD" snap "$TMP/log"
    err_has "is gone"
done
log_naming "$TMP/log" 0 "$port" "$now"
run 1 "$MLPD" snap "$TMP/log"
err_has "names no process"
if [ -r /proc/net/tcp ]; then
    log_naming "$TMP/log" $$ "$port" "$now" # alive, but the port is another's
    run 1 "$MLPD" snap "$TMP/log"
    err_has "is not the one that writes this log"
    log_naming "$TMP/log" "$pid" "$port" $((now - 3600)) # its port, but it is younger than the log
    run 1 "$MLPD" snap "$TMP/log"
    err_has "is not the one that writes this log"
else
    skip "there is no /proc to tell one process from another"
fi

log_naming "$TMP/log" "$pid" "$port" "$now"
run 1 "$MLPD" snap --timeout 0.3 "$TMP/log"
err_has "no heapshot came in time"
check "the request does not arrive" eventually grep -q got "$TMP/heard"
equal "$(sed 1d "$TMP/heard")" "got heapshot<LF>"

# The process dies with the request in hand.
has_heard_twice() { [ "$(grep -c got "$TMP/heard")" = 2 ]; }
{
    eventually has_heard_twice
    kill $listener
} &
run 1 "$MLPD" snap "$TMP/log"
err_has "its process ended before a heapshot was whole"
wait
