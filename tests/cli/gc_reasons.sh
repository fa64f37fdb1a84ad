# Why the GC ran, and the findings of gc and jit. The counts are those of the recorded programs.
. tests/support/lib.sh
. tests/support/events.sh

json() {
    run 0 "$MLPD" "$@" --json
    flatten
}

# leads CASE CAUSE CULPRIT: the first finding of `report`.
leads() {
    json report "$CASES/$1.mlpd"
    equal "$(leaf .findings.0.cause) $(leaf .findings.0.culprit)" "\"$2\" $3"
}

# count_of GENERATION REASON: of the GC's own collections.
count_of() { rows collections generation cause reason | grep -cxF "$1|\"gc\"|$2"; }
reasons_are() { equal "$(rows pauses reason | tr -d '"' | paste -s -d , -)" "$1"; }

# -- Recordings --

leads forced-gc forced null
json gc "$CASES/forced-gc.mlpd"
equal "$(count_of 1 '"forced"')" 60
equal "$(rows summary.reasons reason count total)" "\"forced\"|60|$(leaf .summary.gc.total)"
equal "$(leaf .pauses.60.reason) $(leaf .forced_by) $(leaf .survivors)" "null null null"

leads overlay forced '"Overlay:MemoryText ()"'
json gc "$CASES/overlay.mlpd"
equal "$(rows forced_by method count | xargs)" "Overlay:MemoryText ()|6 Game:Main ()|1"

leads big-buffers "large objects" '"Fetcher:Download (int)"'
json gc "$CASES/big-buffers.mlpd"
equal "$(count_of 1 '"large objects"') $(count_of 0 '"nursery full"')" "6 33"
leaf_is .large_objects.0.class '"System.Byte[]"'
cp "$TMP/out" "$TMP/whole"
run_piped tests/cases/big-buffers.mlpd.gz 0 "$MLPD" gc --json -
out_is_file "$TMP/whole"

# A range takes its reasons from what came before it.
rows pauses begin reason | tail -n 20 >"$TMP/expected"
json gc --from "$(($(sed 's/|.*//; q' "$TMP/expected") - $(leaf .begin)))ns" "$CASES/big-buffers.mlpd"
equal "$(rows pauses begin reason)" "$(cat "$TMP/expected")"

leads pinned-nursery pinning '"Link:BeginRead ()"'
json gc "$CASES/pinned-nursery.mlpd"
equal "$(count_of 0 '"forced"')" 0
check "too few are put down to pins" [ "$(count_of 0 '"pinning"')" -ge $((97 - 21)) ]

# Every Session that is made before the last collection survives, and each has 304 bytes.
leads promote survivors '"App:Login (int)"'
json gc "$CASES/promote.mlpd"
leaf_is .survivors.0.class '"Session"'
leaf_is .survivors.0.bytes $(($(leaf .survivors.0.count) * 304))
check "too few survive" [ "$(leaf .survivors.0.count)" -gt $((24000 * 9 / 10)) ]

leads left-open "not disposed" '"Covers:Peek (string)"'
json gc "$CASES/left-open.mlpd"
equal "$(rows finalized class caller count)" '"System.IO.FileStream"|"Covers:Peek (string)"|60'

leads compile-churn "dynamic methods" '"Json:Write (Reading)"'
json jit "$CASES/compile-churn.mlpd"
leaf_is .dynamic_methods 2500

leads slow-suspend "slow to suspend" null
for log in "$CASES/jit-start" "$CASES/native-leak" "$LOGS/plain-v17" "$LOGS/tour-v17"; do
    json report "$log.mlpd"
    check "tells of the JIT" lacks -F 'command="jit"' "$TMP/flat"
    check "tells of pauses" lacks -F 'GC pause' "$TMP/out"
done

# Each of six unloads stops the world four times, and the program never does.
json gc "$CASES/stale-name.mlpd"
equal "$(rows summary.reasons reason count)" '"forced"|24'

# Boehm's collections show nothing of their reasons.
json gc "$LOGS/tour-v17-boehm.mlpd"
reasons_are null,null,null,null

# -- Built logs, with the nursery at 4 MB and the old heap at 16 MB --

young=4194304 old=16777216

# pause TIME EVENTS: the events of a collection, within a pause.
pause() { echo "buffer:1:$1 11 u:0 06 00 $2 11 u:9 09 00"; }
moved="31 u:0 u:2 s:$((young / 8)) s:$((old / 8))"
minor="11 u:1 00 00 $moved 11 u:1 05 00"
major="11 u:1 00 01 11 u:1 05 01"
starts="$minor 11 u:1 00 01"
ends="11 u:1 05 01"

# fill TIME COUNT STEP: objects of 8,000 bytes, that far apart, from the start of the nursery.
fill() {
    awk -v time="$1" -v count="$2" -v step="$3" -v base=$young 'BEGIN {
        print "buffer:1:" time
        for (i = 0; i < count; i++) printf "10 u:0 s:9 s:%d u:8000 u:0\n", (base + i * step) / 8
    }'
}

