# The promised API is all there, and nothing public is left out of the promise.
. tests/support/lib.sh

run 0 compile -O0 -std=c11 tests/api/pin.c -o "$TMP/pin"
run 0 "$TMP/pin"

public_names() { grep -oE '(mlpd|MLPD)_[A-Za-z0-9_]+[ ,;()]' | sed 's/.$//' | sort -u; }
sed -n '/== api == \*\//,/-- Private from here on/p' mlpd.h | grep -vE '^#(if|elif)' |
    awk '{ text = text $0 "\n" } END { gsub(/\/\*([^*]|\*+[^*\/])*\*+\//, "", text); print text }' |
    public_names | grep -vxe MLPD_API -e MLPD_ONLY_KINDS >"$TMP/offered"
cat tests/api/promised.def tests/api/pin.c | public_names >"$TMP/pinned"
subject="public names that are not pinned"
check "the header's API was not found" grep -qx mlpd_next_event "$TMP/offered"
equal "$(comm -23 "$TMP/offered" "$TMP/pinned")" ""
