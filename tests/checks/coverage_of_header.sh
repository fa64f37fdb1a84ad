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
    */decoder.c | */build_for_methods.c) compile -O0 --coverage -c "$source" -o "$object" ;;
    *) compile -O2 -c "$source" -o "$object" ;;
    esac
done
for source in tests/library/*.c; do
    program=$dir/$(basename "$source" .c)
    compile -O2 "$source" "$dir"/*.o -lgcov -o "$program"
    run 0 env BUILD="$BUILD" "$program"
done

# What only a trimmed build runs is counted in one, and all the rest in the full build.
# listing OBJECT IS_TRIMMED
listing() {
    gcov --branch-probabilities --branch-counts --stdout "$dir/$1" |
        awk -v trimmed="$2" '/ 0:Source:/ { is_header = /mlpd\.h$/ }
            /^function / { only_trimmed = $2 ~ /^mlpdi_(varint_backwards|hides_header|shorten_event)/ }
            is_header && only_trimmed == trimmed'
}
{ listing decoder.o 0 && listing build_for_methods.o 1; } >"$dir/mlpd.h.gcov"
total=$(grep -c '^branch' "$dir/mlpd.h.gcov")
taken=$(grep -c '^branch .* taken [1-9]' "$dir/mlpd.h.gcov")
per_mille=$((1000 * taken / (total ? total : 1)))
echo "mlpd.h: $taken of $total branches taken, $((per_mille / 10)).$((per_mille % 10))%;" \
    "see $dir/mlpd.h.gcov"
subject=mlpd.h
check "under $REQUIRED_PERCENT% of the branches" [ $per_mille -ge $((10 * REQUIRED_PERCENT)) ]
