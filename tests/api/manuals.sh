# The code in the manuals compiles and works, and their commands run.
. tests/support/lib.sh

# from_manual FIRST_LINE COUNT: the code on top of mlpd.h from that line, through COUNT functions.
from_manual() {
    awk -v first="$1" -v left="$2" 'index($0, "       " first) == 1 && !done { inside = 1 }
        inside { print substr($0, 8) }
        inside && $0 == "       }" && !--left { inside = 0; done = 1 }' mlpd.h
}

from_manual '#define MLPD_IMPLEMENTATION' 1 >"$TMP/sizes.c"
run 0 compile -O0 "$TMP/sizes.c" -o "$TMP/sizes"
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
run 0 compile -O0 "$TMP/uart.c" -o "$TMP/uart"
if command -v nm >/dev/null; then equal "$(nm "$TMP/uart" | grep -cE ' (_?|__interceptor_)malloc')" 0; fi
bytes_from 1 "$LOGS/churn-v17.mlpd" >"$TMP/joined"
run 0 "$TMP/uart" <"$TMP/joined"
equal "$(sort -n "$TMP/out" | awk 'END { print NR, $1 }')" "118 93.3"

# shellcheck disable=SC2016
sed -n '/^```c$/,/^```$/p' README.md | sed '1d;$d' >"$TMP/readme.c"
run 0 sed 1d examples/list_events.c
out_is_file "$TMP/readme.c"

cat README.md tools/README.md tools/manual/*.md >"$TMP/docs"
cat tools/manual/*.md >"$TMP/manual"

# Examples run in a folder that has each recording by its own name, and some by a user's.
mkdir "$TMP/folder" "$TMP/folder/build"
built=$(cd "$BUILD" && pwd)
ln -s "$built/logs/"*.mlpd "$built/cases/"*.mlpd "$PWD/tests" "$PWD/tests/cases/assemblies/"* \
    "$TMP/folder"
ln -s "$built/mlpd" "$TMP/folder/build"
for pair in app=tour-v17 server=server-v17 before=orders-before after=orders-after \
    sessions=two-holders game=game-calls; do
    ln -sf "${pair#*=}.mlpd" "$TMP/folder/${pair%=*}.mlpd"
done
in_folder() { (cd "$TMP/folder" && PATH=$PWD/build:$PATH sh -c "$1" </dev/null); }
with_messages() { "$@" 2>&1 || true; }

# These need a running program.
without_live_commands() { grep -vE 'mlpd (snap|record) |--follow'; }

# After "$ ", output is real: each line but "..." is printed by the command above it.
grep -nE '^    \$ (build/)?mlpd ' "$TMP/docs" | without_live_commands >"$TMP/shown"
check "no output is shown" [ "$(wc -l <"$TMP/shown")" -ge 4 ]
while IFS= read -r line; do
    run 0 with_messages in_folder "${line#*\$ }"
    awk -v start="${line%%:*}" 'NR <= start { next }
        /^[^ ]/ || /^    \$/ { exit }
        NF && $1 != "..." { print substr($0, 5) }' "$TMP/docs" >"$TMP/claimed"
    check "no output is shown" [ -s "$TMP/claimed" ]
    equal "$(grep -vxFf "$TMP/out" "$TMP/claimed")" ""
done <"$TMP/shown"

# The other examples succeed.
sed -n 's/^    \(mlpd .*\.mlpd.*\)/\1/p' "$TMP/docs" | sed 's/ [|#].*//' | without_live_commands \
    >"$TMP/examples"
check "the examples were not found" [ -s "$TMP/examples" ]
while read -r words; do run 0 in_folder "$words"; done <"$TMP/examples"

# Prints each option of a synopsis or of --help with the names of its values, such as "--top N".
# Those that every command takes are described once, in the manual's pages of input and of profiles.
options_in() {
    sed 's/ | / ] /g; s/[][]/ ; /g' | awk '{
        for (i = 1; i <= NF; i++) {
            if ($i !~ /^--?[a-z]/) continue
            option = $i
            while ($(i + 1) ~ /^[A-Z0-9]/ && $(i + 1) != "LOG") option = option " " $(++i)
            print option
        }
    }' | grep -vE '^--(help|recording|assume-format|assume-pointer-size|code)( |$)' | sort -u
}

# A command's synopsis has the options of its --help, and no others.
"$MLPD" --help | sed -n 's/^  \([a-z]* \{0,1\}[a-z]*\)  .*/\1/p' >"$TMP/commands"
equal "$(wc -l <"$TMP/commands" | tr -d ' ')" "$(grep -c '^## mlpd ' "$TMP/manual")"
while read -r command; do
    # shellcheck disable=SC2086
    run 0 "$MLPD" $command --help
    sed -n 's/^  \(-.*\)/\1/p' "$TMP/out" | sed 's/  .*//; s/ [a-z].*//' | options_in >"$TMP/offered"
    awk -v heading="## mlpd $command" '$0 == heading { inside = 1; next }
        inside && /^    / { has_begun = 1; print; next }
        has_begun { exit }' "$TMP/manual" | options_in >"$TMP/described"
    check "no options were found" [ -s "$TMP/offered" ]
    subject="the synopsis of $command"
    check "it lacks $(comm -23 "$TMP/offered" "$TMP/described" | tr '\n' ,) and has besides $(
        comm -13 "$TMP/offered" "$TMP/described" | tr '\n' ,)" cmp -s "$TMP/offered" "$TMP/described"
done <"$TMP/commands"
