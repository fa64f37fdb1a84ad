# mlpd slow.
. tests/support/lib.sh
. tests/support/events.sh

# -- Recordings --

game=$CASES/game-calls.mlpd
run 0 "$MLPD" slow Game:Frame "$game"
out_matches '^Call 100 of Game:Frame \(int\), .* took 391.4 ms, which GC pauses do not explain'
out_matches '^Call 200 .* took 127.4 ms, of which .* GC pauses'
out_matches '^Call 250 .* took 56.1 ms, of which .* 1 GC pause'
out_has "--for cpu"

for name in M:Game:Frame 'Game:Frame (int)' 'Game:Frame(int)' Frame; do
    run 0 "$MLPD" slow --json --top 3 "$name" "$game"
    flatten
    leaf_is .count 300
    equal "$(rows calls index cause | xargs)" "100|null 200|gc 250|gc"
done
equal "$(rows calls allocated_bytes lock_wait methods | sort -u)" "null|null|null"

run 4 "$MLPD" slow --max-call 100 Game:Frame "$game"
err_has "--max-call failed: 2 calls were longer than 100.0 ms; the slowest is call 100"
run 0 "$MLPD" slow --max-call 392 Game:Frame "$game"
err_is_empty
run 1 "$MLPD" slow --max-call 100 --from 7 Game:Frame "$game"
err_has "no call of 'Game:Frame' begins within"
run 1 "$MLPD" slow --max-call 100 Game:Frame "$CASES/game-samples.mlpd"
err_has "calls,callspec=M:Game:Frame"
run 1 "$MLPD" slow Game:Fram "$game"
err_has "did you mean 'Game:Frame'?"
run 2 "$MLPD" slow "$game"

run 0 "$MLPD" slow ProductPage:Layout "$CASES/wasm-calls.mlpd"
out_has "Calls: 300, 22.9 ms in all"
out_lacks "--for cpu"

run 0 "$MLPD" slow Api:Handle "$CASES/async-call.mlpd"
out_matches '^Api:Handle \(int\) is async, so a call only starts the work'

# `report` looks into the method that a callspec chose.
run 0 env COLUMNS=1000 "$MLPD" report "$game"
out_matches '^  1\. +Call 100 of Game:Frame .* took 391.4 ms'
out_has "mlpd slow Game:Frame"
run 0 "$MLPD" report "$CASES/async-call.mlpd"
out_matches '^  ! +Api:Handle \(int\) is async'

# in_steps METHOD: its calls' steps and lengths, the latter to the nearest 50 ms.
in_steps() {
    run 0 "$MLPD" slow --json "$1" "$CASES/steps.mlpd"
    flatten
    rows calls steps duration | awk -F'|' '{ print $1 ":" int($2 / 50e6 + 0.5) * 50 }' | xargs >"$TMP/steps"
}
in_steps Api:Handle
equal "$(leaf .state_machine) $(cat "$TMP/steps")" '"async" 4:300 3:200 2:100'
in_steps Api:Rows
equal "$(leaf .state_machine) $(cat "$TMP/steps")" '"iterator" 3:100 2:50'
in_steps Api:Main
leaf_is .state_machine null

# -- Logs built by hand --

# The names of Microsoft's compiler, in a nested and generic class.
for made in "async|MoveNext%20()" "iterator|.ctor%20(int)"; do
    {
        header_with calls && name_method 1000 1 'A.B/Box`1<int>:Put%20()' && enter 1000 1 1 && leave 2000 1 1
        name_method 1000 2 "A.B/Box\`1/<Put>d__3<int>:${made#*|}"
    } | make_log "$TMP/machine"
    run 0 "$MLPD" slow --json Put "$TMP/machine"
    flatten
    leaf_is .state_machine "\"${made%|*}\""
done

# A call whose leave is logged while its wait for a lock is still open has only its own part of that.
{
    header_with calls,monitor && name_method 1000 1 Tick
    enter 1000 1 1 && contend 1600 1 512 && leave 2000 1 1 && acquire 9000 1 512
} | make_log "$TMP/outlasted"
run 0 "$MLPD" slow --json Tick "$TMP/outlasted"
flatten
leaf_is .calls.0.lock_wait 400

# pause BEGIN END: a nursery collection by thread 3.
pause() {
    echo "buffer:3:$1 11 u:0 0a 00 11 u:0 06 00 11 u:0 07 00 11 u:0 00 00"
    echo "11 u:$(($2 - $1)) 05 00 11 u:0 08 00 11 u:0 09 00 11 u:0 0b 00"
}

