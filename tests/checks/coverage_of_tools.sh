# The share of the branches in tools/ that `make test` takes, by gcov. Needs gcc.
. tests/support/lib.sh

REQUIRED_PERCENT=85
dir=$BUILD/coverage-of-tools

if ! command -v gcc >/dev/null || ! command -v gcov >/dev/null; then
    skip "needs gcc and gcov"
    exit 0
fi
make_counting() { make -s CC=gcc BUILD="$dir" CFLAGS="-O0 --coverage" "$@"; }

# The decoder is not counted here, so it is the optimized one.
rm -rf "$dir"
run 0 make_counting "$dir/flags"
mkdir -p "$dir/objects/tools/input"
cp "$BUILD/objects/tools/input/decoder.o" "$dir/objects/tools/input"

# A branch is not tested by a run that only has to survive, so those are left out.
scripts=$(printf '%s\n' tests/api/command.sh tests/cli/*.sh | grep -vE '/(damage|scale)\.sh' | tr '\n' ' ')
run 0 make_counting test LIBRARY_TESTS= TEST_SCRIPTS="$scripts"
grep FAILED "$TMP/out"

# A header's inline functions are listed once for each file that uses them, and count once.
find "$dir/objects/tools" -name '*.gcno' -exec gcov --branch-probabilities --branch-counts --stdout {} + \
    >"$dir/tools.gcov" 2>"$TMP/err"
awk -F : '$3 == "Source" && $2 == 0 { file = $4 }
    /^ *[-#=0-9*]+: *[0-9]+:/ { line = $2 + 0 }
    /^branch/ && file ~ /^(\.\/)?tools\// {
        split($0, word, " ")
        is_taken[file ":" line " branch " word[2]] += word[3] == "taken" && word[4] > 0
    }
    END { for (branch in is_taken) print (is_taken[branch] ? "taken" : "missed"), branch }' \
    "$dir/tools.gcov" >"$TMP/branches"
sed -n 's/^missed //p' "$TMP/branches" | sort -t : -k 1,1 -k 2n >"$dir/missed"
total=$(grep -c . "$TMP/branches")
taken=$(grep -c '^taken' "$TMP/branches")
per_mille=$((1000 * taken / (total ? total : 1)))
echo "tools: $taken of $total branches taken, $((per_mille / 10)).$((per_mille % 10))%; see $dir/missed"
subject=tools
check "under $REQUIRED_PERCENT% of the branches" [ $per_mille -ge $((10 * REQUIRED_PERCENT)) ]
