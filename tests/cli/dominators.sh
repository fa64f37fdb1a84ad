# Retained sizes against their definition: what a node retains is what can no longer be reached
# once it is taken away. Each random graph is a shot, with two statics and a stack.
. tests/support/lib.sh
. tests/support/heap.sh

GRAPHS=150

{
    echo header:17 buffer:1:1000
    statics 101 A && statics 102 B && region $((103 * 256)) 8 01 1
    awk -v graphs=$GRAPHS -v expected="$TMP/expected" -f tests/support/random_heaps.awk
} | make_log "$TMP/log"

shot=1
while [ $shot -le $GRAPHS ]; do
    "$MLPD" heap --json --shot $shot "$TMP/log"
    shot=$((shot + 1))
done >"$TMP/all"
flatten "$TMP/all"
awk -F= '
    $1 == ".shot" { shot = $2 }
    $1 ~ /^\.(owners|classes)\.[0-9]+\.name$/ { name = $2 ~ /^"shared/ ? "\"shared\"" : $2 }
    $1 ~ /^\.(owners|classes)\.[0-9]+\.retained$/ && $2 > 0 { retained[shot " " name] += $2 }
    END { for (row in retained) print row, retained[row] }
' "$TMP/flat" | sort >"$TMP/out"
sort -o "$TMP/expected" "$TMP/expected"
subject="random graphs"
check "too few sizes to compare" [ "$(wc -l <"$TMP/expected")" -gt $((GRAPHS * 10)) ]
out_is_file "$TMP/expected"
