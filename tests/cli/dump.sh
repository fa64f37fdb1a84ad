# `mlpd dump`: text, selections, order and --follow. listings.sh covers the JSON of recordings.
. tests/support/lib.sh

# The worker's buffer is first in the file, and uses names that come after it.
make_log "$TMP/log" header:17 \
    buffer:0x20:2000000000 02 00 05 20 t:worker 10 00 09 s:0x100 18 02 05 01 \
    11 u:1000000000 00 01 \
    buffer:0x10:1000000000 22 00 01 08 00 t:Client 22 00 07 09 00 08 43 00 05 00 00 t:Main \
    21 u:1500000000 u:4096

# lists KINDS OPTION...: the kinds that the options select, by path and by pipe.
lists() {
    kinds=$1
    shift
    run 0 "$MLPD" dump --json "$@" "$TMP/log"
    equal "$(cut -d '"' -f 4 "$TMP/out" | xargs)" "$kinds"
    run_piped "$TMP/log" 0 "$MLPD" dump "$@" -
    equal "$(awk '{ print $4 }' "$TMP/out" | xargs)" "$kinds"
}

run 0 "$MLPD" dump "$TMP/log"
out_matches '^ +1.000000 s +worker +alloc object=0x800 type=Client size=24 frames=\[0x6 < Main\]$'
out_matches '^ +2.000000 s +worker +gc phase=begin generation=1$'
out_matches '^ +0.000000 s +0x10 +vtable_load id=0x9 domain=0x0 class=Client$'
err_is_empty
run_piped "$TMP/log" 0 "$MLPD" dump -
out_matches '^ +1.000000 s +worker +alloc .* type=0x9 size=24 frames=\[0x6 < 0x5\]$'
run 0 "$MLPD" dump --kind alloc "$TMP/log"
out_has type=Client

lists "thread_name alloc gc class_load vtable_load method_jit gc_resize"
lists "class_load vtable_load method_jit thread_name alloc gc_resize gc" --sorted
lists "gc gc_resize" --kind gc_resize,gc
lists "gc_resize gc" --kind gc --kind=gc_resize --sorted
lists "" --kind aot_id
lists "thread_name alloc gc" --thread worker
lists "gc_resize" --thread 0x10 --from 1
lists "gc gc_resize" --thread 16 --thread worker --from 1001ms
lists "thread_name alloc gc_resize" --from 1 --to 1.5s
lists "class_load vtable_load method_jit" --to 0
lists "" --thread nobody
err_has "'mlpd info' lists the threads"

run 2 "$MLPD" dump --kind gc,frob "$TMP/log"
err_has "unknown kind 'frob'; the kinds are alloc gc"
run 2 "$MLPD" dump --kind gc, "$TMP/log"
run 2 "$MLPD" dump --from 2 --to 1 "$TMP/log"
err_has "--from is later than --to"
run 2 "$MLPD" dump --from soon "$TMP/log"
err_has "--from takes a time"

# A recording, sorted, is what a stable sort makes of its events that are never late.
kinds=gc,alloc,heap_object,monitor,thread_start
"$MLPD" dump --json --kind $kinds "$LOGS/server-v17.mlpd" | sort -s -t : -k 3,3n >"$TMP/sorted"
run 0 "$MLPD" dump --json --sorted --kind $kinds "$LOGS/server-v17.mlpd"
out_is_file "$TMP/sorted"

# Values that no recording has.
make_log "$TMP/log" header:17 buffer:1:0 47 00 01 06 01 t:on 02 06 00 03 05 f:nan 04 04 u:-1 \
    05 03 s:-1 00 11 00 63 00 1a 00 t:id
run 0 "$MLPD" dump --json "$TMP/log"
for text in '"string","value":"on"}' '"string","value":null}' '"double","value":null}' \
    '"value":18446744073709551615}' '"value":-1}' '"phase":99,' '"name":"id"}'; do
    out_has "$text"
done
run 0 "$MLPD" dump "$TMP/log"
for text in 'value="on"' value=null value=18446744073709551615 value=-1 phase=99; do
    out_has "$text"
done
make_log "$TMP/log" header:17 buffer:1:0 1a 00 '1000000*61' 62 00
run 0 "$MLPD" dump --json "$TMP/log"
out_has 'aab"}'
for record in "1a 00 2200000*61 00" "47 00 01 06 01 2200000*61 00 00"; do
    make_log "$TMP/log" header:17 buffer:1:0 "$record"
    run 0 "$MLPD" dump --json "$TMP/log"
    out_has 'aaa","cut":true}'
    run_piped "$TMP/log" 0 "$MLPD" dump -
    out_has 'aaa"...'
done

# --follow. Each step waits for the output of the one before.
shows() { check "never printed $1" eventually grep -q "$1" "$TMP/followed"; }
says() { check "never said $1" eventually grep -q "$1" "$TMP/said"; }
named() { make_log "$1" header:17 buffer:1:0 1a 00 "t:$2" "${3:-}"; }
follow() {
    subject="dump --follow $*"
    : >"$TMP/followed" && : >"$TMP/said"
    "$MLPD" dump --follow "$@" >"$TMP/followed" 2>"$TMP/said" &
    follower=$!
}
interrupt() {
    kill $follower
    check "failed when interrupted" wait $follower
    equal "$(sed 's/.*name="\(.*\)"/\1/' "$TMP/followed" | xargs)" "$1"
}

: >"$TMP/live"
follow "$TMP/live"
named "$TMP/next" first "1a 00 t:grown"
first_bytes 125 "$TMP/next" >>"$TMP/live"
shows first
bytes_from 125 "$TMP/next" >>"$TMP/live"
shows grown
named "$TMP/live" short
shows short
says truncated
named "$TMP/next" moved
mv "$TMP/next" "$TMP/live"
shows moved
says replaced
named "$TMP/next" appended
cat "$TMP/next" >>"$TMP/live"
shows appended
says "a new recording begins"
named "$TMP/live" "rewritten$(printf %0300d 0)"
shows rewritten
interrupt "first grown short moved appended rewritten$(printf %0300d 0)"

make_log "$TMP/live" header:17 buffer:1:9 1a 00 t:later buffer:2:1 1a 00 t:earlier \
    buffer:0:10 0a 00 00 buffer:1:11 1a 00 t:unsynced
follow --sorted --kind aot_id "$TMP/live"
shows later
interrupt "earlier later unsynced"

run_piped "$TMP/live" 0 "$MLPD" dump --follow -
out_has unsynced
