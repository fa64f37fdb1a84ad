# mlpd heap --trend, --owner and --largest, the filters, and holders that come and go.
. tests/support/lib.sh
. tests/support/heap.sh

# shot LEAK CACHE LATE OTHER_SLOT...: Host has an App with a Leak, and the Cache has a Page and a
# Late, of these sizes. Each further slot holds the App too.
shot() {
    begin_shot && root 0x100 1 && root 0x200 3 && root 0x208 4
    object 1 11 8 2 && object 2 12 "$1" && object 3 13 "$2" && object 4 14 "$3"
    shift 3
    for slot; do root "$slot" 1; done
    end_shot
}
{
    echo header:17 buffer:1:1000
    statics 1 Host && statics 2 Cache && statics 3 System.Timers && statics 4 System.Tasks
    class 11 App && class 12 Leak && class 13 Page && class 14 Late
    shot 10000 1000 8
    shot 10100 50000 8 0x300
    shot 10200 90000 8 0x300 0x400
    shot 10300 90000 8
    shot 10400 90000 8 0x400
    shot 10500 90000 408
    shot 10600 90000 808 0x300
} | make_log "$TMP/log"

json 0 heap --trend "$TMP/log"
leaf_is .classes.0.name '"Leak"'
class_has Leak course '"steady"'
class_has Leak rate 100
class_has Leak bytes.6 10600
class_has Late course '"unclear"'
class_has Page course '"settled"'
class_has App course '"flat"'
leaf_is .owners.0.name '"static Host"'
owner_has "static Host" rate 100
owner_has "static Cache" course '"unclear"'
run 0 "$MLPD" heap --trend "$TMP/log"
out_has "kept growing, by at least 100 B a shot"
out_matches '^  steady +\+100 B +10.0 kB +10.6 kB  App\+16$'
out_lacks "Host"
run 2 "$MLPD" heap --trend --shot 1 "$TMP/log"
run 2 "$MLPD" heap --trend --largest "$TMP/log"
run 0 "$MLPD" heap --trend --match Client "$LOGS/leak-v17.mlpd"
equal "$(awk '/#/ { print $(NF - 1) }' "$TMP/out" | paste -s -d ' ' -)" "200 400 600"
json 0 heap --trend --by-count --match Client "$LOGS/leak-v17.mlpd"
class_has Client rate 200

# The shot at exit, which adds nothing, is no sign that growth has stopped.
json 0 heap --trend "$LOGS/leak-v13.mlpd"
class_has Client course '"steady"'

# Of many shots, a trend takes some, and its rate is still for one.
{
    echo header:17 buffer:1:1000 && statics 1 A
    for size in $(seq 1 200); do begin_shot && root 0x100 1 && object 1 1 $((size * 8)) && end_shot; done
} | make_log "$TMP/many"
json 0 heap --trend "$TMP/many"
equal "$(leaf .shots.length) $(leaf .bytes.0) $(leaf .course) $(leaf .rate)" '64 8 "steady" 8'
json 0 heap --trend "$CASES/sawtooth.mlpd"
equal "$(leaf .course) $(leaf .places.0.course) $(leaf .classes.0.course)" '"flat" "flat" "flat"'
linked_list 3 1 | make_log "$TMP/one"
run 1 "$MLPD" heap --trend "$TMP/one"
err_has "at least two"

# Each of 40 threads keeps 100 kB more from shot to shot, and a static is larger than any.
{
    echo header:17 buffer:1:1000 && statics 1 Small && class 2 Job
    for thread in $(seq 40); do region $((0x10000 + thread * 8)) 8 01 "$thread"; done
    for size in 100000 200000 300000 400000; do
        begin_shot && root 0x100 99 && object 99 2 $((size * 2))
        for thread in $(seq 40); do
            root $((0x10000 + thread * 8)) "$thread" && object "$thread" 2 $size
        done
        end_shot
    done
} | make_log "$TMP/threads"
run 0 "$MLPD" report "$TMP/threads"
says "stacks gained larger Job objects (8.0 MB) from shot 2 to 4, and keep growing"
run 0 "$MLPD" why Job "$TMP/threads"
says "and 38 more."
out_lacks "must let go"

# A finding that names one of the runtime's own roots says what that is.
{
    echo header:17 buffer:1:1000 && region 0x100 8 0f 0 Ephemerons && class 2 Value
    begin_shot && root 0x100 1 && object 1 2 9000000 && end_shot
} | make_log "$TMP/ephemerons"
run 0 "$MLPD" report "$TMP/ephemerons"
says "values of a ConditionalWeakTable"

# -- Trees and single objects --

json 0 heap --owner "static Settings" --shot 2 "$LOGS/server-v17.mlpd"
leaf_is .owners.0.retained 368560
leaf_is .owners.0.children.0.children.0.children.0.children.0.class '"Connection"'
leaf_is .owners.0.children.0.children.0.children.0.children.0.count 150
run 0 "$MLPD" heap --owner Host "$TMP/log"
out_has "10.6 kB is shared by static Host and static System.Timers"
out_matches '^ +10.6 kB +99.9% +1    \+16 Leak$'
run 1 "$MLPD" heap --owner Hots "$TMP/log"
err_has "did you mean 'static Host'"

json 0 heap --largest --top 2 "$TMP/log"
equal "$(leaf .by_size.length) $(leaf .by_size.0.address) $(leaf .by_size.1.class)" '2 "0x300" "Leak"'
leaf_is .by_size.0.owner '"static Cache"'
leaf_is .by_retained.1.retained 10608
json 0 heap --largest --match La "$TMP/log"
equal "$(leaf .by_size.length) $(leaf .by_size.0.bytes)" "1 808"
json 0 heap --largest "$TMP/one"
leaf_is .by_retained.length 1

# -- Filters --

json 0 heap --match Repl "$LOGS/server-v17.mlpd"
class_has Reply count 75
class_has Connection count ""
json 0 heap --by-count --match Connection --match Reply "$LOGS/server-v17.mlpd"
equal "$(leaf .classes.0.name) $(leaf .classes.1.name)" '"Connection" "Reply"'
json 0 heap --diff 1 2 --match Connection "$LOGS/server-v17.mlpd"
leaf_is .sites.0.class '"Connection"'
