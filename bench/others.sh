#!/bin/sh
# others.sh LOG...: times the mlpd command beside mprof-report and Mono's C# reader, on plain logs.
# Needs hyperfine, mono-utils, mono-mcs and libmono-profiler. Run it from the root, after make.
set -eu
build=${BUILD:-build}
mcs -r:Mono.Profiler.Log.dll -out:"$build/Reader.exe" bench/Reader.cs
for log; do
    ln -sf "$(cd "$(dirname "$log")" && pwd)/$(basename "$log")" "$build/timed.mlpd"
    echo "$log"
    # `mlpd gc` exits with 1 after reading a log that has no GC events.
    hyperfine --shell=none --warmup 1 --ignore-failure --style basic \
        "$build/mlpd gc $build/timed.mlpd" "mprof-report --reports=gc $build/timed.mlpd" \
        "$build/mlpd info $build/timed.mlpd" "mono $build/Reader.exe $build/timed.mlpd"
done
rm -f "$build/timed.mlpd"
