# Drives the pages of `mlpd report` in Chromium and opens one in Firefox. They are found on PATH, or
# in CHROMIUM and FIREFOX.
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

# Main calls Rare, whose 1,000 bytes are too few to draw beside its own 10 MB. With maxframes=3,
# the two stacks through Deep have lost their callers.
{
    header_with alloc,maxframes=3
    name_class 0 5 Thing && name_method 0 1 Main && name_method 0 2 Rare
    name_method 0 3 Deep && name_method 0 4 Left && name_method 0 5 Right
    alloc 10 7 8 5 10000000 1 && alloc 20 7 16 5 1000 2 1
    alloc 30 7 24 5 2000000 3 3 4 && alloc 40 7 32 5 1000000 3 3 5
} | make_log "$TMP/stacks.mlpd"

# 3,000 methods, whose names would take 18 MB once escaped, run for 1 to 3,000 ns.
awk 'BEGIN {
    while (length(name) < 1100) name = name "<"
    print "header:17"
    for (i = 1; i <= 3000; i++)
        print "buffer:7:" i * 9000 ":0:0:" i, "43 u:0 s:0 s:0 u:0 t:M" i "_" name, "23 u:0 s:0 13 u:" i, "s:0"
}' | make_log "$TMP/wide.mlpd"

FIREFOX=${FIREFOX:-$(command -v firefox-esr || command -v firefox)}
[ -n "$FIREFOX" ] || skip "opening a page in Firefox needs firefox-esr"

export BUILD CHROMIUM FIREFOX TMP markup
for script in tests/page/*.test.mjs; do
    run 0 node "$script"
    [ "$actual" = 0 ] || cat "$TMP/out"
done
