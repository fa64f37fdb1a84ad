#!/bin/sh
# record.sh [DIR]: records three large logs of Mono's C# compiler at work, into build/large by default.
set -eu
directory=${1:-build/large}
command -v mcs >/dev/null || { echo "record.sh needs Mono: mono-mcs and libmono-profiler" >&2; exit 1; }
mkdir -p "$directory"
cd "$directory"

awk 'BEGIN {
    print "using System; using System.Collections.Generic;"
    for (c = 0; c < 300; c++) {
        print "public class C" c " {\n  readonly List<string> items = new List<string> ();"
        for (m = 0; m < 16; m++)
            print "  public int M" m " (int n) {\n    int sum = " c ";\n" \
                  "    foreach (var item in items)\n      sum += item.Length * n + " m ";\n" \
                  "    return n > 0 ? sum + new C" (c * 7 + m) % 300 " ().M" (m + 1) % 16 " (n - 1) : sum;\n  }"
        print "}"
    }
}' >Input.cs

# record NAME OPTIONS. `calls` can write gigabytes in seconds, so time and size are bounded.
record() {
    rm -f "compiler-$1.mlpd"
    (
        ulimit -f 1000000
        MONO_ENV_OPTIONS="--profile=log:$2,output=compiler-$1.mlpd" timeout 120 mcs -t:library Input.cs
    )
    echo "$directory/compiler-$1.mlpd"
}

record alloc alloc
record calls gc,calls,calldepth=12
record heap heapshot=1gc
rm Input.cs Input.dll
