#!/bin/sh
# AVR under simavr, where size_t and int have 16 bits and double has 32.
# shellcheck disable=SC2086
. tests/support/lib.sh
. tests/support/platforms.sh

have avr-gcc simavr || exit 0

# Not -pedantic: four constants of the API do not fit an int here, which gcc allows.
AVR="avr-gcc -mmcu=atmega2560 -Os -std=gnu99 ${WARNINGS%-pedantic*} -Werror -I. -Itests/support"
AVR="$AVR -ffunction-sections -fdata-sections -Dmain=program"

# build FILE...: the program that boot runs.
build() { run 0 $AVR -DMLPD_NO_LIBC= -r -nostdlib "$@" examples/cortex-m/portable.c -o "$TMP/program.o"; }

# boot LOG: simavr colours each line of the UART, and shows its end as a full stop.
boot() {
    $AVR "-DLOG=\"$1\"" tests/embedded/avr/board.c "$TMP/program.o" -Wl,--gc-sections -o "$TMP/avr.elf" &&
        timeout 120 simavr -m atmega2560 -f 16000000 "$TMP/avr.elf" 2>&1 </dev/null |
        sed -n 's/.*\[32m\(.*\)\.$/\1/p' | sed 's/\.$//'
}

build examples/cortex-m/gc_watch.c
run 0 boot "$LOGS/churn-v17.mlpd"
out_matches '^118 GC pauses, 2180701[0-9]{3} ns in all, the longest 93262[0-9]{3} ns$'
out_has "0 is the status"

# The list of 4096 references would take 65536 bytes, which wraps to 0.
make_log "$TMP/narrow" header:17 buffer:1:0 47 00 01 05 f:1.5 02 05 f:-1234.25 03 05 f:1e300 \
    04 05 f:1e-300 05 05 f:nan 00 26 01 01 01 08 00 u:4096 '8192*01' \
    buffer:1:9 43 01 s:7 01 01 t:named%0a 23 01 00
build tests/embedded/avr/narrow_types.c $LIBRARY
run 0 boot "$TMP/narrow"
equal "$(tr '\n' , <"$TMP/out")" "1500,-1234250,inf,0,nan,3 is an error,named,16 is an error,0 is the status,"

# Every field of every event, in logs that have no double. Constants take RAM here, so the error
# texts make way for the layouts of all formats.
digest_on_host
build -DMLPD_NO_MESSAGES tests/embedded/digest.c tests/support/event_hash.c $LIBRARY
for log in "$LOGS/v04.mlpd" "$LOGS/leak-v13.mlpd" "$CASES/blazor.mlpd"; do
    first_bytes 60000 "$log" >"$TMP/start"
    run 0 "$TMP/host" $FROM_STREAM "$TMP/start"
    expected_line=$(cat "$TMP/out")
    run 0 boot "$TMP/start"
    equal "$(sed 1q "$TMP/out")" "$expected_line"
done
