# Work and output grow with the log, and no faster. Each log takes a fraction of a second if so,
# and is large enough that quadratic work would take minutes.
. tests/support/lib.sh
. tests/support/events.sh

# shellcheck disable=SC3045
briefly() { (ulimit -t 15 && exec "$MLPD" "$@"); }

# doubled TIMES WORDS...: prints the bytes of that script, 2^TIMES times over.
doubled() {
    times=$1
    shift
    make_log "$TMP/piece" "$@"
    for _ in $(seq "$times"); do
        cat "$TMP/piece" "$TMP/piece" >"$TMP/pieces" && mv "$TMP/pieces" "$TMP/piece"
    done
    cat "$TMP/piece"
}

# Two names of 1.9 MB, in 2^19 samples and as many allocations: a terabyte, if each use reads one.
make_log "$TMP/long" header:17 buffer:1:0 43 u:0 s:1 s:4096 u:64 '1900000*61' 00 \
    buffer:1:0 22 u:0 01 s:5 s:0 '1900000*62' 00
doubled 11 buffer:1:0:0:0:1 "$(yes '07 u:1 s:1 u:1 s:4100 u:0 10 u:0 s:5 s:1 u:16 u:1 s:0
    07 u:1 s:1 u:1 s:4100 u:1 s:0 10 u:0 s:5 s:1 u:16 u:1 s:0' | head -n 256)" >>"$TMP/long"
for command in cpu alloc threads 'export folded --cpu -o -' 'export trace -o -'; do
    # shellcheck disable=SC2086
    run 0 briefly $command "$TMP/long"
    check "too much output" [ "$(wc -c <"$TMP/out")" -lt 20000000 ]
done

# A recursion 2^19 deep, on which as many leaves of another method find no call of theirs.
make_log "$TMP/deep" header:17 "$(name_method 0 1 Down)"
for record_and_method in 23:1 13:2 13:1; do
    doubled 9 "buffer:7:0:0:0:${record_and_method#*:}" \
        "$(yes "${record_and_method%:*} u:1 s:0" | head -n 1024)" >>"$TMP/deep"
done
run 0 briefly cpu --json "$TMP/deep"
flatten
has_row '"Down"|524288' methods name calls

# It has 512 different stacks as far as they are listed.
{
    echo header:17 && name_method 0 1 Down && echo buffer:7:0:0:0:1
    awk 'BEGIN { for (i = 0; i < 40000; i++) print (i < 20000 ? 23 : 13), "u:1 s:0" }'
} | make_log "$TMP/deep"
run 0 briefly export folded "$TMP/deep" -o -
equal "$(awk '{ sum += $NF } END { print NR, sum }' "$TMP/out")" "512 39999"
