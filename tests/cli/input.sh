# What every command does with its input, shown with `info` and `dump`.
. tests/support/lib.sh
. tests/support/input.sh

other=$LOGS/crashed-v17-x86.mlpd
"$MLPD" dump --json "$other" >"$TMP/other"

# Input that gives no answer.
: >"$TMP/empty"
each_way "$TMP/empty" 1 "is empty"
each_way tests/logs/README.md 1 "not a Mono profiler log"
make_log "$TMP/new" header:18
each_way "$TMP/new" 1 "format is newer than 17"
first_bytes 20 "$log" >"$TMP/stub"
each_way "$TMP/stub" 1 "cut short inside a header"
run 1 "$MLPD" info tests
err_has "is a directory"
run 1 "$MLPD" info "$TMP/missing"
err_has "missing: cannot open"

# Cuts and damage.
first_bytes 10000 "$log" >"$TMP/cut"
each_way "$TMP/cut" 3 "cut short inside a buffer, at offset"
run 3 "$MLPD" dump --json "$TMP/cut"
is_prefix
cp "$TMP/out" "$TMP/before_cut"
make_log "$TMP/damaged" header:17 buffer:1:0 06 00 ff 9*00 buffer:1:7 16 00
each_way "$TMP/damaged" 3 "at offset 116"
err_has "damaged in 1 place; 10 bytes were lost"
run 3 "$MLPD" dump "$TMP/damaged"
out_has heap_end
make_log "$TMP/riddled" header:17 "$(yes 'buffer:1:0 ff' | head -n 100)"
run 3 "$MLPD" info "$TMP/riddled"
err_has "damaged in 100 places"
check "a warning for every place" [ "$(wc -l <"$TMP/err")" -lt 10 ]
make_log "$TMP/bad_strings" 01 5a 50 4d 03 00 11 08 30*00 09 00 00 00 t:x buffer:1:7 16 00
each_way "$TMP/bad_strings" 3 "the file header is damaged"

# Noise, which may end like the start of a header, or hold a buffer of an earlier recording.
for noise in "t:boot" "70000*2e 01 5a 50" "buffer:1:0 06 00" "1f 8b" "01 5a 50 4d 03 00 11 08"; do
    make_log "$TMP/noise" "$noise"
    cat "$TMP/noise" "$log" >"$TMP/noisy"
    each_way "$TMP/noisy" 0 "skipped $(($(wc -c <"$TMP/noise"))) bytes"
    run 0 "$MLPD" dump --json "$TMP/noisy"
    out_is_file "$TMP/whole"
done

# Several recordings, the second of them cut inside a buffer.
cat "$log" "$TMP/cut" "$other" >"$TMP/three"
gzip -c "$TMP/three" >"$TMP/three.gz"
for file in "$TMP/three" "$TMP/three.gz"; do
    each_way "$file" 0 "holds 3 recordings"
    run 0 "$MLPD" dump --json --recording 1 "$file"
    out_is_file "$TMP/whole"
    err_is_empty
    run 3 "$MLPD" dump --json --recording 2 "$file"
    out_is_file "$TMP/before_cut"
    run_piped "$file" 0 "$MLPD" dump --json --recording=3 -
    out_is_file "$TMP/other"
    run 1 "$MLPD" info --recording 4 "$file"
    err_has "has no recording 4; it holds 3"
done
"$MLPD" dump --sorted "$other" >"$TMP/sorted"
run 0 "$MLPD" dump --sorted --recording 3 "$TMP/three"
out_is_file "$TMP/sorted"
for name in v15 v15early; do # only their roots tell these two layouts apart
    "$MLPD" dump --sorted "$LOGS/$name.mlpd" >"$TMP/sorted"
    cat "$TMP/cut" "$LOGS/$name.mlpd" "$other" >"$TMP/three"
    run 0 "$MLPD" dump --sorted --recording 2 "$TMP/three"
    out_is_file "$TMP/sorted"
done
cat "$TMP/new" "$other" >"$TMP/after_new"
run 0 "$MLPD" dump --json --recording 2 "$TMP/after_new"
out_is_file "$TMP/other"

# A log that changes under a command. `dump` fills the pipe, and waits there in its only pass with
# --json, and otherwise in its second.
# overwritten_by FILE OPTION
overwritten_by() {
    cp "$LOGS/tour-v17.mlpd" "$TMP/changing"
    { "$MLPD" dump "$2" "$TMP/changing" 2>"$TMP/err"; echo $? >"$TMP/status"; } |
        { read -r _ && dd if="$1" of="$TMP/changing" conv=notrunc 2>/dev/null && cat >"$TMP/out"; }
    subject="overwritten by $1, $2"
    equal "$(cat "$TMP/status")" 1
    err_has "was overwritten or truncated while it was being read"
}
make_log "$TMP/zeros" "$(($(wc -c <"$LOGS/tour-v17.mlpd")))*00"
for option in --json --sorted; do
    overwritten_by "$TMP/zeros" $option
    overwritten_by "$LOGS/tour-v17-boehm.mlpd" $option
done

# Text from a log or a path never reaches the terminal raw.
escape=$(printf '\033')
make_log "$TMP/e${escape}[2J" header:17 buffer:1:0 02 00 05 01 t:a%1b[2J%0a%22%5c%ff%c2%9b%e2%80%ae ff
for command in info dump; do
    run 3 "$MLPD" $command "$TMP/e${escape}[2J"
    out_has 'a\x1b[2J\x0a"\\xff\u009b\u202e'
    out_lacks "$escape"
    check "stderr has an escape" lacks "$escape" "$TMP/err"
    run 3 "$MLPD" $command --json "$TMP/e${escape}[2J"
    out_has '"a\u001b[2J\u000a\"\\\ufffd\u009b\u202e"'
    flatten
done

# Usage.
usage_error() {
    message=$1
    shift
    run 2 "$MLPD" "$@"
    err_has "$message"
    out_is_file /dev/null
}
usage_error "usage: mlpd COMMAND"
usage_error "unknown command 'frob'" frob "$log"
usage_error "LOG is missing" info
usage_error "unexpected argument" info "$log" "$log"
usage_error "unknown option '--frob'" info --frob "$log"
usage_error "--json takes no value" info --json=1 "$log"
usage_error "--recording needs N" info "$log" --recording
for number in 0 -1 1.5 "" 99999999999999999999; do
    usage_error "--recording takes a whole number" info --recording "$number" "$log"
done
run 1 "$MLPD" info -- --json
err_has "--json: cannot open"
run 0 "$MLPD" --help
out_matches '^  dump '
run 0 "$MLPD" info -h
out_has "usage: mlpd info"
run 0 "$MLPD" --version
out_matches '^mlpd [0-9]+\.[0-9]+\.[0-9]+$'
