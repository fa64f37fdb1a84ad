# Work and output grow with the log, and no faster. Quadratic work here would run out of time.
. tests/support/lib.sh
. tests/support/events.sh

# One name of 400 kB, in 40,000 samples and allocations.
make_log "$TMP/long" header:17 buffer:1:0 43 u:0 s:1 s:4096 u:64 '400000*61' 00 \
    22 u:0 01 s:5 s:0 '400000*62' 00 \
    "$(awk 'BEGIN { for (i = 0; i < 40000; i++) print "07 u:1 s:1 u:1 s:4100 u:" i % 2, (i % 2 ? "s:0" : ""), "10 u:0 s:5 s:1 u:16 u:1 s:0" }')"
for command in cpu alloc threads 'export folded --cpu -o -' 'export trace -o -'; do
    # shellcheck disable=SC2086
    run 0 "$MLPD" $command "$TMP/long"
    check "too much output" [ "$(wc -c <"$TMP/out")" -lt 2000000 ]
done

# A recursion 20,000 deep has 512 different stacks as far as they are listed.
{
    echo header:17 && name_method 0 1 Down && echo buffer:7:0:0:0:1
    awk 'BEGIN { for (i = 0; i < 40000; i++) print (i < 20000 ? 23 : 13), "u:1 s:0" }'
} | make_log "$TMP/deep"
run 0 "$MLPD" export folded "$TMP/deep" -o -
equal "$(awk '{ sum += $NF } END { print NR, sum }' "$TMP/out")" "512 39999"
