#!/bin/sh
# The Cortex-M firmware under QEMU: its answers, its events against the host's, and its budget.
# shellcheck disable=SC2086
. tests/support/lib.sh
. tests/support/platforms.sh

FLASH_BUDGET=10240 RAM_BUDGET=6144
board=examples/cortex-m out=$BUILD/embedded
have arm-none-eabi-gcc qemu-system-arm || exit 0
mkdir -p "$out"

# build NAME ARGUMENT...: for $cpu.
build() {
    name=$1
    shift
    run 0 arm-none-eabi-gcc -mcpu=cortex-$cpu -mthumb -Os -std=c99 $WARNINGS -ffreestanding \
        -nostdlib -ffunction-sections -fdata-sections -Wl,--gc-sections -I. \
        -Itests/support -T $board/board.ld $board/board.c $board/memory.c "$@" -lgcc \
        -o "$out/$name-$cpu.elf"
}

# boot NAME LOG
boot() {
    if [ $cpu = m3 ]; then machine=lm3s6965evb; else machine=microbit; fi
    timeout 60 qemu-system-arm -M $machine -display none -serial none -monitor none \
        -chardev stdio,id=console -semihosting-config "enable=on,chardev=console,arg=$2" \
        -kernel "$out/$1-$cpu.elf" </dev/null
}

# measure NAME STATUS LOG: boots, and keeps the greatest use of stack in `stack`.
measure() {
    run "$2" boot "$1" "$3"
    used=$(sed -n 's/ bytes of stack$//p' "$TMP/out")
    check "the stack was not measured" [ -n "$used" ]
    [ "${used:-0}" -le "$stack" ] || stack=$used
}

flash_of() { arm-none-eabi-size "$out/$1-$cpu.elf" | awk 'NR == 2 { print $1 + $2 }'; }
static_ram_of() { arm-none-eabi-size "$out/$1-$cpu.elf" | awk 'NR == 2 { print $2 + $3 }'; }

# report NAME DESCRIPTION: flash is less the empty image's. RAM is all of it, the board's included.
report() {
    flash=$(($(flash_of "$1") - $(flash_of empty))) ram=$(($(static_ram_of "$1") + stack))
    echo "cortex-$cpu, $2: flash $flash bytes ($(flash_of "$1") with the board)," \
        "RAM $ram bytes ($(static_ram_of "$1") static, $stack peak stack)"
    [ $cpu = m3 ] || return 0
    subject=$2
    check "flash is over $FLASH_BUDGET bytes" [ $flash -le $FLASH_BUDGET ]
    check "RAM is over $RAM_BUDGET bytes" [ $ram -le $RAM_BUDGET ]
}

# watch_gives LOG NURSERY MAJOR PAUSES TOTAL_US LONGEST_US, from the log's reference listing.
watch_gives() {
    measure gc_watch 0 "$1"
    out_matches "^$2 nursery collections, $3 major collections$"
    out_matches "^$4 pauses, $5[0-9]{3} ns in all, the longest $6[0-9]{3} ns$"
}

check_example() {
    build gc_watch $board/gc_watch.c
    stack=0
    watch_gives "$LOGS/churn-v17.mlpd" 110 9 119 3353344 1172643
    watch_gives "$LOGS/churn-v13.mlpd" 5 4 9 518925 112065
    watch_gives "$LOGS/tour-v17-arm32.mlpd" 1 3 4 329185 195453
    echo "booting..." | cat - "$LOGS/v04.mlpd" >"$TMP/noisy"
    watch_gives "$TMP/noisy" 1 3 4 4323 1176
    measure gc_watch 1 "$TMP/samples/cut"
    out_has "the log is cut short"
    measure gc_watch 1 "$TMP/missing"
    out_has "the input cannot be read"
    report gc_watch "the example"
}

check_budget() {
    build budget -DMLPD_NO_LIBC tests/embedded/budget.c $LIBRARY
    stack=0
    for log in $samples; do
        case $log in */cut | */restart) ending=1 ;; *) ending=0 ;; esac
        measure budget $ending "$log"
    done
    report budget "the decoder"
}

digest_all() { for log in $samples; do boot digest "$log" | sed '$d'; done; }

digest_on_host
for cpu in m3 m0; do
    build empty tests/embedded/empty.c
    check_budget
    check_example
    build digest -DMLPD_NO_LIBC tests/embedded/digest.c tests/support/event_hash.c $LIBRARY
    run 0 digest_all
    out_is_file "$TMP/expected-$FROM_STREAM"
done
build unaligned tests/embedded/unaligned.c
run 70 boot unaligned none
out_has "processor fault"
