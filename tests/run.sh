#!/bin/sh
# run.sh TEST...: runs test programs and scripts, and adds up the counts on their last lines.
output=$(mktemp)
trap 'rm -f "$output"' EXIT
for test; do
    case $test in
    *.sh) sh "$test" ;;
    *) "$test" ;;
    esac || echo "$test: 0 passed, 0 failed, 0 skipped, broken"
done 2>&1 </dev/null | tee "$output"
awk '/^[^ ]*: [0-9]+ passed, [0-9]+ failed, [0-9]+ skipped/ {
         passed += $2; failed += $4; skipped += $6; broken += /broken$/
     }
     END {
         if (failed < broken) failed = broken
         printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped
         exit failed > 0 || passed == 0
     }' "$output"
