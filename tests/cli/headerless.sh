# A log that has lost its header, read with --assume-format and --assume-pointer-size.
. tests/support/lib.sh

# Its first byte is gone, so all its buffers are there. Each command answers as for the whole log.
# same_answers LOG OPTIONS COMMAND...
# shellcheck disable=SC2086
same_answers() {
    whole=$1 options=$2
    shift 2
    bytes_from 1 "$whole" >"$TMP/headless"
    for command; do
        "$MLPD" $command "$whole" >"$TMP/expected" 2>/dev/null
        run_piped "$TMP/headless" $? "$MLPD" $command $options -
        check "there is no answer" [ -s "$TMP/out" ]
        out_is_file "$TMP/expected"
        err_has "bytes before the log's first whole buffer"
    done
}
same_answers "$LOGS/server-v17.mlpd" "--assume-format 17" "dump --json" "export folded -o -"
same_answers "$LOGS/churn-v13.mlpd" "--assume-format 13" "dump --json" "gc --json"
same_answers "$LOGS/crashed-v17-x86.mlpd" "--assume-format 17 --assume-pointer-size 4" "dump --json"

# WebAssembly's buffers are put in order without the header's help: the worst pause is 18.4 ms.
bytes_from 1 "$CASES/blazor.mlpd" >"$TMP/headless"
run_piped "$TMP/headless" 0 "$MLPD" gc --assume-format 17 --assume-pointer-size 4 -
out_has "worst pause took 18.4 ms"

# A capture that starts inside a buffer, and goes on until after a restart.
make_log "$TMP/joined" 06 00 16 00 buffer:7:100 21 00 u:4096 end header:13 buffer:8:0 06 00
run 0 "$MLPD" info --json --assume-format 17 "$TMP/joined"
flatten
leaf_is .assumed true
leaf_is .offset 4
leaf_is .events 1
leaf_is .recordings 2
run 0 "$MLPD" info --assume-format 17 "$TMP/joined"
out_has "17 (assumed), 64-bit"
run 0 "$MLPD" info --json --assume-format 17 --recording 2 "$TMP/joined"
flatten
leaf_is .assumed false
leaf_is .format 13

run 1 "$MLPD" info --assume-format 17 tests/logs/README.md
err_has "is text"
run 2 "$MLPD" info --assume-format 18 "$TMP/joined"
err_has "takes 1 to 17"
run 2 "$MLPD" info --assume-format 17 --assume-pointer-size 32 "$TMP/joined"
err_has "takes 4 or 8"
run 2 "$MLPD" info --assume-pointer-size 4 "$TMP/joined"
err_has "needs --assume-format"

: >"$TMP/said"
"$MLPD" dump --follow "$TMP/headless" 2>"$TMP/said" &
check "a follower waits in silence" eventually grep -q "waiting for a header.*--assume-format" "$TMP/said"
kill $!
wait

# The names of the runtime's threads are lost with the first kilobytes, but the exit is still known.
bytes_from 5000 "$LOGS/churn-v17.mlpd" >"$TMP/nameless"
run 0 "$MLPD" gc --assume-format 17 --max-pause 100 "$TMP/nameless"
out_has "the worst pause took 93.3 ms"
