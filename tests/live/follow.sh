# `dump --follow` and `gc --follow` on the log of a running Mono, which collects when told to.
. tests/support/lib.sh

if ! command -v mono >/dev/null || ! command -v mcs >/dev/null; then
    skip "needs mono and mcs"
    exit 0
fi
run 0 mcs -out:"$TMP/Stepper.exe" tests/programs/Stepper.cs

mkfifo "$TMP/steps"
(
    ulimit -f 100000
    exec timeout 120 mono --profile="log:gc,output=$TMP/log" "$TMP/Stepper.exe" <"$TMP/steps"
) &
mono=$!
exec 3>"$TMP/steps"
subject=mono
check "no log appears" eventually test -e "$TMP/log"

"$MLPD" dump --follow --json "$TMP/log" >"$TMP/dump" 2>"$TMP/dump.err" 3>&- &
dump=$!
"$MLPD" gc --follow "$TMP/log" >"$TMP/gc" 2>"$TMP/gc.err" 3>&- &
gc=$!

has_lines() { [ "$(grep -cE -- "$2" "$1")" = "$3" ]; }

# Mono is waiting for its next line, so whatever shows has been read from an unfinished log.
for step in 1 2 3; do
    echo >&3
    subject="step $step"
    check "gc lacks the collection" eventually has_lines "$TMP/gc" ' major .* gc +stepper$' $step
    check "dump lacks its end" eventually has_lines "$TMP/dump" '"end","generation":1' $step
done

exec 3>&-
subject="exit"
check "mono failed" wait $mono
run 0 "$MLPD" dump --json "$TMP/log"
check "dump differs from that of the whole log" eventually cmp -s "$TMP/out" "$TMP/dump"
check "gc lacks the collection at exit" eventually has_lines "$TMP/gc" ' major .* shutdown ' 1

subject=interrupt
kill $dump $gc
check "dump failed" wait $dump
check "gc failed" wait $gc
check "gc lacks its summary" grep -q ' nursery, 4 major$' "$TMP/gc"
equal "$(cat "$TMP/dump.err" "$TMP/gc.err")" ""
