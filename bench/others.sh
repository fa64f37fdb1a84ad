#!/bin/sh
# others.sh ALLOC CALLS HEAP: times each command beside mprof-report's nearest report, as whole
# processes, on three plain logs such as record.sh makes, and prints the best of RUNS as a table.
# Needs hyperfine, mono-utils, mono-mcs and libmono-profiler. Run it from the root, after make.
set -eu
[ $# = 3 ] || { echo 'usage: bench/others.sh ALLOC.mlpd CALLS.mlpd HEAP.mlpd' >&2 && exit 2; }
build=${BUILD:-build}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
for name in alloc calls heap; do
    cp "$1" "$work/$name" && shift
done
mcs -r:Mono.Profiler.Log.dll -out:"$work/Reader.exe" bench/Reader.cs

# row COMMAND LOG PEER. The two take turns, so that a slow minute slows both. A command exits with 1
# after reading a log that lacks its events.
row() {
    for _ in $(seq "${RUNS:-5}"); do
        hyperfine --shell=none --runs 1 --ignore-failure --style none --export-csv "$work/csv" \
            -n ours "$build/mlpd $1 $work/$2" -n peer "$3 $work/$2" >/dev/null 2>&1
        cat "$work/csv"
    done | awk -F , -v ours="$1" -v name="$2" -v peer="${3#mprof-report }" '
        !($1 in best) || $2 < best[$1] { best[$1] = $2 }
        END {
            if (peer ~ /Reader/) peer = "Mono.Profiler.Log"
            printf "| `%s` | %s | %.0f | `%s` | %.0f | %.1fx |\n", ours, name, 1000 * best["ours"],
                peer, 1000 * best["peer"], best["peer"] / best["ours"]
        }'
}

peer='mprof-report --reports='
printf '| Command | Log | ms | Peer | ms | Ratio |\n|---|---|--:|---|--:|--:|\n'
for log in alloc calls heap; do row gc $log "${peer}gc"; done
row alloc alloc "${peer}alloc --traces"
row 'alloc --stacks' alloc "${peer}alloc --traces"
row 'export pprof -o -' alloc "${peer}alloc --traces"
row cpu calls "${peer}call --traces"
row 'export folded -o -' calls "${peer}call --traces"
row 'slow Mono.CSharp.Driver:Compile' calls "${peer}call --traces"
row threads alloc "${peer}thread,monitor,exception --traces"
row counters alloc "${peer}counters"
row handles alloc "${peer}gc"
row jit alloc "${peer}jit"
row heap heap "${peer}heapshot"
row 'why System.String' heap "${peer}heapshot --traces"
row 'export heapsnapshot -o -' heap "${peer}heapshot --traces"
row "diff $work/alloc" alloc "${peer}alloc --traces" | sed "s| $work/alloc||"
row report alloc mprof-report
row report calls mprof-report
row 'report -o -' alloc mprof-report
row 'report -o -' heap mprof-report
row info alloc "${peer}stats"
row info calls "mono $work/Reader.exe"
row dump calls 'mprof-report --debug --reports=header'
row 'export trace -o -' calls 'mprof-report --debug --reports=header'
