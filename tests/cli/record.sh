# mlpd record, against tests/support/fake_mono.c. Each port here is on loopback, and belongs to a
# fake that this test starts. tests/live/record.sh has the cases that need a real Mono.
# shellcheck disable=SC2016
. tests/support/lib.sh

mkdir "$TMP/bin" "$TMP/work"
run 0 compile -Itests/support tests/support/fake_mono.c tests/support/encoder.c -o "$TMP/bin/mono"
BUILD=$(cd "$BUILD" && pwd)
MLPD=$BUILD/mlpd
PATH=$TMP/bin:$PATH
unset MONO_ENV_OPTIONS
cd "$TMP/work" || exit 1

record() { "$MLPD" record "$@"; }
out_is() { equal "$(cat "$TMP/out")" "$1"; }
is_gone() { ! kill -0 "$1" 2>/dev/null || ps -o stat= -p "$1" | grep -q Z; }
shots() { grep -c '^shot at' "$TMP/out"; }

# files_are NAME...: the folder has these, with PID for each process id. It is then emptied.
files_are() {
    equal "$(find . ! -name . | sed 's/^..//; s/\.[0-9]*\.mlpd/.PID.mlpd/' | LC_ALL=C sort | tr '\n' ' ')" "${*:+$* }"
    rm -rf ./*
}

# in_background WORDS...: starts a recording of a program that prints its id, and waits for that.
in_background() {
    subject="record $*"
    : >"$TMP/out"
    "$MLPD" record "$@" >"$TMP/out" 2>"$TMP/err" &
    recorder=$!
    check "the program does not start" eventually grep -q ready "$TMP/out"
    program=$(sed 1q "$TMP/out")
}

ends_with_status() {
    wait $recorder
    equal $? "$1"
    check "the program is still there" eventually is_gone "$program"
}

# -- Options --

options_are() {
    options=$1
    shift
    run 0 record --print "$@"
    out_is "log:$options"
}

options_are nodefaults,gc,counter,monitor,sample-real,heapshot=ondemand
options_are nodefaults,gc,sample=1000,output=a.mlpd --for cpu -o a.mlpd
options_are nodefaults,gc,sample-real=1000,monitor --for waits --for cpu
options_are 'nodefaults,gc,calls,callspec="M:A:B,M:C:D"' --calls A:B --calls C:D
while IFS='|' read -r name callspec; do
    options_are "nodefaults,gc,calls,callspec=$callspec" --calls "$name"
done <<'END'
Shop.Outer/Inner:Step (int,string)|M:Inner:Step
Shop.Box`1<Shop.Pair`2<int, Shop.A/B>>:Put (T_REF)|M:Shop.Box`1:Put
Shop.Map<int, string>:Put|M:Shop.Map`2:Put
Shop.Box`1/Node<int>:Go ()|M:Node:Go
Shop.Tools:Sort<int> (int[])|M:Shop.Tools:Sort
Shop.Order:.ctor ()|M:Shop.Order:.ctor
Shop.Game.Frame|M:Shop.Game:Frame
M:Game:Frame|M:Game:Frame
Frame|M::Frame
Till/<Run>d__7:MoveNext ()|M::MoveNext
async Till:Run|M::MoveNext
END
for name in 'Shop.P:<Main>m__0 ()' 'lambda #2 in Till:Fill' 'A:B,output=x' 'Game:' ''; do
    run 2 record --print --calls "$name"
done

export FAKE_VERSION=4.8
options_are sample=cycles/100,sampling-real,counters,heapshot=ondemand
options_are alloc,nocalls,counters,heapshot=ondemand --for gc --for leaks
options_are noalloc,calls,counters,calldepth=3 --for gc --calls A:B
FAKE_VERSION=5.10
options_are gc,sample=1000 --for cpu
unset FAKE_VERSION

# The Mono that the command names comes before one beside it, and that before the one on PATH.
mkdir "$TMP/old"
printf '#!/bin/sh\necho "Mono JIT compiler version 5.10.0"\n' >"$TMP/old/mono"
printf '#!/bin/sh\nexec "$@"\n' >"$TMP/old/wrapper"
chmod +x "$TMP/old/mono" "$TMP/old/wrapper"
options_are gc,sample=1000 --for cpu -- env A=1 "$TMP/old/mono" App.exe
options_are gc,sample=1000 --for cpu -- "$TMP/old/wrapper" App.exe
options_are nodefaults,gc,sample=1000 --for cpu -- "$TMP/old/wrapper" mono App.exe

# The manual's table is the program's.
sed -n 's/^| `\([a-z]*\)` |.*| `\(.*\)` |.*/\1 \2/p' "$OLDPWD/tools/manual/recording.md" >"$TMP/rows"
equal "$(grep -c . "$TMP/rows")" 6
while read -r purpose row; do options_are "nodefaults,$row" --for "$purpose"; done <"$TMP/rows"

run 2 record
run 2 record --for speed -- mono
run 2 record -o - -- mono
run 2 record -- mono --debug --profile=log:gc App.exe
run 2 record -- env A=1 mono --profile=log:gc App.exe
run 2 env MONO_ENV_OPTIONS=--profile=log "$MLPD" record -- mono
err_has "already starts the profiler"
files_are

# -- Streams, words and the exit status --

echo typed >"$TMP/input"
run 7 record --for cpu mono options cat say '$HOME; *' say --help exit 7 <"$TMP/input"
out_is '--profile=log:nodefaults,gc,sample=1000
typed
[$HOME; *]
[--help]'
err_has "--profile=log:nodefaults,gc,sample=1000"
equal "$(grep -c network "$TMP/err")" 1
err_has "What this log cannot tell"
run 0 env MONO_ENV_OPTIONS=--debug "$MLPD" record -- sh -c 'mono && echo "${MONO_ENV_OPTIONS##* }"'
out_is --debug
run 137 record -- sh -c 'mono && kill -KILL $$'
run 5 record -- sh -c 'mono && for log in mlpd-*/*; do echo noise >"$log"; done; exit 5'
err_has "not a Mono profiler log"
files_are mono.mlpd sh-2.mlpd sh-3.mlpd sh.mlpd

# -- No log --

echo precious >old.mlpd
run 1 record -o old.mlpd -- mono nolog
err_has "library is missing"
run 1 record -- sh -c 'exit 3'
err_has "exited with 3 and wrote no log: it is not a Mono program"
run 1 record -- no-such-program
err_has "cannot run no-such-program"
echo 'touch ran' >App.exe
chmod +x App.exe
run 1 record -- ./App.exe
err_has "needs mono before it"
run 1 record -o missing/a.mlpd -- touch ran
equal "$(cat old.mlpd)" precious
files_are App.exe old.mlpd

# -- Names --

echo precious >App.mlpd
ln -s nowhere App-2.mlpd
run 0 record -- mono bin/App.exe Other.exe
equal "$(cat App.mlpd)" precious
run 0 record -o App.mlpd -- mono
run 0 "$MLPD" info App.mlpd
files_are App-2.mlpd App-3.mlpd App.mlpd

odd="a b,c'd\"%p"
mkdir "$odd"
run 0 record -o "$odd/$odd" -- sh -c 'cd / && mono'
run 0 env FAKE_VERSION=4.8 "$MLPD" record -o "$odd/old" -- mono
files_are "$odd" "$odd/$odd" "$odd/old"

# -- Several processes --

run 0 record -o all.mlpd -- sh -c 'mono; mono run 300; (mono run 20 say late &)'
out_has "[late]"
run 0 "$MLPD" heap all.mlpd # only the one that ran longest has shots
files_are all.PID.mlpd all.PID.mlpd all.mlpd

# -- Heapshots --

run 0 record -- mono run 1000
check "only $(shots) shots" [ "$(shots)" -ge 3 ]
check "over 12 shots" [ "$(shots)" -le 12 ]
run 0 record -- mono cost 100 run 1000
equal "$(shots)" 1 # a second would make a fifth of the run
run 0 record --for cpu -- mono run 200
equal "$(shots)" 0

if [ -r /proc/net/tcp ]; then
    mono nolog 'port?' run 20000 >"$TMP/bystander" &
    bystander=$!
    check "the bystander does not start" eventually test -s "$TMP/bystander"
    run 0 record -- mono port "$(cat "$TMP/bystander")" run 300
    kill $bystander
    check "another process's port was called" lacks shot "$TMP/bystander"
else
    skip "there is no /proc to tell whose a port is"
fi

# -- Stopping --

# After the costly first shot none is due, so the second is the one for the signal.
in_background --for leaks -- sh -c 'mono cost 300 say ready run 20000 & echo $!; wait'
check "no shot" eventually grep -q shot "$TMP/out"
program=$(grep -x '[0-9]*' "$TMP/out")
sleep 0.6
kill -TERM $recorder
ends_with_status 143
equal "$(shots)" 2

in_background --for alloc -- sh -c 'echo $$; exec mono say ready run 20000'
kill -INT $recorder
ends_with_status 130
err_has "saved sh-2.mlpd"

in_background --for alloc -- sh -c 'echo $$; exec mono stubborn say ready run 20000'
insist() { ! kill -INT $recorder 2>/dev/null || is_gone "$program"; }
check "more interrupts do not end it" eventually insist
wait $recorder
out_lacks "ran for"

in_background -- sh -c 'echo $$; exec mono stubborn say ready run 20000'
kill -KILL $recorder
ends_with_status 137 2>/dev/null
out_lacks "ran for"

# A child that mlpd inherits from the shell is no part of the program.
run 143 sh -c 'sleep 20 >/dev/null & echo $!; exec "$0" record --size-limit 1kB mono flood' "$MLPD"
check "a bystander was ended" kill "$(cat "$TMP/out")"

run 137 record -o big.mlpd --size-limit 500kB -- mono stubborn flood
err_has "have reached 500.0 kB; --size-limit"
check "the log went on growing" [ "$(wc -c <big.mlpd)" -lt 20000000 ]
