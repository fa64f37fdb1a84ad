# The layouts that mlpd computes, against the Mono at hand.
. tests/support/lib.sh

if ! command -v mono >/dev/null || ! command -v mcs >/dev/null; then
    skip "mono and mcs are not installed"
    exit 0
fi
ulimit -f 200000

# Every field of these has the offset that the runtime gives it.
run 0 mcs -out:"$TMP/Offsets.exe" tests/live/Offsets.cs
run 0 timeout 60 mono "$TMP/Offsets.exe" mscorlib System System.Core
mv "$TMP/out" "$TMP/truth"
check "too few fields are listed" [ "$(grep -c '^F' "$TMP/truth")" -gt 20000 ]
run 0 make -s BUILD="$BUILD" "$BUILD/tests/analyses/metadata"
run 0 "$BUILD/tests/analyses/metadata" "$TMP/truth"
head -n 20 "$TMP/out"

# With no option, every reference of a fresh recording lands on a field.
mkdir "$TMP/bin"
run 0 mcs -out:"$TMP/bin/Fields.exe" tests/live/Fields.cs
run 0 timeout 60 mono --profile=log:heapshot,output="$TMP/log" "$TMP/bin/Fields.exe"
run 0 "$MLPD" export heapsnapshot "$TMP/log" -o -
err_is_empty
out_has '"m_stateMachine"'
equal "$(grep -o '"+[0-9]*"' "$TMP/out" | xargs)" ""
for name in Base Derived; do
    run 0 "$MLPD" why MarkOf$name "$TMP/log"
    out_has "thread static $name.Of$name"
done
