# Where output goes, and that nothing is lost on the way.
. tests/support/lib.sh

log=$LOGS/server-v17.mlpd
export_to() { "$MLPD" export folded -o "$1" "$log"; }
export_to - >"$TMP/export"
check "there is no export" [ -s "$TMP/export" ]
holds_export() { check "$1 is not the export" cmp -s "$1" "$TMP/export"; }

# A descriptor is written where the shell left it.
{ echo before && cat "$TMP/export" && echo after; } >"$TMP/expected"
ln -s /dev/stdout "$TMP/to_stdout"
for name in /dev/stdout /dev/fd/1 "$TMP/to_stdout"; do
    subject="-o $name"
    echo before >"$TMP/appended"
    export_to "$name" >>"$TMP/appended"
    echo after >>"$TMP/appended"
    check "appending lost something" cmp -s "$TMP/appended" "$TMP/expected"
    { echo before && export_to "$name" && echo after; } >"$TMP/grouped"
    check "a group lost something" cmp -s "$TMP/grouped" "$TMP/expected"
done
echo before >"$TMP/appended"
export_to /dev/fd/7 7>>"$TMP/appended"
echo after >>"$TMP/appended"
check "descriptor 7 lost something" cmp -s "$TMP/appended" "$TMP/expected"

# Closed standard streams. The cut log has warnings, and the pipe needs a scratch file.
first_bytes 300000 "$log" >"$TMP/cut"
without_stderr() { "$@" 2>&-; }
without_stdout() { "$@" >&-; }
for format in folded trace; do
    "$MLPD" export $format -o "$TMP/expected" - <"$TMP/cut" 2>/dev/null
    run 3 without_stderr "$MLPD" export $format -o "$TMP/quiet" - <"$TMP/cut"
    check "a warning is in the export" cmp -s "$TMP/quiet" "$TMP/expected"
    run_piped "$TMP/cut" 3 without_stderr "$MLPD" export $format -o "$TMP/quiet" -
    check "a warning is in the export" cmp -s "$TMP/quiet" "$TMP/expected"
done
run_piped "$log" 1 without_stdout "$MLPD" info -
err_has "cannot write"
run 1 "$MLPD" info - <&-
err_has "standard input: cannot"

# Links stay, whether or not their target exists.
mkdir "$TMP/folder"
ln -s folder/second "$TMP/first"
ln -s ../target "$TMP/folder/second"
for _ in dangling existing; do
    run 0 export_to "$TMP/first"
    check "the link is gone" [ -L "$TMP/first" ]
    check "the second link is gone" [ -L "$TMP/folder/second" ]
    holds_export "$TMP/target"
    echo old >"$TMP/target"
done
ln -s loop "$TMP/loop"
run 1 export_to "$TMP/loop"
err_has "cannot write"

long=$(printf '%0250d' 0)
run 0 export_to "$TMP/$long"
holds_export "$TMP/$long"

# A write that fails leaves the old file, and nothing else.
# In a build that counts branches, the counts would be cut too, so they go elsewhere.
with_little_room() { (export GCOV_PREFIX="$TMP/counts" && ulimit -f 1 && "$@"); }
mkdir "$TMP/tight"
echo old >"$TMP/tight/file"
run 1 with_little_room export_to "$TMP/tight/file"
err_has "cannot write"
equal "$(ls -A "$TMP/tight") $(cat "$TMP/tight/file")" "file old"

# So does a signal. The command has begun its file, and waits for the rest of the log.
has_begun() { [ "$(ls -A "$TMP/tight")" != file ]; }
mkfifo "$TMP/slow"
subject=SIGTERM
"$MLPD" gc --svg "$TMP/tight/file" "$TMP/slow" >"$TMP/out" 2>"$TMP/err" &
exec 3>"$TMP/slow"
cat "$TMP/cut" >&3
check "no file is begun" eventually has_begun
kill -TERM $!
exec 3>&-
wait $! 2>/dev/null
equal "$? $(ls -A "$TMP/tight") $(cat "$TMP/tight/file")" "143 file old"

into() {
    target=$1
    shift
    "$@" >"$target"
}
if [ -w /dev/full ]; then
    for words in "info $log" "dump $log" "dump --json $log" "dump --help" --version; do
        # shellcheck disable=SC2086
        run 1 into /dev/full "$MLPD" $words
        err_has "cannot write"
    done
fi
run_piped "$log" 1 env TMPDIR="$TMP/missing" "$MLPD" dump --sorted -
err_has TMPDIR
