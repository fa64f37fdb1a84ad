# mlpd.exe, under Wine, prints what this machine's mlpd prints: each line of fuzz/commands.txt on a
# few recordings, and the first JSON line of each command on all.
# shellcheck disable=SC2086,SC2046
. tests/support/lib.sh
. tests/support/platforms.sh
. tests/support/wine.sh

make_for_windows "$WINDOWS/mlpd.exe"

# A page has a new one each time.
without_nonces() { LC_ALL=C sed '/nonce/s/\(nonce[-="]*\)[0-9a-f]*/\1/g'; }

# answer LOG LINE PROGRAM...: prints the exit status, and checksums of the output and the messages.
answer() {
    log=$1 line=$2
    shift 2
    case $line in
    *LOG*) "$@" $(printf %s "$line" | sed "s|LOG|$log|g") </dev/null ;;
    *) piped=$log && through_pipe "$@" $line ;;
    esac >"$TMP/out$half" 2>"$TMP/err$half"
    status=$?
    echo "$log, $line: $status $(without_nonces <"$TMP/out$half" | cksum) $(cksum <"$TMP/err$half")"
}

# answer_all HALF PROGRAM...: every second pair of a log and a line.
answer_all() {
    half=$1
    shift
    awk -v half="$half" 'NR % 2 == half' "$TMP/pairs" |
        while read -r log line; do answer "$log" "$line" "$@"; done >"$TMP/answers$half"
}

for log in "$LOGS"/*.mlpd "$CASES"/*.mlpd; do
    case $log in
    */tour-v17.mlpd | */server-v17.mlpd | */blazor.mlpd) cat fuzz/commands.txt ;;
    *) awk '/--json/ && !seen[$1]++' fuzz/commands.txt ;;
    esac | sed "s|^|$log |"
done >"$TMP/pairs"

for program in "$MLPD" "wine $WINDOWS/mlpd.exe"; do
    answer_all 0 $program &
    answer_all 1 $program
    wait $!
    cat "$TMP/answers0" "$TMP/answers1" >"$TMP/by_${program##*/}"
done
subject=mlpd.exe
check "few commands gave an answer" [ "$(grep -c ': 0 ' "$TMP/by_mlpd")" -gt 300 ]
while read -r here <&3 && read -r there <&4; do
    equal "$there" "$here"
done 3<"$TMP/by_mlpd" 4<"$TMP/by_mlpd.exe"
