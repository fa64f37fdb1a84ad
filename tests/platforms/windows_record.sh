# mlpd.exe record under Wine, against tests/support/fake_mono.c, which listens on loopback.
. tests/support/lib.sh
. tests/support/platforms.sh
. tests/support/wine.sh

make_for_windows "$WINDOWS/mlpd.exe"
mkdir "$TMP/Program Files" "$TMP/é, 100%p"
run 0 $MINGW -Itests/support tests/support/fake_mono.c tests/support/encoder.c -lws2_32 \
    -o "$TMP/Program Files/mono.exe"
WINEPATH="Z:$(echo "$TMP/Program Files" | tr / '\134')"
export WINEPATH
exe=$(cd "$WINDOWS" && pwd)/mlpd.exe
MLPD=$(cd "$BUILD" && pwd)/mlpd
cd "$TMP/é, 100%p" || exit 1
record() { timeout 60 wine "$exe" record "$@"; }

run 0 env FAKE_VERSION=4.8 timeout 60 wine "$exe" record --print --for cpu
out_has log:sample=cycles/1000

echo typed >"$TMP/input"
# shellcheck disable=SC1003
run 7 record -- mono App.exe cat say 'a "b" \"c\ d\' say '' say '%PATH% & *' exit 7 <"$TMP/input"
equal "$(cat "$TMP/out")" 'typed
[a "b" \"c\ d\]
[]
[%PATH% & *]'
err_has "What this log cannot tell"

run 0 record -- mono App.exe run 1000
out_has "shot at"
run 0 "$MLPD" heap App-2.mlpd
out_has Parcel

run 1 record -o App.mlpd -- mono nolog
err_has "wrote no log"
printf 'mono\r\nmono\r\n' >two.bat
run 1 record -- ./two.bat
run 0 record -o App.mlpd -- cmd /c two.bat
equal "$(find . | sed 's/\.[0-9]*\.mlpd/.PID.mlpd/' | LC_ALL=C sort | tr '\n' ' ')" \
    ". ./App-2.mlpd ./App.PID.mlpd ./App.mlpd ./two.bat "

run 130 record --size-limit 100kB -- mono flood
err_has "have reached 100.0 kB"

# After the costly first shot none is due, so the second is the one for Ctrl-C.
: >"$TMP/out"
wine "$exe" record -- mono cost 500 run 30000 >"$TMP/out" 2>"$TMP/err" &
recorder=$!
subject="Ctrl-C"
check "no shot" eventually grep -q shot "$TMP/out"
sleep 1
kill -INT $recorder # which Wine makes a Ctrl-C
wait $recorder
equal "$(grep -c shot "$TMP/out")" 2
out_lacks "ran for"
err_has "saved mono-2.mlpd"
