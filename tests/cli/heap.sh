# mlpd heap, on the recordings and on logs built for one case each.
. tests/support/lib.sh
. tests/support/heap.sh

# -- The recorded leaks --

run 0 "$MLPD" heap "$LOGS/server-v17.mlpd"
out_matches '368.6 kB +8[0-9.]+%  static Settings[+.][^ ]+ -> Action -> Delegate\[\] -> Action x150 -> Connection x150$'
out_matches '23.8 kB +5.[0-9]%  static Replies[+.][^ ]+ -> Dictionary<Int32,Reply> -> Entry<Int32,Reply>\[\] -> Reply x75$'
out_has "more; --top N shows them"
err_is_empty
cp "$TMP/out" "$TMP/plain"
run 0 "$MLPD" heap tests/logs/server-v17.mlpd.gz
out_is_file "$TMP/plain"
run_piped "$LOGS/server-v17.mlpd" 0 "$MLPD" heap -
out_is_file "$TMP/plain"

json 0 heap --shot 2 "$LOGS/server-v17.mlpd"
owner_has "static Settings" retained 368560
class_has Connection count 150
equal "$(sed -n 's/^\.owners\.[0-9]*\.retained=//p' "$TMP/flat" | awk '{ n += $1 } END { print n }')" \
    "$(leaf .bytes)"
json 0 heap "$LOGS/server-v17.mlpd"
leaf_is .shot 2
leaf_is .shots.length 3
json 0 heap --shot 3 "$LOGS/server-v17.mlpd"
owner_has "static Settings" retained 368664
owner_has "static Replies" retained 23784
json 0 heap --shot 3 "$LOGS/leak-v17.mlpd"
owner_has "static Bus" retained 739888
class_has Client count 600

for log in v01 v02 v03 v04 v08 v11-unload v12 v13 v14 v15early v15 v16early tour-v17-arm32; do
    json 0 heap --shot 1 "$LOGS/$log.mlpd"
    leaf_is .dangling_references 0
    case $log in
    v01 | v02) owner_has "(no recorded root)" retained "$(leaf .bytes)" ;;
    *) check "most is unreached" [ "$(leaf .owners.0.kind)" != '"unreached"' ] ;;
    esac
done

for log in leak-v13 leak-v17; do
    json 0 heap --diff 1 3 "$LOGS/$log.mlpd"
    class_has Client count_growth 400
    leaf_is .classes.0.name '"System.Byte[]"'
done
json 0 heap --diff 1 2 "$LOGS/server-v17.mlpd"
owner_has "static Settings" growth 368560
leaf_is .sites.0.method '"Connection:.ctor ()"'
leaf_is .sites.0.class '"System.Byte[]"'
leaf_is .sites.0.count 150
json 0 heap --diff 2 1 "$LOGS/server-v17.mlpd"
owner_has "static Settings" growth -368560
leaf_is .sites null

# -- No answer --

run 1 "$MLPD" heap "$LOGS/plain-v17.mlpd"
err_has "mlpd record --for leaks"
run 1 "$MLPD" heap "$LOGS/tour-v17-boehm.mlpd"
err_has Boehm
run 1 "$MLPD" heap --shot 4 "$LOGS/server-v17.mlpd"
err_has "has no heapshot 4; it holds 3"
run 2 "$MLPD" heap --max-growth 1 "$LOGS/server-v17.mlpd"
run 2 "$MLPD" heap --shot 1 --diff 1 2 "$LOGS/server-v17.mlpd"

# -- Owners --

