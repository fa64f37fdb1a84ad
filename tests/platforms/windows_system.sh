# What mlpd.exe asks of Windows, under Wine: paths, pipes, a child, following, and a command port.
. tests/support/lib.sh
. tests/support/platforms.sh
. tests/support/port.sh
. tests/support/wine.sh

make_for_windows "$WINDOWS/mlpd.exe"
exe() { timeout 60 wine "$WINDOWS/mlpd.exe" "$@"; }
log=$LOGS/server-v17.mlpd
"$MLPD" dump --json "$log" >"$TMP/whole"
"$MLPD" export pprof -o "$TMP/export" "$log"

# -- Names in any script, and paths beyond 260 characters --

folder="$TMP/журнал 日本語 😀"
mkdir "$folder"
cp "$log" "$folder/é.mlpd"
run 0 exe dump --json "$folder/é.mlpd"
out_is_file "$TMP/whole"
run 0 exe dump --json - <"$log"
out_is_file "$TMP/whole"
run 1 exe info "$folder/ñ"
err_has "$folder/ñ: cannot open: No such file"
run 1 exe info "$folder"
err_has "is a directory"

# -- Replacing a file --

mkdir "$folder/out"
for name in ü "$(printf '%0250d' 0)"; do
    for _ in new old; do
        run 0 exe export pprof -o "$folder/out/$name" "$log"
        check "the export differs" cmp -s "$folder/out/$name" "$TMP/export"
        echo old >"$folder/out/$name"
    done
    run 1 exe export pprof -o "$folder/out/$name" tests/logs/README.md
    equal "$(ls -A "$folder/out") $(cat "$folder/out/$name")" "$name old"
    rm "$folder/out/$name"
done
run 2 exe export pprof -o "$folder/É.MLPD" "$folder/é.mlpd"
err_has "is the log itself"
run 0 exe export pprof -o NUL "$log"
run 1 exe export pprof -o "$folder/missing/file" "$log"
err_has "cannot write"

# -- An unpacker, and Windows' own pipes --

packed=tests/logs/tour-v17.mlpd.gz
run 1 exe info $packed
err_has "gzip cannot be run"
mkdir "$TMP/bin"
run 0 $MINGW -static tests/platforms/windows/gzip.c -lz -o "$TMP/bin/gzip.exe"
export WINEPATH="Z:$TMP/bin"
"$MLPD" dump --json --sorted $packed >"$TMP/tour"
run 0 exe dump --json --sorted $packed
out_is_file "$TMP/tour"
first_bytes 200000 $packed >"$TMP/cut.gz"
run 3 exe gc "$TMP/cut.gz"
err_has "gzip stopped after"
err_has "bytes: the stream is cut"

# An entry of the PATH may be quoted, and an empty one is not the current folder.
exe_path=$(cd "$WINDOWS" && pwd)/mlpd.exe
cp $packed "$TMP/bin/log.gz"
# with_path PATH: reads a log in the folder that has gzip.exe.
with_path() {
    printf '@set PATH=%s\r\n@"Z:%s" info log.gz\r\n' "$1" "$exe_path" >"$TMP/bin/read.bat"
    (cd "$TMP/bin" && timeout 60 wine cmd /c read.bat)
}
for path in 'C:\none;;C:\windows' ';C:\windows' 'C:\windows;' 'C:\windows;"";C:\none'; do
    run 1 with_path "$path"
    err_has "gzip cannot be run"
done
mkdir "$TMP/a;b c"
cp "$TMP/bin/gzip.exe" "$TMP/a;b c"
run 0 with_path "C:\\none;\"Z:$TMP/a;b c\";C:\\windows"
gzip -c $packed >"$TMP/twice.gz"
run 0 wine cmd /c "gzip | $(echo "$WINDOWS" | tr / '\134')\\mlpd.exe dump --json --sorted -" <"$TMP/twice.gz"
out_is_file "$TMP/tour"

# -- Following a file that grows, and is then cut --

first_bytes 100000 "$log" >"$TMP/growing"
timeout 60 wine "$WINDOWS/mlpd.exe" dump --json --follow "$TMP/growing" >"$TMP/followed" 2>"$TMP/said" &
follower=$!
subject=follow
check "nothing is printed" eventually test -s "$TMP/followed"
bytes_from 100000 "$log" >>"$TMP/growing"
check "not all is printed" eventually cmp -s "$TMP/followed" "$TMP/whole"
: >"$TMP/growing"
check "the cut is not noticed" eventually grep -q "truncated; starting again" "$TMP/said"
cat "$log" >>"$TMP/growing"
cat "$TMP/whole" "$TMP/whole" >"$TMP/both"
check "the new log is not printed" eventually cmp -s "$TMP/followed" "$TMP/both"
kill -INT $follower # which Wine makes a Ctrl-C
check "Ctrl-C is a failure" wait $follower

# -- snap, against a listener of our own --

run 0 $MINGW tests/platforms/windows/listener.c -lws2_32 -o "$TMP/listener.exe"
mkfifo "$TMP/life"
timeout 60 wine "$TMP/listener.exe" <"$TMP/life" >"$TMP/heard" &
listener=$!
exec 3>"$TMP/life"
check "the listener does not start" eventually test -s "$TMP/heard"
read -r pid port <"$TMP/heard" || exit 1

log_naming "$TMP/live" "$pid" "$port" $(($(date +%s) - 3600))
run 1 exe snap "$TMP/live"
err_has "is not the one that writes this log"
log_naming "$TMP/live" "$pid" "$port" "$(date +%s)"
{
    eventually grep -qx heapshot "$TMP/heard"
    make_log "$TMP/shot" buffer:1:9 22 00 01 s:16 00 00 t:Parcel 06 00 26 s:96 s:16 u:24 00 16 00 \
        11 00 09 01 # a shot, and the end of its pause
    cat "$TMP/shot" >>"$TMP/live"
} 3>&- &
run 0 exe snap --json --timeout 20 "$TMP/live"
out_has '"Parcel"'
equal "$(sed 1d "$TMP/heard")" heapshot
exec 3>&-
check "the listener failed" wait $listener
run 1 exe snap "$TMP/live"
err_has "is gone; nothing was sent"
