# `dump --json` against every listing under $REFERENCE/logs, by $REFERENCE/oracle/compare.
. tests/support/lib.sh

if [ ! -x "${REFERENCE:-}/oracle/compare" ] || ! command -v python3 >/dev/null; then
    skip "needs python3, and REFERENCE set to a directory with logs/ and oracle/compare"
    exit 0
fi

find "$REFERENCE/logs/" -name '*.jsonl.xz' | sort >"$TMP/listings"
check "there are no listings" [ -s "$TMP/listings" ]
while read -r listing; do
    log=${listing%.jsonl.xz}.mlpd
    run 0 "$MLPD" dump --json "$log"
    mv "$TMP/out" "$TMP/from_path"
    run_piped "$log" 0 "$MLPD" dump --json -
    out_is_file "$TMP/from_path"
    run 0 "$REFERENCE/oracle/compare" "$listing" "$TMP/from_path"
    grep -v 'events equal$' "$TMP/out"
done <"$TMP/listings"

run 0 python3 tests/checks/listing_checksums.py "$REFERENCE"
out_is_file tests/logs/checksums
