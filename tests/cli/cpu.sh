# mlpd cpu, from samples and from calls.
. tests/support/lib.sh
. tests/support/events.sh

has_method() { has_row "$1" methods name self total calls; }

# -- Recordings. Tour.cs spins for 300 ms, and otherwise mostly waits. --

for log in v08 v11 v11-unload v13 v14 v15 v16early tour-v17 tour-v17-boehm; do
    run 0 "$MLPD" cpu --json "$LOGS/$log.mlpd"
    flatten
    leaf_is .source '"samples"'
    leaf_is .methods.0.name '"Tour:Spin (int)"'
done

# Format 4 has only addresses. 30 of its 72 lie in the code of Spin.
run 0 "$MLPD" cpu --json "$LOGS/v04.mlpd"
flatten
leaf_is .total 72
has_method '"Tour:Spin (int)"|30|30|null'
run 0 "$MLPD" cpu "$LOGS/v04.mlpd"
out_has "do not name their thread"

run 0 "$MLPD" cpu --json --idle "$LOGS/tour-v17.mlpd"
flatten
leaf_is .total 273
leaf_is .idle_samples 0

# Spin is entered at 417279680953 and left at 417582104819.
run 0 "$MLPD" cpu --json --calls "$LOGS/tour-v17.mlpd"
flatten
has_row '"Tour:Spin (int)"|302423866|1' methods name total calls
run 0 "$MLPD" cpu "$LOGS/v04-calls.mlpd"
out_has "does not give its calldepth"

run 1 "$MLPD" cpu "$LOGS/plain-v17.mlpd"
err_has "--profile=log:nodefaults,gc,sample=1000"
run 1 "$MLPD" cpu --calls "$LOGS/v13.mlpd"
err_has "--profile=log:noalloc,calls"

# -- Built logs --

names() { name_method 0 1 Main && name_method 0 2 Even && name_method 0 3 Odd; }

# Main calls Even, Odd and Even again. Thread 8 is still in Odd when the log ends, at 200.
{
    echo header:17 && names
    enter 0 7 1 && enter 10 7 2 && enter 20 7 3 && enter 25 7 2
    unwind 45 7 2 && leave 50 7 3 && leave 55 7 99 && leave 70 7 2 && leave 100 7 1
    enter 160 8 3 && name_method 200 4 Unused
} | make_log "$TMP/calls"
run 0 "$MLPD" cpu --json "$TMP/calls"
flatten
has_method '"Main"|40|100|1'
has_method '"Even"|50|60|2'
has_method '"Odd"|50|70|2'
leaf_is .methods.length 3
leaf_is .total 140
leaf_is .unfinished_calls 1
leaf_is .idle_samples null
run 0 "$MLPD" cpu --json --from 30ns --to 60ns "$TMP/calls"
flatten
has_method '"Main"|0|30|1'
has_method '"Even"|25|30|2'
has_method '"Odd"|5|20|1'
run 0 "$MLPD" cpu --json --match Even "$TMP/calls"
flatten
equal "$(rows methods name self total calls)" '"Even"|60|60|2'

# Time that steps back, or to the end of the clock, gives no negative cost.
{
    echo header:17 && names
    enter 50 7 1 && enter 20 7 2 && leave 60 7 2 && leave 55 7 1
    enter 0 8 3 && leave 0xffffffffffffffff 8 3
} | make_log "$TMP/clock"
run 0 "$MLPD" cpu --json "$TMP/clock"
flatten
has_method '"Main"|0|10|1'
leaf_is .total 18446744073709551615

# 200,000 calls deep, and then as many leaves that match nothing.
awk 'BEGIN {
    print "header:17 buffer:7:0:0:0:1"
    for (i = 0; i < 200000; i++) print "23 u:1 s:0"
    print "buffer:7:200000:0:0:2"
    for (i = 0; i < 200000; i++) print "13 u:0 s:0"
}' | make_log "$TMP/deep"
run 0 "$MLPD" cpu --json "$TMP/deep"
flatten
has_method '"0x1"|199999|199999|200000'

{
    echo header:17 && names
    name_method 0 4 '(wrapper%20managed-to-native)%20System.Threading.Thread:SleepInternal'
    name_thread 0 8 Finalizer && name_thread 0 9 Profiler%20Writer
    name_code 0 5 Old 0x5000 64 && name_code 50 6 New 0x4ff0 64
    sample 10 7 0x100 2 3 2 1 && sample 11 7 0x100 3 2 1
    # Idle: in Sleep, at the address of that, on those two threads, and in the C library's wait.
    sample 12 7 0x200 4 1 && sample 13 7 0x200 && sample 14 8 0x300 && sample 15 9 0x400
    sample 16 7 0x9001
    sample 20 7 0x5008 && sample 60 7 0x5008
    sample 21 7 0x7008 && sample 22 7 0x8008 && sample 23 7 0x8800
    name_symbol 99 0x7000 16 memcpy && name_symbol 99 0x8000 0 memset
    name_symbol 99 0x9000 16 pthread_cond_wait
} | make_log "$TMP/samples"
run 0 "$MLPD" cpu --json "$TMP/samples"
flatten
leaf_is .idle_samples 5
leaf_is .total 7
has_method '"Even"|1|2|null'
has_method '"Main"|0|2|null'
for name in Old New '[native] memcpy' '[native] near memset' '[native]'; do
    has_method "\"$name\"|1|1|null"
done
run 0 "$MLPD" cpu "$TMP/samples"
out_has "Left out as idle: 5"
out_matches '^ +1 +14.3% +2 +28.6% +Even$'

{ header_with sample,maxframes=2 && sample 1 7 0x1 2 1 && sample 2 7 0x1 1; } |
    make_log "$TMP/short"
run 0 "$MLPD" cpu "$TMP/short"
out_has "limit on frames was reached in 1 of the samples"
