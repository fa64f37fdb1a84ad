# Every field of every event is the same on each machine, and from tcc.
# shellcheck disable=SC2086
. tests/support/lib.sh
. tests/support/platforms.sh

PROGRAM="$DIGEST tests/platforms/digest_files.c $LIBRARY"

# agrees PATH COMMAND...: the command takes the arguments of digest_files.c.
agrees() {
    path=$1
    shift
    for way in $FROM_STREAM $FILTERED $IN_TIME_ORDER $FROM_MEMORY; do
        run 0 "$@" $way $samples
        subject="$* $way"
        out_is_file "$TMP/expected-$way"
    done
    equal "$(cat "$TMP/err")" "$path"
}

# emulated TARGET EMULATOR PATH [FLAG]
emulated() {
    have "$1-gcc" "qemu-$2" || return 0
    run 0 "$1-gcc" -std=c99 -O2 -static $WARNINGS ${4:-} $PROGRAM -o "$TMP/$2"
    agrees "$3" "qemu-$2" "$TMP/$2"
}

digest_on_host

emulated x86_64-linux-gnu x86_64 avx2
have qemu-x86_64 && agrees "byte loop" qemu-x86_64 -cpu Nehalem "$TMP/x86_64"
emulated i686-linux-gnu i386 "byte loop"
emulated arm-linux-gnueabihf arm "byte loop"
emulated aarch64-linux-gnu aarch64 neon
emulated aarch64-linux-gnu aarch64 neon -DMLPD_NO_LIBC
emulated s390x-linux-gnu s390x "byte loop"

if have tcc; then
    run 0 tcc -Wall -Werror $PROGRAM -o "$TMP/tcc"
    agrees "byte loop" "$TMP/tcc"
fi

if have clang wasm-ld node; then
    run 0 clang --target=wasm32 -std=c99 -O2 $WARNINGS -ffreestanding -nostdlib -DMLPD_NO_LIBC \
        -Wl,--no-entry,--export=digest_bytes $DIGEST $LIBRARY examples/cortex-m/memory.c \
        -o "$TMP/digest.wasm"
    agrees "byte loop" node tests/platforms/digest_files.mjs "$TMP/digest.wasm"
fi
