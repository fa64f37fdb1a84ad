# The switches, alone and in every combination, and what the header lets out into a program.
# shellcheck disable=SC2086
. tests/support/lib.sh
. tests/support/platforms.sh

have gcc clang nm || exit 0
USER_FILE="$WARNINGS -std=c99 -I. tests/platforms/user.c"

# The definitions of all structs that a user sees.
structs() { gcc -E -P "$@" mlpd.h | sed -n '/^\(typedef \)*struct mlpd.*{$/,/^}/p'; }

symbols() { nm "$@" | awk '{ print $NF }'; }

# exports_unless SWITCH SYMBOL
exports_unless() {
    case $switches in
    *$1*) out_lacks "$2" ;;
    *) out_has "$2" ;;
    esac
}

# needs_no_libc OBJECT
needs_no_libc() {
    equal "$(symbols -u "$1" | grep -vxE 'mem(cpy|move|set|cmp)|_GLOBAL_OFFSET_TABLE_')" ""
}

check_switches() {
    run 0 structs $switches
    out_is_file "$TMP/structs"

    # The user's file is compiled with no switch.
    run 0 gcc $WARNINGS -std=c99 -I. -fno-stack-protector $switches -c $LIBRARY -o "$TMP/library.o"
    run 0 gcc "$TMP/user.o" "$TMP/library.o" -o "$TMP/program"
    run 0 "$TMP/program"

    run 0 symbols -g --defined-only "$TMP/library.o"
    subject=$switches
    equal "$(grep -v '^mlpd_' "$TMP/out")" ""
    exports_unless NO_NAMES mlpd_names_add
    case $switches in
    *NO_SEEKING*) out_lacks mlpd_order_by_time ;;
    *) exports_unless NO_TIME_ORDER mlpd_order_by_time ;;
    esac
    case $switches in
    *NO_LIBC*) out_lacks mlpd_open_file && needs_no_libc "$TMP/library.o" ;;
    *) exports_unless NO_STDIO mlpd_open_file ;;
    esac
    equal "$(nm "$TMP/library.o" | grep ' [bBdDC] ')" "" # no mutable globals

    run 0 clang $USER_FILE -DMLPD_IMPLEMENTATION -DMLPD_STATIC $switches -o "$TMP/program"
    run 0 "$TMP/program"
}

structs -std=c99 >"$TMP/structs"
check "no struct was found" grep -q 'struct mlpd_decoder {' "$TMP/structs"
run 0 gcc $USER_FILE -c -o "$TMP/user.o"
for combination in $(seq 0 31); do
    switches='' bit=1
    for name in SIMD NAMES TIME_ORDER STDIO LIBC; do
        [ $((combination & bit)) = 0 ] || switches="$switches -DMLPD_NO_$name"
        bit=$((bit * 2))
    done
    check_switches
done
switches=-DMLPD_NO_SEEKING
check_switches
run 0 gcc -I. $switches -c $LIBRARY -o "$TMP/library.o"
equal "$(symbols "$TMP/library.o" | grep -E 'mlpd_(seek|time_span|next_buffer)')" ""

for compiler in gcc clang; do
    # Two static copies, the first of which calls the second.
    static="$compiler $USER_FILE -DMLPD_IMPLEMENTATION -DMLPD_STATIC"
    run 0 $static -DENTRY=second -c -o "$TMP/second.o"
    equal "$(symbols -g --defined-only "$TMP/second.o")" second
    run 0 $static -DNEXT=second "$TMP/second.o" -o "$TMP/program"
    run 0 "$TMP/program"

    # MLPD_API reaches every function.
    run 0 $compiler -I. -shared -fPIC '-DMLPD_API=__attribute__((visibility("hidden")))' $LIBRARY \
        -o "$TMP/library.so"
    equal "$(symbols -D --defined-only "$TMP/library.so" | grep mlpd)" ""

    # MLPD_NO_LIBC, optimized, and with only the compiler's own headers in reach.
    run 0 $compiler $WARNINGS -O2 -I. -DMLPD_NO_LIBC -ffreestanding -fno-stack-protector -nostdinc \
        -isystem "$($compiler -print-file-name=include)" -c $LIBRARY -o "$TMP/library.o"
    needs_no_libc "$TMP/library.o"
done

# The declarations can come first, and the implementation with a later #include.
run 0 gcc -include mlpd.h $WARNINGS -I. $LIBRARY "$TMP/user.o" -o "$TMP/program"
run 0 "$TMP/program"

# Whichever branch defines it, a macro is public or is undefined again.
sed -n 's/^# *undef //p' mlpd.h >"$TMP/undefined"
sed -n 's/^# *define \([A-Za-z0-9_]*\).*/\1/p' mlpd.h >"$TMP/defined"
subject=macros
equal "$(grep -vxFf "$TMP/undefined" "$TMP/defined" | grep -viE '^mlpd_')" ""
run 0 gcc -I. -E -dM $LIBRARY
out_has "#define MLPD_VERSION_MAJOR"
out_lacks "#define MLPDI_"
