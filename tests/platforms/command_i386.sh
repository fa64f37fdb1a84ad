# The mlpd command, built for a 32-bit machine, has no warning and gives this machine's answers.
# shellcheck disable=SC2086
. tests/support/lib.sh
. tests/support/platforms.sh

have i686-linux-gnu-gcc qemu-i386 || exit 0

# SSE, because the x87's wider doubles can round a last digit the other way.
run 0 i686-linux-gnu-gcc -std=c11 -O0 -static -msse2 -mfpmath=sse -Wall -Wextra -Wconversion \
    -Wshadow -pedantic -Werror -I. -Itools tools/*.c tools/*/*.c "$BUILD/generated/page.c" -o "$TMP/mlpd"

# Each page has a random one.
without_nonce() { LC_ALL=C sed 's/nonce[-="]*[0-9a-f]*//g' "$1" | cksum; }

mkdir "$TMP/seeds"
make_seeds "$TMP/seeds"
grep 'LOG$' fuzz/commands.txt >"$TMP/lines"
for log in "$LOGS/server-v17.mlpd" "$TMP/seeds/threads" "$TMP/seeds/counters"; do
    while read -r line; do
        "$MLPD" ${line%LOG} "$log" >"$TMP/expected" 2>/dev/null
        run $? qemu-i386 "$TMP/mlpd" ${line%LOG} "$log"
        equal "$(without_nonce "$TMP/out")" "$(without_nonce "$TMP/expected")"
    done <"$TMP/lines"
done
