# The command's options and JSON keys are all there, and none is left out of the promise. Each
# paragraph of command.txt is a command line, and then what it offers; that file only grows.
. tests/support/lib.sh

# offered WORDS...: the options that --help lists, or else the paths of the JSON's leaves.
offered() {
    run 0 "$MLPD" "$@"
    case $* in
    *--help) sed -n 's/^  \(-[-a-z]*\).*/\1/p' "$TMP/out" >"$TMP/names" ;;
    *) flatten && sed 's/=.*//; /\.length$/d; s/\.[0-9][0-9]*/[]/g' "$TMP/flat" >"$TMP/names" ;;
    esac
    LC_ALL=C sort -u "$TMP/names" >"$TMP/offered"
}

awk -v RS= '{ sub(/\n/, "|"); gsub(/\n/, " "); print }' tests/api/command.txt >"$TMP/promises"
while IFS='|' read -r words names; do
    # shellcheck disable=SC2046
    offered $(echo "$words" | sed "s|LOGS/|$LOGS/|g; s|CASES/|$CASES/|g")
    echo "$names" | tr -s ' ' '\n' | grep . | LC_ALL=C sort -u >"$TMP/promised"
    equal "missing: $(LC_ALL=C comm -13 "$TMP/offered" "$TMP/promised")" "missing: "
    equal "not pinned: $(LC_ALL=C comm -23 "$TMP/offered" "$TMP/promised")" "not pinned: "
done <"$TMP/promises"

"$MLPD" --help | sed -n 's/^  \([a-z]* \{0,1\}[a-z]*\)  .*/\1/p' | sed 's/ *$//' >"$TMP/commands"
while read -r command; do
    check "$command is not pinned" grep -qx "$command --help" tests/api/command.txt
done <"$TMP/commands"