{
    echo header:17 buffer:1:1000
    statics 1 A
    statics 2 B
    region 0x10000 0x1000 01 7
    region 0x10100 16 04 7
    region 0x20000 8 0e 7
    region 0x30000 8 06 0 Handles
    region 0x40000 8 06 0 Freed
    echo 56 u:1 s:0x40000 02 u:0 05 s:7 t:worker
    class 10 'Odd%1b[2J%ff'
    begin_shot
    root 0x100 1 && root 0x200 2 && root 0x10800 4 && root 0x20000 5 && root 0x10108 6
    root 0x30000 7 && root 0x40000 8 && root 0x108 99 && root 0x50000 12
    object 1 10 1 3 && object 2 10 2 3 && object 3 10 4
    object 4 10 8 1 && object 5 10 16
    object 6 10 32 && object 7 10 64 && object 8 10 128 && object 12 10 2048
    # An unreached tail, and then the cycle that holds it.
    object 9 11 256 1 && object 10 12 512 11 && object 11 12 1024 10 9
    end_shot
} | make_log "$TMP/log"
json 0 heap "$TMP/log"
owner_has "static A" retained 1
owner_has "static B" retained 2
owner_has "shared by static A and static B" retained 4
owner_has "stack of thread worker" retained 24
owner_has "statics of thread worker" retained 32
owner_has Handles retained 64
owner_has Freed retained 128
owner_has "roots in no known region" retained 2048
owner_has "(no recorded root)" retained 1792
class_has 0xc retained 1792
run 0 "$MLPD" heap "$TMP/log"
out_has 'Odd\x1b[2J\xff'

# A region's address is used again: the later registration is earlier in the file.
{
    echo header:17 buffer:2:2000 && statics 1 New
    echo buffer:1:1000 && class 2 Old && region 0x100 8 03 2 && echo 56 u:1 s:0x100
    echo buffer:1:3000 && begin_shot && root 0x100 1 && object 1 1 8 && end_shot
    echo 56 u:1 s:0x100 && region 0x100 8 03 2
} | make_log "$TMP/log"
json 0 heap "$TMP/log"
owner_has "static New" retained 8

# Format 13: a root of another collection, and moves on both sides of the shot.
FORMAT=13
{
    echo header:13 buffer:1:1000
    stop_world && old_root 03 4 && start_world
    stop_world && old_root 03 11 && old_root 02 12 && old_root 00 3 && move 11 1
    begin_shot && object 1 1 8 && object 2 1 16 && object 3 1 32 1 && object 4 1 64 && end_shot
    move 12 2 && start_world
    stop_world && move 3 4 && start_world
} | make_log "$TMP/log"
FORMAT=17
json 0 heap "$TMP/log"
owner_has "statics and other roots" retained 8
owner_has "GC handles" retained 16
owner_has stacks retained 32
owner_has "(no recorded root)" retained 64

# Format 12, which has the flags of roots: a weak one holds nothing.
make_log "$TMP/log" header:12 buffer:1:1000 06 u:1 \
    36 u:2 u:0 s:32 u:0x202 u:0 s:64 u:2 u:0 \
    26 s:32 s:1 u:8 u:0 26 s:64 s:1 u:16 u:0 16 u:1
json 0 heap "$TMP/log"
owner_has "GC handles" retained 16
owner_has "(no recorded root)" retained 8

# -- Odd objects --

{
    echo header:17 buffer:1:1000 && statics 1 A && begin_shot && root 0x100 1
    object 5 1 0 2                     # continues nothing
    object 1 1 8 77 && object 1 1 0 2  # a dangling reference, and a continuation
    object 2 1 16 && object 2 1 1000 3 # a repeat
    object 3 1 0xffffffff 4 && object 4 1 0xffffffff
    end_shot
} | make_log "$TMP/log"
json 0 heap "$TMP/log"
leaf_is .objects 4
leaf_is .dangling_references 2
leaf_is .repeated_objects 1
owner_has "static A" retained 24
owner_has "(no recorded root)" retained 8589934590

linked_list 1000000 1 | make_log "$TMP/log"
run 0 "$MLPD" heap "$TMP/log"
out_matches '32.0 MB +100.0%  static Holder\+0 -> Link0 x1,000,000$'
linked_list 1000 2 | make_log "$TMP/log"
run 0 "$MLPD" heap "$TMP/log"
out_matches 'Holder\+0 -> Link1\+16 -> Link0.* -> …$'

# -- Shots that are not whole --

first_shot() {
    echo header:17 buffer:1:1000 && statics 1 A
    begin_shot && root 0x100 1 && object 1 1 8 && end_shot
}
second_shot() { echo buffer:1:2000 && begin_shot && root 0x100 1 && object 1 1 8 2; }
its_end() { echo buffer:1:2100 && object 2 1 100 && end_shot; }

