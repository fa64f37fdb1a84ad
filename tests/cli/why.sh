# mlpd why
. tests/support/lib.sh
. tests/support/heap.sh

# steps PATH KEY: that key of each step, on one line.
steps() { sed -n "s/^\.paths\.$1\.steps\.[0-9]*\.$2=//p" "$TMP/flat" | tr -d '"' | paste -s -d ' ' -; }

shot=0
for clients in 200 400 600 600; do
    shot=$((shot + 1))
    json 0 why Client --shot $shot "$LOGS/leak-v13.mlpd"
    leaf_is .paths.0.count $clients
    leaf_is .paths.0.owner '"statics and other roots"'
    equal "$(steps 0 class)" "System.Action System.Delegate[] System.Action Client"
done

# In this shot a stack is nearer to the leak than the static is.
json 0 why Connection --shot 2 "$LOGS/server-v17.mlpd"
leaf_is .paths.length 1
leaf_is .paths.0.count 150
leaf_is .paths.0.owner '"static Settings"'

# The last of 600 elements comes in a continuation. An array's elements start at offset 32.
"$MLPD" dump --json "$LOGS/leak-v17.mlpd" | grep '"heap_object".*"size":0,' | tail -n 1 |
    sed 's/.*"\(0x[0-9a-f]*\)"\]\].*/\1/' >"$TMP/address"
json 0 why --shot 4 "$(cat "$TMP/address")" "$LOGS/leak-v17.mlpd"
leaf_is .paths.0.steps.2.offset $((32 + 599 * 8))

json 0 why System.String "$LOGS/v01.mlpd"
leaf_is .paths.0.owner '"(no recorded root)"'
equal "$(grep -c 'offset=[0-9]' "$TMP/flat")" 0

for wrong in conection CONNECTION; do
    run 1 "$MLPD" why $wrong "$LOGS/server-v17.mlpd"
    equal "$(sed -n 2p "$TMP/err")" "mlpd: did you mean 'Connection'?"
done
json 0 why String "$LOGS/server-v17.mlpd"
leaf_is .class '"System.String"'
run 1 "$MLPD" why 0x10 "$LOGS/server-v17.mlpd"
err_has "no object at 0x10"
run 2 "$MLPD" why "$LOGS/server-v17.mlpd"

# Two fields are two paths, two elements are one, and a longer way round is none.
{
    echo header:17 buffer:1:1000 && statics 1 A && class 2 Pair && class 3 'Leaf[]' && class 4 Leaf
    begin_shot && root 0x108 1
    object 1 2 8 2 3 4 && object 2 4 16 && object 3 4 32 && object 4 3 8 5 6 2 1
    object 5 4 64 && object 6 4 128
    end_shot
} | make_log "$TMP/log"
json 0 why Leaf "$TMP/log"
leaf_is .count 4
leaf_is .paths.length 3
leaf_is .paths.0.bytes 192
equal "$(steps 0 offset), $(steps 1 offset), $(steps 2 offset)" "8 32 null, 8 16, 8 24"
run 0 "$MLPD" why Leaf --top 1 "$TMP/log"
out_has "static A+8 -> Pair+32 -> Leaf[] -> Leaf"
out_has "and 2 more"
json 0 why 0x610 "$TMP/log"
leaf_is .paths.0.example '"0x600"'
equal "$(steps 0 offset)" "8 32 24"

linked_list 100000 1 | make_log "$TMP/log"
json 0 why Link0 "$TMP/log"
leaf_is .paths.length 2
leaf_is .paths.0.count 99999
leaf_is .paths.0.longest 100000
equal "$(steps 0 repeats)" "false true"

linked_list 100000 2 | make_log "$TMP/log"
json 0 why Link0 "$TMP/log"
leaf_is .paths.length 21
leaf_is .paths.0.count 49980
leaf_is .paths.0.steps.38.after_gap true
leaf_is .paths.0.steps.length 40

# -- Holders --

# Late has a short way to one Leaf, and a longer one to all. A stack points into it all.
{
    echo header:17 buffer:1:1000 && statics 1 Early && statics 2 Late && region 0x9000 8 01 1
    class 3 'Leaf[]' && class 4 N.Leaf && class 5 Box && class 6 A.Twin && class 7 B.Twin
    begin_shot && root 0x100 3 && root 0x200 4 && root 0x208 1 && root 0x9000 2
    object 1 5 8 2 && object 2 5 8 3 && object 3 3 8 4 5 6
    object 4 4 8 7 && object 5 4 8 && object 6 4 8 8 && object 7 6 1000 && object 8 7 8
    end_shot
} | make_log "$TMP/log"
json 0 why Leaf "$TMP/log"
equal "$(leaf .holders.1.owner) $(leaf .holders.1.count)" '"static Late" 3'
leaf_is .holders.1.steps.0.class '"Box"'
leaf_is .stacks.0 '"stack of thread 0x1"'
equal "$(leaf .paths.0.count) $(leaf .paths.0.retained)" "2 24"
first_path() { awk '/Such as/ { getline; print $1 }' "$TMP/out"; }
run 0 "$MLPD" why Leaf "$TMP/log"
equal "$(first_path)" 1
run 0 "$MLPD" why Leaf --by-count "$TMP/log"
equal "$(first_path)" 2
json 0 why Leaf --match Early "$TMP/log"
equal "$(leaf .holders.length) $(leaf .paths.length)" "1 1"
run 1 "$MLPD" why Twin "$TMP/log"
err_has "several classes"
err_has "'B.Twin'"

# One object has a list and a table of the same two wrappers, and a third of its own in each.
{
    echo header:17 buffer:1:1000 && statics 1 Store && class 2 App && class 3 'List[]'
    class 4 'Table[]' && class 5 Wrapper && class 6 'N.Pair<System.String,N.Key>' && class 7 Lone
    begin_shot && root 0x100 1
    object 1 2 8 2 3 && object 2 3 8 4 5 8 && object 3 4 8 4 5 9
    object 4 5 8 6 && object 5 5 8 7 && object 6 6 8 && object 7 6 8 && object 8 7 8 && object 9 7 8
    end_shot
} | make_log "$TMP/twice"
run 0 "$MLPD" why Pair "$TMP/twice"
says "cut App+16 (2) and App+24 (2). All that hold an object must let go."
out_matches '^ +2  App\+24 -> Table\[\] -> Wrapper\+16 -> Pair'
json 0 why Lone "$TMP/twice"
equal "$(leaf .cut.length) $(leaf .cut.0.count) $(leaf .cut.1.count) $(leaf .freed)" "2 1 1 64"
for shown in 'Pair<String,Key>' 'N.Pair<String,Key>' 'N.Pair<…>'; do
    json 0 why "$shown" "$TMP/twice"
    leaf_is .count 2
done

# -- One object --

json 0 why 0x400 "$TMP/log"
equal "$(leaf .referrers.0.owner) $(leaf .referrers.1.address)" '"static Late" "0x300"'
equal "$(leaf .references.length) $(leaf .references.0.class)" '1 "A.Twin"'
leaf_is .site null
json 0 heap --largest --match Byte --shot 2 --top 100 "$LOGS/server-v17.mlpd"
run 0 "$MLPD" why --shot 2 "$(leaf .by_size.99.address | tr -d '"')" "$LOGS/server-v17.mlpd"
equal "$(sed -n '/Where it was allocated/{n;p;}' "$TMP/out")" "  Connection:.ctor ()"
