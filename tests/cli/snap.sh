# What mlpd snap refuses before it looks for a process. No log here names a port; tests/live has
# the cases that need one.
. tests/support/lib.sh

make_log "$TMP/log" header:17
run 1 "$MLPD" snap "$TMP/log"
err_has "names no command port"
run_piped "$TMP/log" 1 "$MLPD" snap -
err_has "not a pipe"
gzip -c "$TMP/log" >"$TMP/log.gz"
run 1 "$MLPD" snap "$TMP/log.gz"
err_has "record without zip"
: >"$TMP/empty"
run 1 "$MLPD" snap "$TMP/empty"
err_has "is empty"
echo "no header will come" >"$TMP/text"
run 1 "$MLPD" snap --timeout 0.1 "$TMP/text"
run 1 "$MLPD" snap "$TMP/missing"
err_has "cannot open"
