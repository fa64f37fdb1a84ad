# mlpd record with a real Mono. Every port here belongs to a process that it starts.
. tests/support/lib.sh

if ! command -v mono >/dev/null || ! command -v mcs >/dev/null; then
    skip "mono and mcs are not installed"
    exit 0
fi
ulimit -f 200000
MLPD=$(cd "$BUILD" && pwd)/mlpd
folder="$TMP/it's a, b"
mkdir "$folder"
cp tests/live/Hoard.cs tests/live/Names.cs "$folder"
cd "$folder" || exit 1
record() { timeout 100 "$MLPD" record "$@"; }
count_of() { "$MLPD" dump --kind "$1" "$2" | grep -c "$1"; }

# Through a wrapper script.
run 0 record --for cpu -- mcs -out:Leak.exe Hoard.cs
err_has "saved mcs.mlpd"
check "no samples" [ "$(count_of sample mcs.mlpd)" -gt 0 ]
equal "$(count_of clause mcs.mlpd)" 0

# A leak from a local, in a program that never collects.
run 0 record -- mono Leak.exe
equal "$(cat "$TMP/out")" busy
err_has "Shop.archived"
check "blames Shop.open" lacks Shop.open "$TMP/err"
run 4 "$MLPD" heap --diff first last --max-growth 500kB Leak.mlpd

# Names as mlpd prints them. Names.cs calls each once, and Mono would record all for a bad one.
run 0 mcs Names.cs
# shellcheck disable=SC2016
run 3 record --calls 'Shop.Outer/Inner:Step ()' --calls 'Shop.Box`1<int>:Put (int)' -- mono Names.exe
equal "$(count_of method_enter Names.mlpd)" 2

# A server, stopped by Ctrl-C. Without our help, Mono would have written none of its samples. If its
# sampler were not held too, they would be lost by chance, so this is done several times.
subject="Ctrl-C"
stop_server() {
    : >"$TMP/out"
    "$MLPD" record "$@" -o server.mlpd -- timeout 100 mono Leak.exe 9000 >"$TMP/out" 2>"$TMP/err" &
    recorder=$!
    check "the server does not start" eventually grep -q busy "$TMP/out"
    kill -INT $recorder
    wait $recorder
    equal $? 130
    err_has "Shop.archived"
    check "no samples" [ "$(count_of sample server.mlpd)" -gt 0 ]
}
stop_server --for cpu --for leaks
for _ in 1 2 3 4 5 6; do stop_server; done
run 1 "$MLPD" snap server.mlpd
err_has "is gone"
