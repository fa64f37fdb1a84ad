# The header's tests pass on Windows, under Wine.
. tests/support/lib.sh
. tests/support/platforms.sh
. tests/support/wine.sh

for source in tests/library/*.c; do set -- "$@" "$WINDOWS/${source%.c}.exe"; done
make_for_windows "$@"
for program; do
    run 0 env BUILD="$BUILD" wine "$program"
    out_matches ': [1-9][0-9]* passed, 0 failed'
    grep FAILED "$TMP/out"
done
exit 0
