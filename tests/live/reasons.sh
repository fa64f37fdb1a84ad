# The reasons that `gc` gives, against SGen's own debug log of the same fresh runs.
. tests/support/lib.sh
. tests/support/events.sh

if ! command -v mono >/dev/null || ! command -v mcs >/dev/null; then
    skip "needs mono and mcs"
    exit 0
fi
run 0 mcs -out:"$TMP/Collections.exe" tests/live/Collections.cs

# Prints the reason of each collection. SGen names the allocation that found the old heap full, so
# what filled it is taken from the sizes that it logs; and it calls a nursery full however little of
# it the pins had left, which its debug level 2 tells.
sgen_reasons() {
    awk -v nursery="$1" '
        FILENAME ~ /debug/ {
            if (/Fragment creation/) free = $(NF - 2)
            if (/Start nursery collection/) room[++minors] = free == "" ? nursery : free
            next
        }
        function after(words) { return substr($0, index($0, words) + length(words)) + 0 }
        function major(large) {
            if (/user request/) return "forced"
            if (/Degraded/) return "pinning"
            return large - least_large > promoted ? "large objects" : "old heap full"
        }
        /GC_MINOR/ {
            promoted += after("promoted ")
            large = after("los size: ")
            reason[++count] = /user request/ ? "forced" : "nursery full"
            if (room[++minor] < nursery / 2 && !/user request/) reason[count] = "pinning"
        }
        /GC_MAJOR_CONCURRENT_START/ { reason[count] = reason[count + 1] = major(large); count++ }
        /GC_MAJOR:/ { reason[++count] = major(large) }
        /GC_MAJOR:|GC_MAJOR_CONCURRENT_FINISH/ { promoted = 0; least_large = after("los size: ") }
        END { for (i = 1; i <= count; i++) print reason[i] }' "$TMP"/debug.* "$TMP/sgen"
}

# compare MODE GC_PARAMS NURSERY_BYTES [OPTIONS]: without allocations among those, a collection can
# be left without a reason, but none may have a wrong one.
compare() {
    subject="$1 with '$2'"
    rm -f "$TMP"/debug.*
    (
        ulimit -f 200000
        export MONO_GC_PARAMS="$2" MONO_GC_DEBUG="2:$TMP/debug" MONO_LOG_LEVEL=debug MONO_LOG_MASK=gc
        exec timeout 50 mono --profile="log:nodefaults,gc,counter,${4:-alloc},output=$TMP/log" \
            "$TMP/Collections.exe" "$1" >"$TMP/sgen" 2>&1
    )
    sgen_reasons "$3" >"$TMP/theirs"
    run 0 "$MLPD" gc --json "$TMP/log"
    flatten
    rows collections cause reason | tr -d '"' >"$TMP/ours"
    equal "$(wc -l <"$TMP/ours")" "$(wc -l <"$TMP/theirs")"
    paste "$TMP/theirs" "$TMP/ours" | sed -n 's/gc|//p' >"$TMP/pair" # not those that end at exit
    if [ $# = 3 ]; then cat "$TMP/pair"; else grep -v 'null$' "$TMP/pair"; fi >>"$TMP/pairs"
}

for mode in keep download pin force; do compare $mode "" 4194304; done
for mode in keep download force; do compare $mode major=marksweep 4194304; done
compare force nursery-size=8m 8388608
compare keep "" 4194304 gcmove
compare download "" 4194304 gcmove
compare pin "" 4194304 gcmove,gchandle
compare burst "" 4194304 gc
compare force "" 4194304 sample-real=1000
compare download major=marksweep 4194304 gc

subject="all runs"
all=$(wc -l <"$TMP/pairs")
agreed=$(awk -F '\t' '$1 == $2' "$TMP/pairs" | wc -l)
echo "reasons: $agreed of $all collections agree with SGen's log"
check "under 95% agree" [ $((agreed * 100)) -ge $((all * 95)) ]

# Most collections are of the nursery, so each reason has to hold by itself too.
for reason in forced "large objects" "old heap full" "nursery full" pinning; do
    all=$(grep -c "^$reason" "$TMP/pairs")
    agreed=$(grep -c "^$reason.$reason" "$TMP/pairs")
    check "only $agreed of $all are '$reason'" [ $((all >= 5 && agreed * 100 >= all * 85)) = 1 ]
done
