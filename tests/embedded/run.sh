#!/bin/sh
# The firmware under QEMU: its answers, its events against the host's, and its budgets.
# shellcheck disable=SC2086
. tests/support/lib.sh
. tests/support/platforms.sh

board=examples/cortex-m out=$BUILD/embedded
have arm-none-eabi-gcc qemu-system-arm || exit 0
mkdir -p "$out"

FLAGS="-std=c99 $WARNINGS -ffreestanding -ffunction-sections -fdata-sections -I. -Itests/support"

# use CPU: chooses the compiler and the emulator.
use() {
    cpu=$1 script=$board/board.ld compiler="arm-none-eabi-gcc -mcpu=$1 -mthumb -Os"
    case $cpu in
    cortex-m3) emulator="qemu-system-arm -M lm3s6965evb -icount shift=0" ;;
    cortex-m0) emulator="qemu-system-arm -M microbit" ;;
    rv32imc)
        emulator="qemu-system-riscv32 -M virt -bios none" script=tests/embedded/riscv.ld
        compiler="riscv64-unknown-elf-gcc -march=rv32imc -mabi=ilp32 -Os"
        ;;
    esac
}

# build NAME ARGUMENT...
build() {
    name=$1
    shift
    run 0 $compiler $FLAGS -nostdlib -Wl,--gc-sections -T $script $board/board.c $board/portable.c \
        $board/memory.c "$@" -lgcc -o "$out/$name-$cpu.elf"
}

# boot NAME LOG
boot() {
    timeout 60 $emulator -display none -serial none -monitor none \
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

flash_of() { size "$out/$1-$cpu.elf" | awk 'NR == 2 { print $1 + $2 }'; }
static_ram_of() { size "$out/$1-$cpu.elf" | awk 'NR == 2 { print $2 + $3 }'; }

# report NAME DESCRIPTION FLASH RAM: flash is less the empty image's, and RAM includes the board's.
# The budgets are for Cortex-M3.
report() {
    flash=$(($(flash_of "$1") - $(flash_of empty))) ram=$(($(static_ram_of "$1") + stack))
    echo "$cpu, $2: flash $flash bytes ($(flash_of "$1") with the board)," \
        "RAM $ram bytes ($(static_ram_of "$1") static, $stack peak stack)"
    [ $cpu = cortex-m3 ] || return 0
    subject=$2
    check "flash is over $3 bytes" [ $flash -le "$3" ]
    check "RAM is over $4 bytes" [ $ram -le "$4" ]
}

# watches_churn NAME: the figures are from the log's reference listing.
watches_churn() {
    measure "$1" 0 "${2:-$LOGS/churn-v17.mlpd}"
    out_matches '^118 GC pauses, 2180701[0-9]{3} ns in all, the longest 93262[0-9]{3} ns$'
}

check_watcher() {
    build gc_watch $board/gc_watch.c
    stack=0
    watches_churn gc_watch
    { echo "booting..." && bytes_from 1 "$LOGS/churn-v17.mlpd"; } >"$TMP/joined"
    watches_churn gc_watch "$TMP/joined"
    measure gc_watch 0 "$CASES/blazor.mlpd"
    out_matches '^at least .* the longest 18(399|400)[0-9]{3} ns'
    measure gc_watch 0 "$CASES/own-writer-false-pause.mlpd"
    out_matches '^at least 0 GC pauses'
    measure gc_watch 1 "$TMP/samples/cut"
    out_has "status 17 at byte"
    measure gc_watch 1 "$LOGS/churn-v13.mlpd"
    out_has "status 25 at byte 0"
    out_lacks pauses
    report gc_watch "the pause watcher" 6144 1638
}

# Whatever is lost, flagged or not, the watcher says "at least" and invents no longer pause.
check_losses() {
    for filling in 2700 3100 3500 3900; do
        build lossy -DBOARD_LOSES=$filling $board/gc_watch.c
        run 0 boot lossy "$LOGS/churn-v17.mlpd"
        out_has "status 2 at byte"
        out_matches '^at least 11[0-8] GC pauses, .* the longest (93262|2[0-9]{4})[0-9]{3} ns$'
    done
    for offset in $(seq 42000 997 70000); do
        { first_bytes "$offset" "$LOGS/churn-v17.mlpd" && bytes_from $((offset + 16)) "$LOGS/churn-v17.mlpd"; } >"$TMP/lossy"
        boot gc_watch "$TMP/lossy" >"$TMP/out" 2>/dev/null
        subject="16 bytes lost at $offset"
        out_matches '^at least 11[0-8] GC pauses, .* the longest (93262|2[0-9]{4})[0-9]{3} ns$'
    done
}

check_decoder() {
    build budget -DMLPD_NO_LIBC tests/embedded/budget.c $LIBRARY
    stack=0
    for log in $samples; do
        case $log in */cut | */restart) ending=1 ;; *) ending=0 ;; esac
        measure budget $ending "$log"
    done
    report budget "the decoder" 10240 6144
}

