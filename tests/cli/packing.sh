# Logs that are compressed or padded.
. tests/support/lib.sh
. tests/support/input.sh

# pad FILE WORDS: writes $TMP/padded.
pad() {
    make_log "$TMP/padding" "$2"
    cat "$1" "$TMP/padding" >"$TMP/padded"
}

# -- Compression is known by its bytes, not by its name --

cp "$log" "$TMP/plain.gz"
reads_whole "$TMP/plain.gz"
: >"$TMP/empty"
"$MLPD" gc --json "$log" >"$TMP/gc"
for packer in gzip xz zstd bzip2; do
    command -v $packer >/dev/null || { skip "$packer is not installed" && continue; }
    packed=$TMP/$packer.mlpd
    $packer -c <"$log" >"$packed"
    reads_whole "$packed"
    run 0 "$MLPD" dump --json - <"$packed"
    out_is_file "$TMP/whole"
    first_bytes 5000 "$log" | $packer -c >"$TMP/two_streams"
    bytes_from 5000 "$log" | $packer -c >>"$TMP/two_streams"
    reads_whole "$TMP/two_streams"

    for padding in 0a "0d 0a" "3*00" "100*1a" "70000*ff" "600000*00 0a"; do
        pad "$packed" "$padding"
        run 0 "$MLPD" gc --json "$TMP/padded"
        out_is_file "$TMP/gc"
        err_is_empty
    done

    first_bytes $(($(wc -c <"$packed") - 4)) "$packed" >"$TMP/no_trailer"
    each_way "$TMP/no_trailer" 3 "$packer stopped after"
    pad "$TMP/no_trailer" 0a
    run 3 "$MLPD" info "$TMP/padded"
    first_bytes 12 "$packed" >"$TMP/stub"
    each_way "$TMP/stub" 1 "$packer failed: "
    err_has "$($packer -dc <"$TMP/stub" 2>&1 | sed -n 's/ *$//; /./{p;q;}')" # its own words

    # Damage is not excused by padding, nor a second stream dropped after it.
    { first_bytes 9000 "$packed" && printf damage && bytes_from 9006 "$packed"; } >"$TMP/damaged"
    pad "$TMP/damaged" "0d 0a"
    "$MLPD" info "$TMP/padded" >"$TMP/out" 2>"$TMP/err"
    check "damage passes" [ $? != 0 ]
    for padding in 0a "3*00" "200000*ff"; do
        pad "$packed" "$padding"
        cat "$TMP/padded" "$TMP/padded" >"$TMP/twice"
        if [ $packer = xz ]; then each_way "$TMP/twice" 3 "xz stopped after"; else
            each_way "$TMP/twice" 3 "follow padding, at offset $(($(wc -c <"$TMP/padded")));"
        fi
    done

    $packer -c <"$TMP/empty" >"$TMP/nothing"
    each_way "$TMP/nothing" 1 "is empty"
    run 1 env PATH="$TMP" "$MLPD" info "$packed"
    err_has "$packer cannot be run"
done

packed=$TMP/gzip.mlpd
first_bytes 20000 "$packed" >"$TMP/cut"
run 3 "$MLPD" dump --json "$TMP/cut"
is_prefix
pad "$packed" t:a%20signature
each_way "$TMP/padded" 3 "12 bytes were lost"
first_bytes $(($(wc -c <"$packed") - 8)) "$packed" >"$TMP/bad_sum"
printf 1234 >>"$TMP/bad_sum"
tail -c 4 "$packed" >>"$TMP/bad_sum"
each_way "$TMP/bad_sum" 3 "gzip stopped after 99159 bytes: gzip: "

# -- A sound file is not blamed for its unpacker --

run 0 env GZIP=-k "$MLPD" gc --json "$packed"
out_is_file "$TMP/gc"
if command -v zstd >/dev/null; then
    piped=$log && through_pipe zstd --long=28 >"$TMP/wide_window"
    reads_whole "$TMP/wide_window"
fi
mkdir "$TMP/bin"
printf '#!/bin/sh\nhead -c 50000 "%s"\nkill -KILL $$\n' "$log" >"$TMP/bin/gzip"
chmod +x "$TMP/bin/gzip"
run 1 env PATH="$TMP/bin:$PATH" "$MLPD" gc "$packed"
equal "$(cat "$TMP/out" "$TMP/err")" "mlpd: $packed: gzip was killed before it had finished"

if env --ignore-signal=CHLD true 2>/dev/null; then
    run 0 env --ignore-signal=CHLD "$MLPD" info "$packed"
    err_is_empty
    run 3 env --ignore-signal=CHLD "$MLPD" info "$TMP/bad_sum"
else
    skip "env cannot ignore a signal"
fi

# -- Padding --

"$MLPD" info --json "$log" >"$TMP/info"
for padding in 0a "0d 0a" 00 "511*00" "127*1a" "300000*ff" "100*1a 200000*00 0a"; do
    pad "$log" "$padding"
    reads_whole "$TMP/padded"
    run_piped "$TMP/padded" 0 "$MLPD" info --json -
    out_is_file "$TMP/info"
done

# Between recordings. Input is read 60,000 bytes at a time, and the header falls around such an edge.
for gap in 1 20830 20841 20850 200000; do
    pad "$log" "$gap*00"
    cat "$TMP/padded" "$TMP/padded" >"$TMP/twice"
    for recording in 1 2; do
        run 0 "$MLPD" dump --json --recording $recording "$TMP/twice"
        out_is_file "$TMP/whole"
        run_piped "$TMP/twice" 0 "$MLPD" dump --json --recording $recording -
        out_is_file "$TMP/whole"
    done
    pad "$log" "$gap*00 78"
    cat "$TMP/padded" "$log" >"$TMP/twice"
    each_way "$TMP/twice" 3 "damaged in 1 place; $((gap + 1)) bytes were lost"
done

# What only looks like it is damage, and costs no more than itself.
for gap in 7 200000; do
    make_log "$TMP/gap" header:17 buffer:1:0 06 00 end "$gap*00" buffer:1:7 16 00 end "9*1a"
    each_way "$TMP/gap" 3 "damaged in 1 place; $gap bytes were lost"
    run 3 "$MLPD" dump "$TMP/gap"
    out_has heap_end
done
pad "$log" "100*00 78"
each_way "$TMP/padded" 3 "101 bytes were lost"

# A buffer that was cut and then padded is not whole.
make_log "$TMP/cut_padded" header:17 buffer:1:0 06 00 "100*ff" end "100*ff"
run 3 "$MLPD" info "$TMP/cut_padded"
make_log "$TMP/cut_padded" header:17 buffer:1:0 16 01 "100*00" end "100*00"
run 3 "$MLPD" info "$TMP/cut_padded"
