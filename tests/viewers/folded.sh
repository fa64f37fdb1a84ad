# flamegraph.pl draws the export, and agrees with the programs that were recorded.
. tests/support/lib.sh
. tests/support/events.sh

PATH=$PATH:/usr/share/perl5/Devel/NYTProf # where Debian puts it
if ! command -v flamegraph.pl >/dev/null; then
    skip "flamegraph.pl is not installed; Debian has it in libdevel-nytprof-perl"
    exit 0
fi

# draw LOG OPTION...: flamegraph.pl complains on stderr of each line that it cannot read.
draw() {
    run 0 "$MLPD" export folded "$@" -o "$TMP/folded"
    run 0 flamegraph.pl "$TMP/folded"
    err_is_empty
}

draw "$LOGS/server-v17.mlpd"
out_has "<title>all (3,693,952 samples"
out_has "<title>Connection:.ctor () (3,120,000 samples"
out_has "<title>System.Byte[] (3,120,000 samples"

draw "$LOGS/v04.mlpd" --cpu
out_has "<title>all (72 samples"
out_has "<title>Tour:Spin (int) (30 samples"

draw "$LOGS/tour-v17.mlpd" --calls
out_has "<title>Tour:Spin (int) (302,423,866 samples"

{
    echo header:17 && name_method 0 1 'a;b%0ac' && name_method 0 2 'level%205'
    sample 1 7 0x1 2 1 && sample 2 7 0x1 2 1
} | make_log "$TMP/names"
draw "$TMP/names"
out_has "<title>a:b?c (2 samples"
out_has "<title>level_5 (2 samples"
