# Every command of fuzz/commands.txt, on logs with seeded cuts and changed bytes. With arguments,
# such as the fuzzer's queue, it takes those logs as they are.
. tests/support/lib.sh
. fuzz/seeds.sh

is_answer_or_refusal() { [ "$1" = 0 ] || [ "$1" = 1 ] || [ "$1" = 3 ]; }

is_json_document() {
    flatten "$TMP/out"
    check "the JSON is empty" [ -s "$TMP/flat" ]
}

# A sanitizer's report must not pass for a refusal.
export ASAN_OPTIONS="${ASAN_OPTIONS:-}:exitcode=99" UBSAN_OPTIONS="${UBSAN_OPTIONS:-}:exitcode=99"

# survives FILE LINE: the line ends in LOG, in LOG LOG or in -. Of two logs, the first is a sound
# one, so that they differ.
# shellcheck disable=SC2086
survives() {
    piped=$1 subject="$2 ($1)"
    case $2 in
    *"LOG LOG") "$MLPD" ${2%LOG LOG} "$TMP/sound" "$1" ;;
    *LOG) "$MLPD" ${2%LOG} "$1" ;;
    *) through_pipe "$MLPD" $2 ;;
    esac >"$TMP/out" 2>"$TMP/err" </dev/null
    status=$?
    check "exit status $status" is_answer_or_refusal $status
    [ $status = 0 ] || check "no message" [ -s "$TMP/err" ]
    [ $status != 1 ] || check "damage is taken for a change" lacks "was overwritten" "$TMP/err"
    case "$status $2" in
    [03]" dump --json"*) [ ! -s "$TMP/out" ] || flatten "$TMP/out" ;; # a line for each event, if any
    [03]*--json* | [03]*trace* | [03]*heapsnapshot*) is_json_document ;;
    [03]" dump"*) ;;
    [03]*) check "no output" [ -s "$TMP/out" ] ;;
    esac
}

survives_all() {
    while read -r words; do survives "$1" "$words"; done <fuzz/commands.txt
}

FORMAT=17
{ seed_threads && seed_heap | sed '1s/header:17//'; } | make_log "$TMP/sound"

if [ $# -gt 0 ]; then
    for log; do survives_all "$log"; done
    exit 0
fi

"$MLPD" --help | awk '/^  [a-z]/ && $1 != "snap" && $1 != "record" { print ($1 == "export" ? $1 " " $2 : $1) }' \
    >"$TMP/commands"
check "--help lists no command" [ -s "$TMP/commands" ]
while read -r name; do
    check "fuzz/commands.txt lacks $name" grep -q "^$name " fuzz/commands.txt
done <"$TMP/commands"

# draw LIMIT: sets `drawn` to the next number below it.
state=1
draw() {
    state=$((state * 75 % 65537))
    drawn=$((state % $1))
}

# change_byte FILE: one after the file header's fixed part.
change_byte() {
    draw 256
    byte=$(printf %o $drawn)
    draw $(($(wc -c <"$1") - 40))
    printf '%b' "\\0$byte" | dd of="$1" bs=1 seek=$((40 + drawn)) conv=notrunc 2>/dev/null
}

make_seeds "$TMP"
for log in "$TMP/heap-13" "$TMP/heap-17" "$TMP/threads" "$TMP/counters" \
    "$LOGS/crashed-v17-x86.mlpd" tests/logs/plain-v17.mlpd.gz; do
    damaged=$TMP/damaged-$(basename "$log")
    draw "$(wc -c <"$log")"
    first_bytes $drawn "$log" >"$damaged"
    survives_all "$damaged"
    cat "$log" >"$damaged"
    for _ in 1 2 3; do
        change_byte "$damaged"
        survives_all "$damaged"
    done
done

for number in $(seq 12); do
    seed_nonsense "$number" | make_log "$TMP/nonsense-$number"
    survives_all "$TMP/nonsense-$number"
done