{ first_shot && second_shot && its_end; } | make_log "$TMP/whole"
run 0 "$MLPD" heap --diff 1 2 --max-growth 100 "$TMP/whole"
out_has "Where the new objects were made is not known"
run 4 "$MLPD" heap --diff 1 2 --max-growth 99 "$TMP/whole"
run 1 "$MLPD" heap --diff 2 1 --max-growth 0 "$TMP/whole"
err_has "swap them"
run 1 "$MLPD" heap --diff 2 last --max-growth 0 "$TMP/whole"
err_has "compared with itself"
{ cat "$TMP/whole" && printf '\001L'; } >"$TMP/log"
run 4 "$MLPD" heap --diff 1 2 --max-growth 99 "$TMP/log"
json 3 heap "$TMP/log"
leaf_is .shot 2

{ first_shot && second_shot; } | make_log "$TMP/cut-between"
first_bytes $(($(wc -c <"$TMP/whole") - 1)) "$TMP/whole" >"$TMP/cut-inside"
{ first_shot && second_shot && echo ff ff && its_end; } | make_log "$TMP/damaged-inside"
{ first_shot && its_end; } | make_log "$TMP/damaged-start"
for log in cut-between cut-inside damaged-inside damaged-start; do
    json 3 heap "$TMP/$log"
    leaf_is .shot 1
    leaf_is .shots.1.state "\"${log%-*}\""
    run 3 "$MLPD" heap --shot 2 "$TMP/$log"
    out_has "Shot 2 (${log%-*})"
done
{ echo header:17 && second_shot; } | make_log "$TMP/log"
run 1 "$MLPD" heap "$TMP/log"
err_has "no heapshot is whole; --shot 1"

# Two threads' shots, interleaved and with the later one first.
{
    echo header:17 buffer:2:2000 && begin_shot && object 1 1 8
    echo buffer:1:1000 && begin_shot && object 1 1 16 && end_shot
    echo buffer:2:2100 && object 2 1 32 && end_shot
} | make_log "$TMP/log"
json 0 heap "$TMP/log"
leaf_is .shots.0.bytes 16
leaf_is .bytes 40

# -- Survivors: one is moved, and one dies and has an old object moved onto it --

{
    echo header:17 buffer:1:1000 && class 1 Thing
    echo 43 u:0 s:5 s:0 u:0 t:Maker 00 u:1 s:1 s:32 u:8
    begin_shot && object 1 1 8 && end_shot
    echo buffer:1:2000 23 u:0 s:5 00 u:1 s:1 s:64 u:16 00 u:1 s:1 s:96 u:32
    move 2 4 && move 1 3
    begin_shot && object 3 1 8 && object 4 1 16 && end_shot
    echo 31 u:1 u:2 s:128 s:160
} | make_log "$TMP/log"
json 0 heap --diff 1 2 "$TMP/log"
leaf_is .sites.length 1
leaf_is .sites.0.method '"Maker"'
leaf_is .sites.0.bytes 16

# -- One long name, used by many regions, threads and objects, is handled once --

{
    name=$(awk 'BEGIN { while (n++ < 2000) printf "Long" }')
    echo header:17 buffer:1:1000 "02 u:0 05 s:7 t:$name" && class 1 "$name"
    awk 'BEGIN {
        for (i = 1; i <= 5000; i++) printf "46 u:0 s:%d u:8 %s t:\n", i * 8, i % 2 ? "03 s:1" : "04 s:7"
        print "06 u:1"
        for (i = 1; i <= 5000; i++)
            printf "36 u:0 u:1 s:%d s:%d 26 u:0 s:%d s:1 u:8 01 u:0\n", i * 8, i * 32, i * 32
    }'
    end_shot
} | make_log "$TMP/log"
json 0 heap "$TMP/log"
equal "$(leaf .owners.length) $(leaf .owners.0.retained) $(leaf .owners.1.retained)" "2 20000 20000"
