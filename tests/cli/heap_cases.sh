# mlpd heap and why on programs shaped like real leaks. The right values come from their sources.
. tests/support/lib.sh
. tests/support/heap.sh

at_least() { check "$1 is less than $2" [ "$1" -ge "$2" ]; }
below() { check "$1 is not below $2" [ "$1" -lt "$2" ]; }
holder_has() { check "holder '$1': $2 is not $3" [ "$(value_for holders owner "$1" "$2")" = "$3" ]; }

# Bytes that go on with a UTF-8 character take no column.
fits_120_columns() {
    LC_ALL=C tr -d '\200-\277' <"$TMP/out" >"$TMP/columns"
    check "a line is too long" lacks '.\{121\}' "$TMP/columns"
}

# -- Shots taken at exit --

log=$CASES/exit-shot.mlpd
run 0 "$MLPD" heap --top 1 "$log"
says "Shot 5 has 90.6 MB"
out_matches '90.6 MB +100.0%  stack of thread Main'
out_matches '^ +1  0.428 s'
out_matches '^ +6 .* at exit'
err_is_empty
run 4 "$MLPD" heap --diff first last --max-growth 50MB "$log"
run 1 "$MLPD" heap --diff 1 6 --max-growth 50MB "$log"
err_has "cannot be judged: a heapshot at exit"
err_has "heapshot 6 was taken at exit"
says "Heapshot 6 was taken while the runtime was exiting"
json 0 heap --shot 6 "$log"
leaf_is .at_exit true
leaf_is .shots.4.at_exit false
run 2 "$MLPD" heap --shot latest "$log"
run 2 "$MLPD" heap --diff 0 1 "$log"

json 0 why TlsItem "$CASES/thread-static.mlpd"
leaf_is .shot 3
holder_has "statics of thread worker" count 300
json 0 why LocalItem "$CASES/thread-static.mlpd"
holder_has "stack of thread Main" count 300

# -- Several holders --

json 0 why Session --shot 2 "$CASES/two-holders.mlpd"
leaf_is .holders.length 2
leaf_is .meeting null
holder_has "static Registry" count 400
holder_has "static Bus" count 400
holder_has "static Bus" steps.0.class '"System.Action"'
json 0 heap --shot 2 "$CASES/two-holders.mlpd"
leaf_is .owners.0.name '"shared by static Bus and static Registry"'
at_least "$(leaf .owners.0.retained)" 4000000

json 0 heap --shot 2 "$CASES/weak-table.mlpd"
at_least "$(value_for owners name "static Registry" retained)" 4000000
owner_has Ephemerons retained $((400 * 24))
run 0 "$MLPD" heap --shot 2 "$CASES/weak-table.mlpd"
says "values of a ConditionalWeakTable"

json 0 heap --diff 1 2 "$CASES/moved-holder.mlpd"
leaf_is .owners.0.name '"static Editor"'
below "$(leaf .owners.0.growth)" 200

run 0 "$MLPD" heap --diff 1 2 "$CASES/web-heap.mlpd"
fits_120_columns
says "200 Req objects through Timer"
says "200 Cart objects through CacheItem"
says "200 CacheItem objects"
out_matches 'static ASP.default_aspx.*: 200 String objects'
for words in heap "heap --largest" "heap --trend" "heap --owner Timer" "why String"; do
    # shellcheck disable=SC2086
    run 0 "$MLPD" $words "$CASES/web-heap.mlpd"
    fits_120_columns
done

# Two rounds add 6 MB to one thread's queue, and ten threads of 400 kB.
log=$CASES/thread-leak.mlpd
json 0 heap --diff 1 3 --no-assemblies "$log"
equal "$(leaf .leaks.0.places.0) $(leaf .leaks.0.count_growth)" '"Worker+16" 60'
equal "$(leaf .leaks.1.places.0) $(leaf .leaks.1.count_growth) $(leaf .leaks.length)" '"threads" 10 2'
at_least "$(leaf .leaks.1.growth)" 4000000
run 0 "$MLPD" heap --trend "$log"
says "16 threads were started one after another, and have not ended"
run 0 "$MLPD" heap --shot 4 "$log"
says "of it waits in a finalizer queue, where the exit also puts threads"

log=$CASES/blazor.mlpd
run 0 "$MLPD" why Ticker "$log"
says "Cutting Board.Prices+8 alone"
run 0 "$MLPD" why Chart "$log"
says "Cutting DefaultWebAssemblyJSRuntime+12 alone"
run 0 "$MLPD" heap --diff first last "$log"
says "80 Chart objects through DotNetObjectReference<Chart>"
says "Board.Prices+8 (Action): 80 Ticker objects"
out_lacks "(no managed caller)"
says "Sites were not recorded"
json 0 heap --diff 1 2 "$log"
class_has Board.Chart count_growth 40
class_has Board.Ticker count_growth 40

# -- What was not recorded --

run 0 "$MLPD" heap "$CASES/noalloc-heap.mlpd"
says "Who holds 100.0% of heapshot 2 is not known"
says noalloc
run 0 "$MLPD" why Node "$CASES/noalloc-heap.mlpd"
says "the log has no roots"
run 0 "$MLPD" heap --shot 4 "$CASES/old-heapshot.mlpd"
says "the log has no moves"
says "log:alloc"
run 0 "$MLPD" heap "$CASES/old-heapshot.mlpd"
out_matches 'statics and other roots .* Node x1,500'
run 1 "$MLPD" heap "$CASES/wasm-once.mlpd"
err_has takeHeapshot
check "it advises what changes nothing" lacks -e --profile "$TMP/err"

# -- Clocks --

json 0 heap --diff 1 2 "$CASES/coarse-clock.mlpd"
equal "$(value_for sites class Leak count)" 300
equal "$(value_for sites method "System.IO.FileStream:InitBuffer (int,bool)" caller)" '"W:Late ()"'
run 0 "$MLPD" heap "$CASES/clock-crosses-zero.mlpd"
equal "$(sed -n 's/^ *\([1-3]\)  \([0-9]\.[0-9]\).. s .*/\1 \2/p' "$TMP/out" | paste -s -d ' ' -)" \
    "1 0.4 2 2.6 3 3.9"

# The shot that heapshot-on-shutdown asks for comes after Main, and so lacks what Main held.
json 0 heap "$CASES/shutdown-shot.mlpd"
equal "$(leaf .shot) $(leaf .shots.1.at_exit) $(leaf .shots.2.at_exit)" "2 false true"
class_has Order count 200
