# mlpd threads.
. tests/support/lib.sh
. tests/support/events.sh

# -- Recordings --

run 0 "$MLPD" threads "$LOGS/tour-v17.mlpd"
out_has 'worker "one"'
out_has '工作线程'
out_has '=SUM(A1);<b>,3'
out_matches '^ +25 +TourException +Tour:Throw \(\)$'
out_lacks "Profiler Writer"
run 0 "$MLPD" threads --all "$LOGS/tour-v17.mlpd"
out_has "Profiler Writer"

run 0 "$MLPD" threads --json --all "$LOGS/tour-v17.mlpd"
flatten
for name in 'worker \"one\"' '工作线程' '=SUM(A1);<b>,3'; do
    has_row "\"$name\"" threads name
done
has_row '"System.Object"|14|100191386|"Tour/<Contend>c__AnonStorey0:<>m__0 ()"' \
    locks class waits wait_time sites.0.method
equal "$(rows threads allocated_bytes | awk '{ sum += $1 } END { print sum }')" 675632
equal "$(rows threads samples | awk '{ sum += $1 } END { print sum }')" 273

for log in v01 v04 v08 v11 v13 v14 v15 v16early tour-v17-arm32 tour-v17-boehm; do
    run 0 "$MLPD" threads --json "$LOGS/$log.mlpd"
    flatten
    has_row '"TourException"|"Tour:Throw ()"|25' exceptions class method count
    case $log in
    v0* | v11) leaf_is .finalizers null ;;
    *) has_row '"Finalizable"|20' finalizers class count ;;
    esac
done

run 0 "$MLPD" threads --json "$LOGS/v04.mlpd"
flatten
leaf_is .threads.0.samples null
leaf_is .threads.0.start null

run 0 "$MLPD" threads --json "$LOGS/server-v17.mlpd"
flatten
equal "$(rows locks waits wait_time sites.0.method)" '178|192454044|"Server:Serve (int)"'
has_row '"Main"|2' threads name collections

# 119 collections, less the one at exit.
run 0 "$MLPD" threads --json "$LOGS/churn-v17.mlpd"
flatten
equal "$(rows threads collections | awk '{ sum += $1 } END { print sum }')" 118

# -- Not recorded, against none --

# first_thread_is OPTIONS ROW
first_thread_is() {
    { header_with "$1" && start_thread 1 7; } | make_log "$TMP/quiet"
    run 0 "$MLPD" threads --json "$TMP/quiet"
    flatten
    equal "$(rows threads allocations collections lock_waits exceptions samples finalizers)" "$2"
}
first_thread_is nodefaults 'null|null|null|null|null|null'
first_thread_is nodefaults,gc 'null|0|null|null|null|null'
first_thread_is jit 'null|null|null|0|null|null'
first_thread_is nodefaults,monitor,finalization,gcroot 'null|null|0|null|null|0'
first_thread_is nomonitor,legacy 'null|0|null|0|null|0'
leaf_is .locks null
leaf_is .exceptions.length 0

run 0 "$MLPD" threads --json "$LOGS/churn-v13.mlpd"
flatten
leaf_is .threads.0.lock_waits 0
leaf_is .threads.0.allocated_bytes null
run 0 "$MLPD" threads "$LOGS/plain-v17.mlpd"
out_has "mlpd record --for waits"
out_lacks "Lock wait "

# -- Built logs --

# The lock at 0x100 moves to 0x200, in a buffer that is late in the file, and another object then
# takes its address. Thread id 7 has two owners, and the second never gets its lock.
{
    echo header:17
    name_method 0 1 Take && name_method 0 2 Give && name_method 0 3 System.Threading.Monitor:Enter
    name_class 0 8 Gate && name_class 0 9 Error
    start_thread 1 7 && name_thread 1 7 first && alloc 2 7 0x100 8 16
    contend 10 7 0x100 3 1 && acquire 20 7 0x100 && acquire 21 7 0x100
    contend 40 7 0x200 2 && give_up 70 7 0x200 && end_thread 80 7
    move 30 6 0x100 0x200
    start_thread 90 7 && name_thread 90 7 second && alloc 91 7 0x100 9 24
    enter 92 7 2 && throw 93 7 0x100 && throw 94 7 0x300 && contend 95 7 0x100
    sample 50 7 0x1 && sample 96 7 0x1 && sample 100 7 0x1
} | make_log "$TMP/locks"
run 0 "$MLPD" threads --json "$TMP/locks"
flatten
keys="name allocated_bytes lock_waits lock_wait_time exceptions samples"
has_row '"first"|16|2|40|0|1' threads "$keys"
has_row '"second"|24|1|5|2|2' threads "$keys"
keys="class waits wait_time longest_wait failed_waits unfinished_waits"
keys="$keys sites.0.method sites.1.method"
has_row '"Gate"|2|40|30|1|0|"Give"|"Take"' locks "$keys"
has_row '"Error"|1|5|5|0|1|"Give"|' locks "$keys"
has_row '"Error"|"Give"|1' exceptions class method count
has_row 'null|"Give"|1' exceptions class method count
run 0 "$MLPD" threads --top 1 "$TMP/locks"
out_has "for 75.0% of the time, among 2 sites"
out_has "Never ended: 1"
out_has "and 1 more"

# An object of no known class is moved onto a dead one.
{
    echo header:17 && name_class 0 8 Dead
    alloc 1 7 0x100 8 16 && move 2 7 0x200 0x100 && throw 3 7 0x100
} | make_log "$TMP/stale"
run 0 "$MLPD" threads --json "$TMP/stale"
flatten
leaf_is .exceptions.0.class null

# Finalizers whose ends are not reported: the next one, or the end of the round, ends each.
make_log "$TMP/finalizers" header:17 buffer:7:0 81 u:1 a1 u:1 s:1 a1 u:10 s:2 91 u:20 \
    a1 u:1 s:3 81 u:500
run 0 "$MLPD" threads --json "$TMP/finalizers"
flatten
equal "$(rows threads finalizers finalizer_time)" '3|30'
run 0 "$MLPD" threads "$TMP/finalizers"
out_lacks "Finalizers ran for"

# Two finalizers take 80 ns of a run of 100, and the second is cut off.
make_log "$TMP/finalizers" header:17 buffer:7:0 81 u:0 a1 u:10 s:1 b1 u:40 s:1 a1 u:10 s:2 \
    buffer:8:0 81 u:100
run 0 "$MLPD" threads "$TMP/finalizers"
out_has "Finalizers ran for 80.0% of the run."
