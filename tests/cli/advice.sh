# Advice for a log whose options fell into one of Mono's traps.
. tests/support/lib.sh
. tests/support/events.sh

# advises OPTIONS COMMAND TEXT: for a log with these options and none of the events.
advises() {
    make_log "$TMP/log" "$(header_with "$1")" "$(name_thread 1000 1 Main)"
    # shellcheck disable=SC2086
    run 1 "$MLPD" $2 "$TMP/log"
    err_has "$3"
}

advises callspec=M:Game:Frame cpu "callspec records nothing without calls"
advises calls,callspec=N:Shop cpu "N: misses inner namespaces"
advises calls,nocalls cpu "they were switched on"
advises heapshot=5s heap "Mono rejected the value"
advises heapshot=100,gc heap "Mono rejected the value"
advises heapshot=100ms,gc heap "none came due"
advises heapshot=ondemand,output=/a/mlpd-recording-b/c heap "the program ended before the first"
advises gc "slow Shop.Outer/Inner:Step" "log:nodefaults,gc,calls,callspec=M:Inner:Step"

# Mono 4.8 does not run a program that is given gc or nodefaults.
run 0 env COLUMNS=1000 "$MLPD" info "$LOGS/v13.mlpd"
out_has "--profile=log:"
check "advises an unknown option" lacks -E 'log:([a-z=0-9/]*,)*(gc|nodefaults)' "$TMP/out"
run 0 env COLUMNS=1000 "$MLPD" info "$LOGS/plain-v17.mlpd"
equal "$(grep -c 'profile=log:' "$TMP/out")" "$(grep -c 'profile=log:nodefaults,' "$TMP/out")"

# 6,000 calls in 12 microseconds.
busy_calls() {
    make_log "$TMP/log" "$(header_with "$1")" "$(name_method 1000 8 A:B)" buffer:1:1000:0:0:8 \
        "$(awk 'BEGIN { for (i = 0; i < 6000; i++) print "23 01 00 13 01 00" }')"
    run 0 env COLUMNS=1000 "$MLPD" report "$TMP/log"
}
busy_calls calls,callspec=M:Outer/Inner:Step,gc
out_has "Mono dropped the callspec"
busy_calls 'calls,callspec="M:A:B,M:C:D",output=a/b'
out_has "logging of 6,000 calls"
out_lacks "dropped"
