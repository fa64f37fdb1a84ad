# For the tests of what commands do with their input. Sourced after lib.sh.
# shellcheck shell=sh

log=$LOGS/churn-v17.mlpd
"$MLPD" dump --json "$log" >"$TMP/whole"

# is_prefix: stdout is some of the log's events, from the first.
is_prefix() {
    check "no events" [ -s "$TMP/out" ]
    first_bytes "$(wc -c <"$TMP/out")" "$TMP/whole" >"$TMP/prefix"
    out_is_file "$TMP/prefix"
}

# each_way FILE STATUS MESSAGE: for a command of one pass and one of several, by path and by pipe.
each_way() {
    for command in info "dump --json" "dump --sorted"; do
        # shellcheck disable=SC2086
        run "$2" "$MLPD" $command "$1"
        err_has "$3"
        # shellcheck disable=SC2086
        run_piped "$1" "$2" "$MLPD" $command -
        err_has "$3"
        err_has "standard input"
        [ "$2" != 1 ] || out_is_file /dev/null
    done
}

# reads_whole FILE: by path and by pipe, it gives the log's events and no message.
reads_whole() {
    run 0 "$MLPD" dump --json "$1"
    out_is_file "$TMP/whole"
    err_is_empty
    run_piped "$1" 0 "$MLPD" dump --json -
    out_is_file "$TMP/whole"
    err_is_empty
}
