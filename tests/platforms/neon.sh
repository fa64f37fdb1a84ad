# The library's differential tests on AArch64, under UBSan. machines.sh shows that this is NEON.
# shellcheck disable=SC2086
. tests/support/lib.sh
. tests/support/platforms.sh

have aarch64-linux-gnu-gcc qemu-aarch64 || exit 0
CROSS="aarch64-linux-gnu-gcc -std=c11 -O1 -static -I. -Itests/support -fsanitize=undefined
    -fsanitize-undefined-trap-on-error"

for source in tests/support/encoder.c tests/library/support/*.c; do
    run 0 $CROSS -c "$source" -o "$TMP/$(basename "$source").o"
done
for name in agreement layouts; do
    run 0 $CROSS "tests/library/$name.c" "$TMP"/*.o -o "$TMP/$name"
    run 0 qemu-aarch64 "$TMP/$name"
    out_matches "^$name: [1-9][0-9]* passed, 0 failed, 0 skipped"
done
