# The share of mlpd.h's branches that tests/library takes, by gcov. Needs gcc, and a CPU with SIMD.
. tests/support/lib.sh

REQUIRED_PERCENT=95
dir=$BUILD/coverage

if ! command -v gcc >/dev/null || ! command -v gcov >/dev/null; then
    skip "needs gcc and gcov"
    exit 0
fi
rm -rf "$dir"
mkdir -p "$dir"

compile() { run 0 gcc -std=c11 -I. -Itests/support "$@"; }

for source in tests/support/encoder.c tests/library/support/*.c; do
    object=$dir/$(basename "$source" .c).o
    case $source in
    */decoder.c) compile -O0 --coverage -c "$source" -o "$object" ;;
    *) compile -O2 -c "$source" -o "$object" ;;
    esac
done
for source in tests/library/*.c; do
    program=$dir/$(basename "$source" .c)
    compile -O2 "$source" "$dir"/*.o -lgcov -o "$program"
    run 0 env BUILD="$BUILD" "$program"
done

run 0 gcov --branch-probabilities --branch-counts --stdout "$dir/decoder.o"
awk '/ 0:Source:/ { wanted = /mlpd\.h$/ } wanted' "$TMP/out" >"$dir/mlpd.h.gcov"
total=$(grep -c '^branch' "$dir/mlpd.h.gcov")
taken=$(grep -c '^branch .* taken [1-9]' "$dir/mlpd.h.gcov")
per_mille=$((1000 * taken / (total ? total : 1)))
echo "$taken of $total branches taken, $((per_mille / 10)).$((per_mille % 10))%;" \
    "see $dir/mlpd.h.gcov"
subject=mlpd.h
check "under $REQUIRED_PERCENT% of the branches" [ $per_mille -ge $((10 * REQUIRED_PERCENT)) ]
