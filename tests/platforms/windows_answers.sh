# mlpd.exe, under Wine, prints what this machine's mlpd prints: each line of fuzz/commands.txt on a
# few recordings, and the first JSON line of each command on all.
# shellcheck disable=SC2086,SC2046
. tests/support/lib.sh
. tests/support/platforms.sh
. tests/support/wine.sh

make_for_windows "$WINDOWS/mlpd.exe"
run 0 $MINGW -Wl,--wrap=main,--wrap=exit,--wrap=system_start tests/platforms/windows/many.c \
    $(printf '%s\n' tools/*.c tools/*/*.c | sed "s|^|$WINDOWS/objects/|; s/c$/o/") \
    "$WINDOWS/generated/page.c" -Itools -lws2_32 -liphlpapi -o "$TMP/many.exe"

# Each of these takes lists of words that end in a comma, and prints what each gives and its status.
here() {
    words=
    for word; do
        [ "$word" = , ] || { words="$words $word" && continue; }
        "$MLPD" $words
        echo "exit status $?"
        words=
    done
}
under_wine() { wine "$TMP/many.exe" "$@"; }

# A page has a new nonce each time.
digest() { LC_ALL=C sed '/nonce/s/\(nonce[-="]*\)[0-9a-f]*/\1/g' "$1" | cksum; }

# agree COMMAND_HERE COMMAND_THERE ARGUMENT...
agree() {
    first=$1 second=$2
    shift 2
    $first "$@" >"$TMP/expected" 2>"$TMP/expected_messages" </dev/null
    run $? $second "$@" </dev/null
    subject="$log: $(cmp "$TMP/out" "$TMP/expected")"
    equal "$(digest "$TMP/out")" "$(digest "$TMP/expected")"
    equal "$(cat "$TMP/err")" "$(cat "$TMP/expected_messages")"
    answers=$((answers + $(grep -ac 'exit status 0$' "$TMP/out")))
}

answers=0
awk '/--json/ && !seen[$1]++' fuzz/commands.txt | sed 's/ -$/ LOG/' >"$TMP/few"
grep LOG fuzz/commands.txt >"$TMP/all"
for log in "$LOGS"/*.mlpd "$CASES"/*.mlpd; do
    case $log in
    */tour-v17.mlpd | */server-v17.mlpd | */blazor.mlpd)
        lines=$TMP/all piped=$log
        grep -v LOG fuzz/commands.txt >"$TMP/on_pipes"
        while read -r line; do
            agree "through_pipe $MLPD" "through_pipe wine $WINDOWS/mlpd.exe" $line
        done <"$TMP/on_pipes"
        ;;
    *) lines=$TMP/few ;;
    esac
    agree here under_wine $(sed "s|LOG|$log|g; s/$/ ,/" "$lines")
done
subject=mlpd.exe
check "few commands gave an answer" [ $answers -gt 300 ]
