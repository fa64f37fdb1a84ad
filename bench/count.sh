#!/bin/sh
# count.sh RACE LOG...: the instructions that "base" and "this" take for each log, by callgrind.
set -eu
race=$1
shift
command -v valgrind >/dev/null || { echo "counting instructions needs valgrind" >&2; exit 1; }

# count CONTESTANT LOG
count() {
    valgrind -q --tool=callgrind --toggle-collect='sum_times*' --callgrind-out-file="$race.counts" \
        "$race" "$1" "$2"
    sed -n 's/^totals: //p' "$race.counts"
}

echo "                        ----- every event -----  ------- GC only -------"
echo "million instructions      base    this    ratio    base    this    ratio"
for log; do
    printf '%-22s' "${log##*/}"
    for task in every-event gc-only; do
        base=$(count "base/$task" "$log")
        this=$(count "this/$task" "$log")
        awk "BEGIN { printf \" %7.1f %7.1f %7.3fx\", $base / 1e6, $this / 1e6, $base / $this }"
    done
    echo
done
