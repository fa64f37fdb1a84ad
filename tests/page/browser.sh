# Drives the pages of `mlpd report` in Chromium, which is found on PATH or in CHROMIUM.
. tests/support/lib.sh
. tests/support/events.sh

CHROMIUM=${CHROMIUM:-$(command -v chromium)}
if [ -z "$CHROMIUM" ] || ! command -v node >/dev/null || ! make -s node-packages; then
    skip "needs chromium, node, and npm to install playwright-core"
    exit 0
fi

# Markup as the name of a thread, a class and a method, and of the log itself. Main calls the
# method twice, one call within the other, for 60 of its 100 ns.
markup='</script><img/src=x/onerror=alert(1)><!--<script>'
{
    echo header:17
    name_thread 0 7 "thread$markup" && name_class 0 5 "class$markup"
    name_method 0 1 Main && name_method 0 2 "method$markup"
    enter 0 7 1 && enter 10 7 2 && enter 20 7 2 && alloc 25 7 8 5 64 1 2
    leave 30 7 2 && leave 70 7 2 && leave 100 7 1
} | make_log "$TMP/<img src=x>.mlpd"

# 50,000 pauses of 10 us, but for one of 7 ms.
awk 'BEGIN {
    print "header:17"
    for (i = 0; i < 50000; i++) {
        if (i % 1000 == 0) print "buffer:1:" i / 1000 + 1 "000000000"
        print "11 u:90000 06 00 11 u:" (i == 31234 ? 7000000 : 10000), "09 00"
    }
}' | make_log "$TMP/pauses.mlpd"

export BUILD CHROMIUM TMP markup
for script in tests/page/*.test.mjs; do
    run 0 node "$script"
    [ "$actual" = 0 ] || cat "$TMP/out"
done
