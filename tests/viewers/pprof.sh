# pprof itself loads the export, and agrees with the programs that were recorded.
. tests/support/lib.sh
. tests/support/events.sh

HOME_DIR=$BUILD/viewers/pprof
mkdir -p "$HOME_DIR"
HOME_DIR=$(cd "$HOME_DIR" && pwd)
GO=$HOME_DIR/go/bin/go
if [ ! -x "$GO" ] && command -v micromamba >/dev/null; then
    micromamba create -q -y -p "$HOME_DIR/go" -c conda-forge go-nocgo=1.26.3
fi
[ -x "$GO" ] || GO=$(command -v go) || {
    skip "pprof needs go, or micromamba to install it"
    exit 0
}

# The first use compiles pprof, which takes over a minute.
pprof() {
    GOCACHE=$HOME_DIR/cache GOTOOLCHAIN=local CGO_ENABLED=0 "$GO" tool pprof "$@" "$TMP/profile"
}

run 0 "$MLPD" export pprof "$LOGS/server-v17.mlpd" -o "$TMP/profile"
run 0 pprof -top -unit=B
err_is_empty
out_has "of 3693952B total"
out_matches '^ *3120000B .* Connection:\.ctor \(\)$'
run 0 pprof -top -nodefraction=0 -sample_index=alloc_objects
out_has "of 6992 total"
out_has "System.Collections.Generic.Dictionary\`2<int, Reply>:Resize (int,bool)"
run 0 pprof -top -sample_index=alloc_objects -tagfocus='class=^Reply$'
out_matches '^ *1500 .* Server:Serve \(int\)$'

run 0 "$MLPD" export pprof --cpu "$LOGS/v04.mlpd" -o "$TMP/profile"
run 0 pprof -top
out_has "of 72 total"
out_matches '^ *30 .* Tour:Spin \(int\)$'

run 0 "$MLPD" export pprof --calls "$LOGS/tour-v17.mlpd" -o "$TMP/profile"
run 0 pprof -top -unit=ns
out_matches ' 302423866ns +[0-9.]+% +Tour:Spin \(int\)$'

{
    echo header:17 && name_method 0 1 'a%1b[2J%ff' && name_method 0 2 ''
    sample 1 7 0x1 1 2
} | make_log "$TMP/names"
run 0 "$MLPD" export pprof "$TMP/names" -o "$TMP/profile"
run 0 pprof -top
out_has 'a?[2J?'
