# mlpd export heapsnapshot: the file's own consistency. DevTools reads it in tests/viewers.
. tests/support/lib.sh
. tests/support/heap.sh

# export_shot N LOG: lists the nodes in $TMP/nodes as "name id size", and the edges in $TMP/edges as
# "type name from_size to_size".
export_shot() {
    run 0 "$MLPD" export heapsnapshot --shot "$1" "$2" -o "$TMP/file"
    flatten "$TMP/file"
    awk -F= -v nodes="$TMP/nodes" -v edges="$TMP/edges" '
        { split($1, key, "."); gsub(/"/, "", $2); value[key[2], key[3]] = $2 }
        END {
            for (n = e = 0; n < value["nodes", "length"]; n += 5) {
                size = value["nodes", n + 3]
                print value["strings", value["nodes", n + 1]], value["nodes", n + 2], size >nodes
                for (left = value["nodes", n + 4]; left-- > 0; e += 3)
                    print value["edges", e], value["strings", value["edges", e + 1]], size,
                        value["nodes", value["edges", e + 2] + 3] >edges
            }
        }' "$TMP/flat"
    leaf_is .nodes.length $(($(leaf .snapshot.node_count) * 5))
    leaf_is .edges.length $(($(leaf .snapshot.edge_count) * 3))
    leaf_is .snapshot.edge_count $(($(wc -l <"$TMP/edges")))
    equal "$(awk '{ print $(NF - 1) }' "$TMP/nodes" | sort | uniq -d)" ""
}

ids_of() { awk -v name="$1" '$1 == name { print $2 }' "$TMP/nodes" | sort; }

for log in leak-v13 leak-v17; do
    export_shot 1 "$LOGS/$log.mlpd"
    ids_of Client >"$TMP/first"
    export_shot 3 "$LOGS/$log.mlpd"
    equal "$(ids_of Client | comm "$TMP/first" - | awk -F '\t' '{ n[NF]++ } END { print n[1] + 0, n[2], n[3] }')" \
        "0 400 200"
done

# Kept moves to where Dead was, and New takes the place of Kept.
{
    echo header:17 buffer:1:1000 && statics 1 A && region 0x9000 8 01 1
    class 2 Kept && class 3 Dead && class 4 New
    begin_shot && root 0x100 1 && object 2 3 16 && object 1 2 8 && end_shot
    move 1 2
    begin_shot && root 0x108 2 && root 0x9000 1 && object 1 4 32 2 && object 2 2 8 && end_shot
} | make_log "$TMP/log"
export_shot 1 "$TMP/log"
grep -E '^(Kept|static A) ' "$TMP/nodes" >"$TMP/first"
dead=$(ids_of Dead)
export_shot 2 "$TMP/log"
equal "$(grep -E '^(Kept|static A) ' "$TMP/nodes")" "$(cat "$TMP/first")"
check "an id is used again" [ "$(ids_of New)" != "$dead" ]
check "the static's edge is not a property" grep -qx '2 +8 1 8' "$TMP/edges"
check "the edge from what only a stack holds is not weak" grep -qx '6 +16 32 8' "$TMP/edges"

run 0 "$MLPD" export heapsnapshot "$TMP/log" -o -
out_is_file "$TMP/file"
run 2 "$MLPD" export heapsnapshot "$TMP/log"
run 1 "$MLPD" export heapsnapshot "$LOGS/tour-v17-boehm.mlpd" -o "$TMP/none"
check "a file was left" [ ! -e "$TMP/none" ]
