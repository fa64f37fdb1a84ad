# The code in the manuals compiles and works, and their commands run.
. tests/support/lib.sh

# from_manual FIRST_LINE COUNT: the code on top of mlpd.h from that line, through COUNT functions.
from_manual() {
    awk -v first="$1" -v left="$2" 'index($0, "       " first) == 1 && !done { inside = 1 }
        inside { print substr($0, 8) }
        inside && $0 == "       }" && !--left { inside = 0; done = 1 }' mlpd.h
}

from_manual '#define MLPD_IMPLEMENTATION' 1 >"$TMP/sizes.c"
run 0 compile "$TMP/sizes.c" -o "$TMP/sizes"
run 0 "$TMP/sizes" "$LOGS/server-v17.mlpd"
equal "$(grep -c '^2080 bytes$' "$TMP/out")" 1500 # a byte[2048] for each Connection

{
    cat <<'END'
#include <stdio.h>
static void on_gc_pause(unsigned long long ns) { printf("%.1f\n", (double)ns / 1e6); }
END
    from_manual '#define MLPD_ONLY_KINDS' 2
    cat <<'END'
int main(void) {
    unsigned char bytes[700];
    watch_begin();
    for (size_t size; (size = fread(bytes, 1, sizeof bytes, stdin)) > 0;)
        if (!watch_bytes(bytes, size)) return 1;
    return 0;
}
END
} >"$TMP/uart.c"
run 0 compile "$TMP/uart.c" -o "$TMP/uart"
bytes_from 1 "$LOGS/churn-v17.mlpd" >"$TMP/joined"
run 0 "$TMP/uart" <"$TMP/joined"
equal "$(sort -n "$TMP/out" | awk 'END { print NR, $1 }')" "118 93.3"

# shellcheck disable=SC2016
sed -n '/^```c$/,/^```$/p' README.md | sed '1d;$d' >"$TMP/readme.c"
run 0 sed 1d examples/list_events.c
out_is_file "$TMP/readme.c"

# The README shows real output: each line of it is printed by the command above it.
grep '^    \$ build/mlpd ' README.md >"$TMP/shown"
equal "$(wc -l <"$TMP/shown" | tr -d ' ')" 2
while read -r _ _ words; do
    # shellcheck disable=SC2086
    run 0 "$MLPD" $words
    awk -v start="    \$ build/mlpd $words" '$0 == start { inside = 1; next }
        inside && (/^[^ ]/ || /^    \$/) { exit }
        inside && NF && $1 != "..." { print substr($0, 5) }' README.md >"$TMP/claimed"
    check "the README shows no output" [ -s "$TMP/claimed" ]
    equal "$(grep -vxFf "$TMP/out" "$TMP/claimed")" ""
done <"$TMP/shown"

cat tools/README.md tools/manual/*.md >"$TMP/manual"

# Every example of the command's manual, but for `snap`, which needs a running program.
mlpd=$(cd "$BUILD" && pwd)/mlpd
cp "$LOGS/tour-v17.mlpd" "$TMP/app.mlpd"
cp "$LOGS/server-v17.mlpd" "$TMP/server.mlpd"
cp "$CASES/orders-before.mlpd" "$TMP/before.mlpd"
cp "$CASES/orders-after.mlpd" "$TMP/after.mlpd"
cp "$CASES/two-holders.mlpd" "$TMP/sessions.mlpd"
cp "$CASES/game-calls.mlpd" "$TMP/game.mlpd"
sed -n 's/^    \(\$ \)\{0,1\}mlpd \(.*\.mlpd.*\)/\2/p' "$TMP/manual" | sed 's/ [|#].*//' |
    grep -v '^snap' >"$TMP/examples"
check "the examples were not found" [ "$(wc -l <"$TMP/examples")" -ge 15 ]
while read -r words; do
    run 0 sh -c "cd \"\$1\" && \"\$2\" $words" sh "$TMP" "$mlpd"
done <"$TMP/examples"

# Every option that a command offers is in its part of the manual.
"$MLPD" --help | sed -n 's/^  \([a-z]* \{0,1\}[a-z]*\)  .*/\1/p' >"$TMP/commands"
equal "$(wc -l <"$TMP/commands" | tr -d ' ')" "$(grep -c '^## mlpd ' "$TMP/manual")"
while read -r command; do
    # shellcheck disable=SC2086
    run 0 "$MLPD" $command --help
    awk -v heading="## mlpd $command" '/^## / { inside = $0 == heading } inside' "$TMP/manual" >"$TMP/part"
    sed -n 's/^  \(-[-a-z]*\).*/\1/p' "$TMP/out" | grep -vxe --help -e --code -e --recording -e --assume-format -e --assume-pointer-size >"$TMP/options"
    while read -r option; do
        check "$option is not in the manual" grep -qe "$option" "$TMP/part"
    done <"$TMP/options"
done <"$TMP/commands"