{
    header_with gc,calls,alloc,monitor,sample,exception
    name_thread 1000 1 Main && name_thread 1000 2 Worker && name_class 1000 10 Row
    name_code 1000 1 'Web.Site:Serve%20(int)' 4096 64
    name_code 1000 2 'Web.Site:Query%20()' 8192 64
    name_code 1000 3 'Web.Site:ServeAll%20()' 12288 64
    name_code 1000 4 'Old.Web.Site:Serve%20()' 16384 64
    # Call 0 recurs through its callee, and half of a pause lies in it.
    enter 2000 1 3 && enter 2000 1 1 && enter 2100 1 2 && enter 2200 1 1
    alloc 2250 1 256 10 40
    leave 2300 1 1 && leave 2400 1 2 && leave 3000 1 1
    pause 2800 3200
    # Call 1 waits for a lock, while call 2 works on the other thread.
    enter 4000 2 1 && contend 4100 2 512
    enter 5000 1 1 && alloc 5100 1 320 10 24 && alloc 5200 1 384 10 24
    sample 5300 1 8200 2 1 && sample 5400 1 8204 2 1 && sample 5500 1 4100 1
    name_code 5600 5 'Web.Site:Late%20()' 20480 64
    throw 5900 1 448 && unwind 7000 1 1
    alloc 7100 1 640 10 1000 && sample 7200 1 12290 3
    acquire 8100 2 512 && leave 9000 2 1
    enter 9100 2 4 && leave 9200 2 4
    # Call 3 never ends.
    enter 10000 1 1 && end_thread 10500 1
} | make_log "$TMP/site"

run 0 "$MLPD" slow --json Web.Site:Serve "$TMP/site"
flatten
leaf_is .names.length 1
equal "$(rows calls index begin duration gc_pause lock_wait allocated_bytes exceptions \
    compiled_methods cause unwound unfinished)" '1|4000|5000|0|4000|0|0|1|"lock"|false|false
2|5000|2000|0|0|48|1|1|null|true|false
0|2000|1000|200|0|40|0|0|null|false|false
3|10000|500|0|0|0|0|0|null|false|true'
equal "$(rows calls.1.methods name samples)" '"Web.Site:Query ()"|2
"Web.Site:Serve (int)"|1'
equal "$(rows calls.1.classes name count bytes)" '"Row"|2|48'
equal "$(rows calls.2.callees name count duration)" '"Web.Site:Query ()"|1|300'
leaf_is .calls.0.methods.length 0

run 0 "$MLPD" slow Web.Site:Serve "$TMP/site"
out_has "never ended"
out_has "with 2 of its 3 samples in Web.Site:Query ()"

run 0 "$MLPD" slow --json Site:Serve "$TMP/site"
flatten
leaf_is .names.length 2
leaf_is .count 5

run 0 "$MLPD" slow --json --thread Main --from 2us Web.Site:Serve "$TMP/site"
flatten
equal "$(rows calls index | xargs)" "2 3"

# Of equally long calls, --top takes the first. The lengths differ in high and low digits alike.
{
    header_with calls && name_method 1000 1 Tick
    at=1000
    for length in 70 5000000000 70 4196 70 2100; do
        enter $at 1 1 && leave $((at + length)) 1 1
        at=$((at + length))
    done
} | make_log "$TMP/ticks"
run 0 "$MLPD" slow --json --top 5 Tick "$TMP/ticks"
flatten
equal "$(rows calls index | xargs) $(leaf .p50) $(leaf .p90)" "1 3 5 0 2 70 5000000000"

# Calls of a second: one with a single sample, and one during which 600 methods are compiled.
waited() {
    {
        header_with "$1" && name_thread 1000 1 Main && name_code 1000 1 Tick 4096 64
        enter 2000 1 1 && sample 3000 1 4100 1 && leave 1000002000 1 1
        for method in $(seq 2 "$2"); do name_code 4000 "$method" Late $((method * 4096)) 64; done
    } | make_log "$TMP/waited"
    run 0 "$MLPD" slow Tick "$TMP/waited"
}
waited calls,sample 2
out_has "has only 1 sample, so it mostly waited"
out_lacks "meanwhile"
waited calls,sample-real 601
out_has "with 1 of its 1 sample in Tick. The runtime compiled 600 methods"

# With calldepth=1 the profiler records two levels, so whatever Walk called from the second is lost.
deep() {
    {
        header_with calls,calldepth=1 && name_method 1000 1 Walk && name_method 1000 2 Leaf
        enter 2000 1 1 && enter 2100 1 "$1" && leave 2200 1 "$1"
        enter 2300 1 1 && leave 2400 1 1 && leave 2500 1 1
    } | make_log "$TMP/deep"
}
deep 2
run 0 "$MLPD" slow Leaf "$TMP/deep"
out_matches '^Calls of Leaf may be missing: 1 other call reached calldepth=1'
err_is_empty
run 1 "$MLPD" slow --json --max-call 1 Leaf "$TMP/deep"
flatten
leaf_is .at_calldepth 1
err_has "cannot be judged: 1 other call reached calldepth=1"
# What lies inside a call of Walk cannot be another that counts.
run 0 "$MLPD" slow --max-call 1 Walk "$TMP/deep"
out_lacks calldepth
err_is_empty
deep 1
run 1 "$MLPD" slow Leaf "$TMP/deep"
err_has "2 other calls reached calldepth=1"
