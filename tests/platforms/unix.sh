# The command and the examples compile without a warning, and link, for macOS and FreeBSD.
. tests/support/lib.sh
. tests/support/platforms.sh

have zig || exit 0

# A number that is named in an enum may well be added to a double.
warnings="-Wconversion -Wno-enum-float-conversion -Wshadow -pedantic -Werror"
for target in aarch64-macos x86_64-freebsd; do
    run 0 make -s -j2 CC="zig cc -target $target" BUILD="$BUILD/$target" \
        CFLAGS="-O0 -g0 -fno-sanitize=undefined $warnings"
    case $target in
    *macos) loader=/usr/lib/dyld ;;
    *) loader=/libexec/ld-elf.so.1 ;;
    esac
    check "it is not for that system" grep -qF $loader "$BUILD/$target/mlpd"
done
