# A shared library, used from Python.
# shellcheck disable=SC2086
. tests/support/lib.sh
. tests/support/platforms.sh

have python3 || exit 0
run 0 compile -shared -fPIC $LIBRARY -o "$TMP/libmlpd.so"
run 0 python3 tests/platforms/bindings.py "$TMP/libmlpd.so" "$LOGS/churn-v17.mlpd"
out_has "$("$MLPD" --version)"
out_has "status 16, 118 pauses, the longest 93.3 ms"
