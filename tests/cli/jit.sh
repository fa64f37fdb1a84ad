# mlpd jit.
. tests/support/lib.sh
. tests/support/events.sh

sum() { awk '{ sum += $1 } END { print sum }'; }

# -- Recordings --

run 0 "$MLPD" jit "$CASES/jit-start.mlpd"
out_has "Compiled: 3,092 methods, 883,636 bytes"
run 0 "$MLPD" jit --json "$CASES/jit-start.mlpd"
flatten
equal "$(leaf .methods) $(leaf .bytes) $(leaf .helpers)" "3092 883636 null"
has_row '"Jit"|3002' assemblies name methods # Main, Startup and the 3,000 that it calls
leaf_is .largest.0.name '"P:Startup ()"'
equal "$(rows timeline methods | sum) $(rows assemblies bytes | sum)" "3092 883636"
equal "$(rows loads kind name | xargs)" "domain|Jit.exe assembly|mscorlib assembly|Jit"

run 0 "$MLPD" jit --json --match p5 --match d5 "$CASES/stale-name.mlpd"
flatten
equal "$(rows loads kind name | xargs)" "domain|d5 assembly|p5"
check "p5 is never unloaded" [ "$(leaf .loads.1.unloaded)" -gt "$(leaf .loads.1.loaded)" ]

run 0 "$MLPD" jit "$CASES/wasm-calls.mlpd"
out_has "Compiled: 0 methods"
out_has "40 methods that the log names without code"
run 0 "$MLPD" jit "$LOGS/v01.mlpd"
out_has "mscorlib.dll"

# -- A log built by hand, whose methods come out of order --

{
    header_with jit
    start_thread 1000 1
    name_code 45001000 1 Late:Run 4096 10
    name_code 1001000 2 Early:Run 8192 300
    name_code 4001000 3 Early:Stop 12288 20
    name_method 5001000 4 Only:Named
    echo "buffer:1:6001000 18 u:0 01 s:64 u:48"
    end_thread 50001000 1
} | make_log "$TMP/log"
run 0 "$MLPD" jit --json "$TMP/log"
flatten
equal "$(leaf .methods) $(leaf .bytes) $(leaf .without_code) $(leaf .helper_bytes)" "3 330 1 48"
equal "$(rows largest name time | xargs)" "Early:Run|1001000 Early:Stop|4001000 Late:Run|45001000"
equal "$(rows timeline begin methods | sed -n '1p;2p;$p' | xargs)" "1000|2 5001000|0 45001000|1"
run 0 "$MLPD" jit --json --from 2ms --match Early "$TMP/log"
flatten
equal "$(rows largest name)" '"Early:Stop"'

# Each of three emitted assemblies has a class P.
{
    header_with jit
    for image in 1 2 3; do
        echo "buffer:1:${image}00 22 u:0 02 s:$image t:Proxy$image t: 22 u:1 01 s:1$image s:$image t:P"
        name_code "${image}50" $image P:Go 4096 $image
    done
} | make_log "$TMP/log"
run 0 "$MLPD" jit --json "$TMP/log"
flatten
equal "$(rows assemblies name methods bytes | xargs)" "Proxy3|1|3 Proxy2|1|2 Proxy1|1|1"
