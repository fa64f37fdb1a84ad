#!/bin/sh
# run.sh [HARNESS...]: builds and fuzzes the harnesses for FUZZ_SECONDS in all. See README.md.
. tests/support/lib.sh
. fuzz/seeds.sh

[ $# -gt 0 ] || set -- differential command assembly
seconds=$(((${FUZZ_SECONDS:-60} + $# - 1) / $#))
out=$BUILD/fuzz
command -v afl-clang-fast >/dev/null || { skip "AFL++ is not installed" && exit; }

compile() {
    AFL_QUIET=1 afl-clang-fast -std=c11 -O1 -g -fsanitize=address,undefined,float-cast-overflow \
        -fno-sanitize-recover=all -I. -Itools -Itests/support "$@"
}

build_differential() {
    compile fuzz/harness.c fuzz/differential.c tests/support/event_hash.c \
        tests/library/support/build_for_*.c -o "$out/differential"
}

build_command() {
    compile -c fuzz/harness.c -o "$out/harness.o" &&
        compile -Dmain=mlpd_main -Dexit=leave_command "$out/harness.o" fuzz/command.c \
            tools/*.c tools/*/*.c "$BUILD/generated/page.c" -o "$out/command"
}

build_assembly() {
    compile fuzz/harness.c fuzz/assembly.c tests/analyses/support/assembly.c tools/input/decoder.c \
        tools/base/*.c tools/model/*.c tools/metadata/*.c -o "$out/assembly"
}

# fuzz HARNESS
fuzz() {
    AFL_NO_UI=1 AFL_NO_AFFINITY=1 AFL_SKIP_CPUFREQ=1 AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1 \
        afl-fuzz -V $seconds -t 5000 -G 32768 -x fuzz/mlpd.dict -i "$seeds" \
        -o "$out/$1-results" -- "$out/$1" @@ >"$out/$1.log"
}

statistic() { sed -n "s/^$1 *: //p" "$results/fuzzer_stats"; }

mkdir -p "$out/seeds" || exit
make_seeds "$out/seeds"
run 0 "${CC:-cc}" -std=c11 -I. -Itests/support fuzz/shrink_log.c tests/support/encoder.c \
    -o "$out/shrink_log"
for log in "$LOGS"/*.mlpd; do
    "$out/shrink_log" "$log" >"$out/seeds/$(basename "$log")"
done

for harness; do
    results=$out/$harness-results/default
    seeds=$out/seeds
    [ "$harness" != assembly ] || seeds=tests/cases/assemblies
    rm -rf "$out/$harness-results"
    run 0 "build_$harness"
    # afl-fuzz would only warn of a seed that crashes.
    for seed in "$seeds"/*; do
        run 0 env ASAN_OPTIONS=detect_leaks=0 "$out/$harness" "$seed"
    done
    [ $failed = 0 ] || exit
    run 0 fuzz "$harness"
    echo "$harness: $(statistic execs_done) inputs in $(statistic run_time) s"
    check "nothing ran; see $out/$harness.log" [ "$(statistic execs_done)" -gt 0 ]
    findings=$(find "$results/crashes" "$results/hangs" -name 'id*')
    check "crashes or hangs: $findings" [ -z "$findings" ]
done
