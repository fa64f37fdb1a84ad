# mlpd export trace. tests/viewers/trace.sh loads these traces into a real viewer.
. tests/support/lib.sh
. tests/support/events.sh

export_trace() {
    run 0 "$MLPD" export trace -o "$TMP/trace" "$@"
    flatten "$TMP/trace"
    check "slices partly overlap" slices_nest
}

# events CATEGORY: "track begin end name" for each, with times in nanoseconds.
events() {
    awk -v category="$1" '
        function number(key) { return match($0, "\"" key "\":[0-9.e-]*") ? \
            substr($0, RSTART + length(key) + 3, RLENGTH - length(key) - 3) : 0 }
        $0 ~ "^."  "\"ph\":\"[XIC]\",\"cat\":\"" category "\"" {
            name = $0; sub(/^[^}]*"name":"/, "", name); sub(/","args.*/, "", name)
            printf "%d %.0f %.0f %s\n", number("tid"), number("ts") * 1000,
                (number("ts") + number("dur")) * 1000, name
        }' "$TMP/trace"
}

slices_nest() {
    events '[a-z.]*' | sort -k1,1n -k2,2n -k3,3nr | awk '
        $1 != track { track = $1; depth = 0 }
        { while (depth && ends[depth] <= $2) depth-- }
        depth && $3 > ends[depth] { exit 1 }
        { ends[++depth] = $3 }'
}

count_is() { equal "$(grep -c -- "$1" "$TMP/trace")" "$2"; }
trace_has() { check "the trace lacks '$1'" grep -qF -- "$1" "$TMP/trace"; }
events_are() { equal "$(events "$1" | cut -d' ' -f2- | tr '\n' ';')" "$2"; }

# -- Recordings --

export_trace "$LOGS/churn-v17.mlpd"
count_is '"cat":"gc.pause"' 119
count_is '"name":"Suspend"' 119
count_is '"name":"Restart"' 119
count_is '"name":"GC: nursery"' 110
count_is '"name":"GC: concurrent major"' 7
trace_has '"name":"Heap size"'
trace_has '"name":"system/Working Set"'
count_is 'Allocation rate' 0
run_piped tests/logs/churn-v17.mlpd.gz 0 "$MLPD" export trace - -o -
out_is_file "$TMP/trace"

export_trace "$LOGS/killed-v17.mlpd"
count_is '"cat":"gc.pause".*"unfinished":true' 1

export_trace "$LOGS/tour-v17.mlpd"
count_is '"cat":"exception".*"name":"TourException".*"site":"Tour:Throw ()"' 25
count_is '"name":"Finalizer","args":{"class":"Finalizable"' 20
count_is '"cat":"call".*"name":"Tour:MakeWidgets ()"' 1
count_is '"cat":"jit".*"name":"Tour:MakeWidgets ()"' 1
for text in '{"name":"worker \"one\""}' '{"name":"工作线程"}' '{"name":"=SUM(A1);<b>,3"}' \
    '"name":"Lock wait"' '"name":"Heapshot"' '"name":"Allocation rate"'; do
    trace_has "$text"
done

export_trace "$LOGS/v17-counters.mlpd"
equal "$(sed -n 's/.*"Shop.hits".*"value":\([0-9]*\).*/\1/p' "$TMP/trace" | tr '\n' ' ')" \
    "100 250 400 "

for log in tour-v17-boehm crashed-v17-x86 plain-v17 v01 v04-calls v12 v15; do
    export_trace "$LOGS/$log.mlpd"
done
export_trace "$LOGS/churn-v13.mlpd"
trace_has '"name":"Mark"'
trace_has '"name":"Sweep"'

# -- Built logs --

# A call and a lock wait that never end, a pause within the wait, and a finalizer with no end.
make_log "$TMP/log" header:17 \
    buffer:1:1000 "43 u:0 s:7 s:0 u:0 t:Run 23 u:100 s:0 05 u:100 01 s:1" \
    buffer:2:1000 "11 u:300 06 00 11 u:10 07 00 21 u:10 u:4096 11 u:70 08 00 11 u:10 09 00" \
    buffer:3:1000 "81 u:500 a1 u:10 s:1 a1 u:10 s:2 91 u:10" \
    buffer:2:1900 "21 u:100 u:8192"
export_trace "$TMP/log"
events_are call "100 1000 Run;"
events_are lock "200 1000 Lock wait;"
events_are gc.pause "300 400 Pause;"
events_are gc.phase "300 310 Suspend;390 400 Restart;"
events_are finalizer "510 520 Finalizer;520 530 Finalizer;500 530 Finalizer pass;"
events_are jit ""

# A range cuts slices, and a graph starts it with the value that then holds.
export_trace "$TMP/log" --from 350ns --to 505ns
events_are call "350 505 Run;"
events_are gc.pause "350 400 Pause;"
events_are gc.phase "390 400 Restart;"
events_are counter "350 350 Heap size;"
trace_has '{"bytes":4096}'

# Pauses and collections that overlap, which only damage brings about.
overlapping="11 u:0 06 00 11 u:1 00 00 11 u:1 01 00 11 u:60 07 00 11 u:10 02 00 11 u:1 05 00"
make_log "$TMP/log" header:13 buffer:1:1000 "$overlapping 11 u:1 08 00 11 u:40 09 00" \
    buffer:2:1050 "$overlapping 11 u:1 08 00 11 u:40 09 00"
export_trace "$TMP/log"
count_is '"cat":"gc.pause"' 2

# 3000 bytes in the first millisecond, and none in the second.
make_log "$TMP/log" header:17 buffer:1:1000 "00 u:5 s:1 s:1 u:1000 00 u:5 s:1 s:2 u:2000" \
    "81 u:1500000"
export_trace "$TMP/log"
equal "$(sed -n 's/.*"bytes.s":\([0-9]*\).*/\1/p' "$TMP/trace" | tr '\n' ' ')" "3000000 0 "

# -- Failures --

first_bytes 60000 "$LOGS/churn-v17.mlpd" >"$TMP/cut"
run 3 "$MLPD" export trace "$TMP/cut" -o -
flatten "$TMP/out"
run 2 "$MLPD" export trace "$TMP/cut"
run 2 "$MLPD" export trace "$TMP/cut" -o "$TMP/cut"
run 1 "$MLPD" export trace "$LOGS/churn-v17.mlpd" -o "$TMP/late" --from 60
err_has "past the log's end"
check "a file was left behind" [ ! -e "$TMP/late" ]

# A process that mostly sleeps is sampled seldom, and its samples must not join into one long frame.
{
    header_with sample && name_thread 1000 1 Main && name_code 1000 1 Tick 4096 64
    for i in $(seq 20); do sample $((i * 200000000)) 1 4100 1; done
    end_thread 5000000000 1
} | make_log "$TMP/sparse"
export_trace "$TMP/sparse"
equal "$(events sample | awk '{ print $3 - $2 }' | uniq -c | xargs)" "20 10000000"
