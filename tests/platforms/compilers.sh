# The header gives no warning in any compiler or language, and works.
# shellcheck disable=SC2086
. tests/support/lib.sh
. tests/support/platforms.sh

# Only C headers are installed for this target.
CLANG_AARCH64="clang --target=aarch64-linux-gnu -nostdinc++ -Qunused-arguments"

STRICT_CXX="-Wold-style-cast -Wzero-as-null-pointer-constant"
TRIMMED="-DMLPD_ONLY_KINDS=MLPD_PAUSE_KINDS -DMLPD_OLDEST_FORMAT=4 -DMLPD_NO_MESSAGES -DMLPD_SMALL"

# compiles COMPILER FLAG...: a user's file, with the implementation and with the declarations only.
compiles() {
    run 0 "$@" $WARNINGS -I. -c tests/platforms/user.c -o "$TMP/user.o"
    run 0 "$@" $WARNINGS -I. -DMLPD_IMPLEMENTATION -c tests/platforms/user.c -o "$TMP/whole.o"
}

works() {
    compiles "$@"
    run 0 "$1" "$TMP/whole.o" -o "$TMP/program"
    run 0 "$TMP/program"
}

# Some warnings need the optimizer, and the header inlines differently at each of these levels.
for language in "-xc -std=c99 -O2" "-xc -std=c17 -Os" "-xc++ -std=c++11 -O1 $STRICT_CXX" \
    "-xc++ -std=c++11 -Og $STRICT_CXX $TRIMMED" "-xc -std=c99 -Os $TRIMMED" \
    "-xc++ -std=c++20 -O0 $STRICT_CXX"; do
    have gcc g++ && works gcc $language
    have clang && works clang $language
    have clang aarch64-linux-gnu-gcc && compiles $CLANG_AARCH64 $language
done

for compiler in aarch64-linux-gnu-gcc x86_64-w64-mingw32-gcc; do
    have $compiler || continue
    compiles $compiler -std=c17 -O0
    compiles $compiler -std=c99 -O2
    run 0 $compiler "$TMP/whole.o" -o "$TMP/program.exe"
done

# The library compiled as C serves a user in C++.
if have gcc g++; then
    run 0 gcc -I. -c $LIBRARY -o "$TMP/library.o"
    run 0 g++ -I. "$TMP/library.o" -xc++ tests/platforms/user.c -o "$TMP/program"
    run 0 "$TMP/program"
fi