# 509 objects reach 97% of the nursery, and 508 do not. With gaps, under half of it is used.
{
    header_with gc,alloc
    fill 10 509 8000 && pause 100 "$minor"
    fill 200 508 8000 && pause 300 "$minor"
    fill 400 262 16000 && pause 500 "$minor"
    fill 600 300 13000 && pause 700 "$minor"
} | make_log "$TMP/log"
json gc "$TMP/log"
reasons_are "nursery full,forced,pinning,nursery full"

# A nursery of 1 MB is full each time, which must not pass for GC.Collect(0).
{ header_with gc,alloc && fill 10 130 8000 && pause 100 "$minor"; } | make_log "$TMP/log"
json gc "$TMP/log"
reasons_are null

# Where every major collection takes one pause, only what was allocated tells a forced one. The
# counters show such a collector, by lacking that of its workers.
counter() { echo "buffer:1:1 37 u:0 u:1 u:0x200 t:$2 u:3 u:0 u:0 u:$1"; }
serial() {
    header_with gc,alloc && counter 1 Minor%20GC%20collections && echo "$1"
    fill 10 520 8000 && pause 100 "$minor"
    alloc 200 1 $old 9 13000000 && pause 300 "$major" && alloc 400 1 $old 9 13000000
    pause 500 "$major" && fill 600 1 0
}
serial "" | make_log "$TMP/log"
json gc "$TMP/log"
reasons_are "nursery full,large objects,forced"
serial "$(counter 2 '%23%20workers%20finished')" | make_log "$TMP/log"
json gc "$TMP/log"
reasons_are "nursery full,forced,forced"

# Without allocations: a heap that grew by 20 MB in three blocks, and then by nothing in 100.
blocks=$(awk -v from=$young -v to=$old 'BEGIN {
    printf "31 u:0 u:200"
    for (i = 0; i < 100; i++) printf " s:%d s:%d", from / 8, (to + i * 16384) / 8
}')
{
    header_with gc,gcmove
    pause 100 "$minor 21 u:0 u:5000000" && pause 200 "$minor" && pause 300 "$starts 21 u:0 u:25000000"
    pause 400 "$ends" && pause 500 "$minor $blocks" && pause 600 "$minor" && pause 700 "$starts"
} | make_log "$TMP/log"
json gc "$TMP/log"
reasons_are "null,null,large objects,large objects,null,null,old heap full"

# 500 pinned handles into the nursery are enough, and 499 are not.
{
    header_with gc,gcmove,gchandle && name_method 1 1 Link:Read
    awk -v object=$((young / 8)) 'BEGIN {
        for (i = 1; i <= 500; i++) printf "buffer:1:10:0:0:1 61 u:0 u:3 u:%d s:%d u:1 s:0\n", i, object
    }'
    pause 100 "$minor" && free_handle 200 1 3 7 && pause 300 "$minor"
} | make_log "$TMP/log"
json gc "$TMP/log"
reasons_are pinning,null
equal "$(rows pins method count bytes)" '"Link:Read"|500|null'

# -- Dynamic methods: 200 that come until the end, and the same in a warm-up --

for end in 2100 9000; do
    {
        header_with jit
        awk 'BEGIN { for (i = 1; i <= 200; i++)
            printf "buffer:0:%d:0:0:%d 43 u:0 s:0 s:64 u:8 t:(wrapper%%20dynamic-method)%%20f\n", i * 10, i }'
        end_thread $end 1
    } | make_log "$TMP/$end"
done
run 0 "$MLPD" jit "$TMP/2100"
out_has "200 of the 200 compiled methods are dynamic"
run 0 "$MLPD" jit "$TMP/9000"
out_lacks "are dynamic"