digest_all() { for log in $samples; do boot digest "$log" | sed '$d'; done; }

# count PIECE LOG NAME: sets `instructions` for a program given its input in pieces of that size.
count() {
    build count -DBOARD_FIFO_SIZE="$1" tests/embedded/count.c "$TMP/$3.o" "$TMP/library.o"
    run 0 boot count "$LOGS/$2.mlpd"
    instructions=$(sed -n 's/ instructions$//p' "$TMP/out")
}

# check_instructions PIECE LOG WATCHER FED CALLBACK: the budgets, in instructions for each byte.
check_instructions() {
    piece=$1 log=$2
    count "$piece" "$log" receive
    board_alone=$instructions line="$cpu, instructions a byte on $log, $piece at a time:"
    for program in "watcher $3" "fed $4" "callback $5"; do
        count "$piece" "$log" ${program% *}
        each=$(((instructions - board_alone) / $(wc -c <"$LOGS/$log.mlpd")))
        line="$line ${program% *} $each" subject=$line
        check "over ${program#* }" [ $each -le ${program#* } ]
        check "nothing was counted" [ $each -gt 10 ]
    done
    echo "$line"
}

compile_counted() { run 0 $compiler $FLAGS -Dmain=counted_main -c -o "$TMP/$1.o" $2; }

digest_on_host
for cpu in cortex-m3 cortex-m0 rv32imc; do
    [ $cpu != rv32imc ] || have riscv64-unknown-elf-gcc qemu-system-riscv32 || continue
    use $cpu
    build empty tests/embedded/empty.c
    check_watcher
    check_decoder
    build digest -DMLPD_NO_LIBC tests/embedded/digest.c tests/support/event_hash.c $LIBRARY
    run 0 digest_all
    out_is_file "$TMP/expected-$FROM_STREAM"
done

use cortex-m0
build unaligned tests/embedded/unaligned.c
run 70 boot unaligned none
out_has "processor fault"

use cortex-m3
check_losses
compile_counted library "-DMLPD_NO_LIBC $LIBRARY"
compile_counted receive tests/embedded/receive.c
compile_counted watcher $board/gc_watch.c
compile_counted fed tests/embedded/fed.c
compile_counted callback "-DTHROUGH_CALLBACK tests/embedded/fed.c"
check_instructions 1 churn-v17 132 178 307
check_instructions 16 churn-v17 62 87 101
check_instructions 1 leak-v17 132 201 330
check_instructions 16 leak-v17 69 133 146
check_instructions 1 server-v17-calls 136 204 330
check_instructions 16 server-v17-calls 64 94 106

# Other people's builds.
build small -O2 -DMLPD_SMALL -DMLPD_NO_LIBC tests/embedded/budget.c $LIBRARY
echo "$cpu, the decoder at -O2 with MLPD_SMALL: flash $(flash_of small) bytes with the board"
check "MLPD_SMALL does not keep -O2 small" [ "$(flash_of small)" -le 16384 ]
build lto -flto $board/gc_watch.c
watches_churn lto
if have clang ld.lld; then
    compiler="clang --target=arm-none-eabi -mcpu=$cpu -mthumb -Oz -fuse-ld=lld"
    build clang $board/gc_watch.c -L"$(dirname "$(arm-none-eabi-gcc -mcpu=$cpu -mthumb -print-libgcc-file-name)")"
    watches_churn clang
fi
