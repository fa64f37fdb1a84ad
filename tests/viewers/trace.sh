# The trace engine of Chrome's DevTools loads each trace whole, and its slices match `gc --json`.
. tests/support/lib.sh

home=$BUILD/viewers/trace
engine=$home/node_modules/@paulirish/trace_engine
mkdir -p "$home"
if ! command -v node >/dev/null || ! { [ -d "$engine" ] || npm install --prefix "$home" --silent \
    --ignore-scripts --no-audit --no-fund @paulirish/trace_engine@0.0.71; }; then
    skip "needs node, and npm to install @paulirish/trace_engine"
    exit 0
fi

# view NAME [DIRECTORY]
view() {
    run 0 "$MLPD" export trace "${2:-$LOGS}/$1.mlpd" -o "$TMP/trace"
    run 0 "$MLPD" gc --json "${2:-$LOGS}/$1.mlpd"
    mv "$TMP/out" "$TMP/report"
    run 0 node tests/viewers/trace.mjs "$engine" "$TMP/trace" "$TMP/report"
}

view churn-v17
out_has "119 pauses, 119 collections"
out_has "track GC concurrent"

view killed-v17
out_has "130 pauses"

view tour-v17
out_has 'track worker "one"'
out_has 'track 工作线程'
out_has 'track =SUM(A1);<b>,3'

# Frame 100 spends some hundreds of milliseconds there.
view game-samples "$CASES"
out_matches '^slice of [2-5][0-9][0-9] ms: Game:Pathfind \(\)$'

for log in churn-v13 server-v17-calls tour-v17-arm32 tour-v17-boehm v01 v04-calls v11-unload v14; do
    view $log
done

# Hundreds of calls that are open at the end, whose ends must be equal in floating point too.
for last in 1 2 3 4; do
    make_log "$TMP/open.mlpd" header:17 buffer:1:1000 "11 u:0 06 00 11 u:1 09 00" \
        "$(awk 'BEGIN { for (i = 0; i < 300; i++) print "23 u:" 700001 + 37 * i " s:1" }')" \
        "81 u:23315219$last"
    view open "$TMP"
done

# The check notices a slice that overlaps another, and slices of the wrong length.
view churn-v13
for edit in '/"Restart"/s/"dur":[0-9.]*/"dur":5000/' '/"Pause"/s/"dur":[0-9]*/&0/'; do
    sed "$edit" "$TMP/trace" >"$TMP/wrong"
    run 1 node tests/viewers/trace.mjs "$engine" "$TMP/wrong" "$TMP/report"
    err_has AssertionError
done
