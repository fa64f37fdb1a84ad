# mlpd report: the findings, and the page as a file. tests/page/ opens it in a browser.
. tests/support/lib.sh
. tests/support/events.sh

# -- Findings --

# Tour.cs spins for 300 ms. Each finding is a sentence of the command that it names.
run 0 "$MLPD" report --json "$LOGS/tour-v17.mlpd"
flatten
rows findings command text | tr -d '"' >"$TMP/findings"
for command in cpu alloc; do check "no finding of $command" grep -q "^$command|" "$TMP/findings"; done
check "Spin is not the hottest" grep -q '^cpu|.*Tour:Spin' "$TMP/findings"
while IFS='|' read -r command text; do
    # shellcheck disable=SC2086
    run 0 env COLUMNS=1000 "$MLPD" $command "$LOGS/tour-v17.mlpd"
    out_has "$text"
done <"$TMP/findings"

run 0 env COLUMNS=1000 "$MLPD" report "$LOGS/churn-v17.mlpd"
out_has "paused the program 118 times"
out_matches 'Leaks .*mlpd record --for leaks'
out_matches 'Hot code .*mlpd record --for cpu'
mv "$TMP/out" "$TMP/from-file"
run_piped tests/logs/churn-v17.mlpd.gz 0 env COLUMNS=1000 "$MLPD" report -
out_is_file "$TMP/from-file"

run 0 "$MLPD" report --json "$LOGS/plain-v17.mlpd"
flatten
has_row '"alloc"|"Allocations"' unanswered command title

# Server.cs never lets go of its connections.
run 0 env COLUMNS=1000 "$MLPD" report "$LOGS/server-v17.mlpd"
out_matches 'static .*Connection'
out_lacks "Leaks"

run 0 "$MLPD" report "$CASES/stuck-finalizer.mlpd"
out_has "The finalizer of"

# A background thread in a deadlock waits for 3 s, until the runtime's exit aborts it.
{
    header_with monitor && name_method 0 1 Cross
    contend 1000000000 7 8 1 && give_up 4000000000 7 8
} | make_log "$TMP/aborted.mlpd"
run 0 env COLUMNS=1000 "$MLPD" report "$TMP/aborted.mlpd"
out_matches 'last 3000.0 ms, as in a deadlock: thread 0x7 in Cross'

# A loss is among the findings, since a page is read without the messages on stderr.
first_bytes 20000 "$LOGS/churn-v17.mlpd" >"$TMP/cut.mlpd"
run 3 "$MLPD" report "$TMP/cut.mlpd"
out_has "cut short"
run 3 "$MLPD" report "$TMP/cut.mlpd" -o -
out_has "cut short"

# -- The page --

run 2 "$MLPD" report --json -o "$TMP/page.html" "$LOGS/plain-v17.mlpd"
echo kept >"$TMP/page.html"
run 1 "$MLPD" report -o "$TMP/page.html" Makefile
equal "$(cat "$TMP/page.html")" kept

# write_page LOG: its data, which is one line, is valid JSON without a "<".
write_page() {
    run 0 "$MLPD" report "$1" -o "$TMP/page.html"
    grep '^{"name"' "$TMP/page.html" >"$TMP/data"
    flatten "$TMP/data"
    check "the data could end its element" lacks '<' "$TMP/data"
    check "the page has 5 MB" [ "$(wc -c <"$TMP/page.html")" -lt 5000000 ]
}

for log in v01 v04-calls v13 tour-v17-boehm tour-v17; do write_page "$LOGS/$log.mlpd"; done
check "the thread's name is missing" grep -qF '=SUM(A1);\u003cb>,3' "$TMP/data"
check "the page has no policy" grep -q "default-src 'none'; script-src 'nonce-" "$TMP/page.html"
make_log "$TMP/empty.mlpd" header:17
write_page "$TMP/empty.mlpd"

# 2,000 methods, whose names would take 12 MB once escaped, run for 1 to 2,000 ns.
awk 'BEGIN {
    while (length(name) < 1100) name = name "<"
    print "header:17"
    for (i = 1; i <= 2000; i++)
        print "buffer:7:" i * 9000 ":0:0:" i, "43 u:0 s:0 s:0 u:0 t:M" i name, "23 u:0 s:0 13 u:" i, "s:0"
}' | make_log "$TMP/wide.mlpd"
write_page "$TMP/wide.mlpd"
# The costliest keep their names, and no time is lost.
check "the costliest method is missing" grep -q 'profiles\.calls\.names\..*="M2000[^0-9]' "$TMP/flat"
check "the cheapest method is there" lacks 'profiles\.calls\.names\..*="M1[^0-9]' "$TMP/flat"
equal "$(awk -F= '/profiles\.calls\.stacks\.[0-9]*\.2\.[0-9]*[13579]=/ { sum += $2 } END { print sum }' "$TMP/flat")" 2001000

# A range: by the listing, 53 of churn's pauses begin in its second second, and none in its first ms.
run 0 "$MLPD" report --from 1 --to 2 "$LOGS/churn-v17.mlpd"
out_has "paused the program 53 times"
out_has "From 1.000 s to 2.000 s"
run 0 "$MLPD" report --to 0.001 "$LOGS/churn-v17.mlpd"
out_has "0.000 s in GC pauses"

# What is stuck since before the range is stuck within it.
run 0 env COLUMNS=1000 "$MLPD" report --from 1 "$CASES/deadlock.mlpd"
out_has "as in a deadlock"
