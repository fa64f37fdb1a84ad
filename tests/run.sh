#!/bin/sh
# run.sh TEST...: runs test programs and scripts, TEST_JOBS at a time, and adds up the counts on
# their last lines. One that takes over TEST_SECONDS is ended, and fails.
output=$(mktemp)
trap 'rm -f "$output"' EXIT
# shellcheck disable=SC2016
printf '%s\n' "$@" | xargs -P "${TEST_JOBS:-1}" -n 1 sh -c '
    case $0 in *.sh) shell=sh ;; *) shell= ;; esac
    $shell "$0" 2>&1 </dev/null &
    test=$! left=${TEST_SECONDS:-900}
    (
        while [ $((left -= 1)) -gt 0 ] && kill -0 $test; do sleep 1; done
        [ $left -gt 0 ] || kill $test
    ) >/dev/null 2>&1 &
    wait $test || echo "$0: 0 passed, 0 failed, 0 skipped, broken"' | tee "$output"
awk -v tests=$# '
    /^[^ ]*: [0-9]+ passed, [0-9]+ failed, [0-9]+ skipped/ {
        passed += $2; failed += $4; skipped += $6; broken += /broken$/; reports++
    }
    END {
        if (failed < broken) failed = broken
        if (reports < tests) failed += tests - reports
        printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped
        exit failed > 0 || passed + skipped == 0
    }' "$output"
