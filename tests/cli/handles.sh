# mlpd handles.
. tests/support/lib.sh
. tests/support/events.sh

# -- Recordings --

run 0 "$MLPD" handles "$CASES/handles.mlpd"
out_has "600 were made in Session:Send () (normal)"
run 0 "$MLPD" handles --json "$CASES/handles.mlpd"
flatten
equal "$(rows sites method created live | head -n 1)" '"Session:Send ()"|600|600'
has_row '"Session:Poll ()"|2000|0' sites method created live

run 0 "$MLPD" handles --json --by-count --stacks "$CASES/handles.mlpd"
flatten
leaf_is .sites.0.method '"Session:Poll ()"'
has_row '"Session:Send ()"|"Session:Main ()"|600' stacks frames.0 frames.1 live
run 0 "$MLPD" handles --json --match :Main "$CASES/handles.mlpd"
flatten
equal "$(rows sites method created live)" '"Session:Main ()"|2600|600'

for log in v04-calls v11 v13 v15 tour-v17-arm32 tour-v17-boehm; do
    run 0 "$MLPD" handles --json "$LOGS/$log.mlpd"
    flatten
    has_row '"Tour:Pin ()"|"pinned"|3' sites method type live
done
run 0 "$MLPD" handles "$LOGS/v04.mlpd"
out_has "before format 11, handles have no backtraces"
run 1 "$MLPD" handles "$LOGS/plain-v17.mlpd"
err_has ",gchandle,"

# -- Logs built by hand --

begin_log() {
    header_with gchandle
    name_thread 1000 1 Main && name_thread 1000 2 Worker
    name_method 1000 1 Pool:Pin && name_method 1000 2 Pool:Keep
}

{
    begin_log
    make_handle 2000 1 3 12 1 && make_handle 3000 1 3 20 1 && make_handle 4000 2 2 11 2
    free_handle 5000 2 3 12 && free_handle 6000 1 3 20 && free_handle 6500 1 2 99
    make_handle 7000 1 4 13 2
} | make_log "$TMP/pool"
run 0 "$MLPD" handles --json "$TMP/pool"
flatten
equal "$(leaf .created) $(leaf .live) $(leaf .peak) $(leaf .peak_time)" "4 2 3 4000"
equal "$(rows types type created freed peak | xargs)" "normal|1|0|1 pinned|2|2|2 other|1|0|1"
run 0 "$MLPD" handles --json --thread Main --to 4.5us "$TMP/pool"
flatten
equal "$(rows sites method created live)" '"Pool:Pin"|2|1'

# Of two equal peaks, the first is named.
{
    begin_log
    make_handle 2000 1 3 12 1 && free_handle 3000 1 3 12 && make_handle 4000 1 3 20 1
} | make_log "$TMP/twice"
run 0 "$MLPD" handles --json "$TMP/twice"
flatten
equal "$(leaf .peak) $(leaf .peak_time)" "1 2000"

# Thread 2 takes a number, twice, before thread 1 has reported freeing it.
{
    begin_log
    make_handle 2000 1 2 11 1
    make_handle 3000 2 2 11 1 && free_handle 4000 2 2 11 && make_handle 5000 2 2 11 2
    free_handle 6000 1 2 11
} | make_log "$TMP/race"
run 0 "$MLPD" handles --json "$TMP/race"
flatten
equal "$(rows sites method created live | xargs)" "Pool:Keep|1|1 Pool:Pin|2|0"

# The first handle goes with its domain, so the one free is that of the second.
{
    begin_log
    make_handle 2000 1 2 11 1 && echo "buffer:1:3000 42 u:0 04 s:1"
    make_handle 4000 1 2 11 2 && free_handle 5000 2 2 11
} | make_log "$TMP/unload"
run 0 "$MLPD" handles --json "$TMP/unload"
flatten
equal "$(leaf .created) $(leaf .live)" "2 0"

# One pinned handle, and then two weak ones; a domain is unloaded after the first.
{
    begin_log
    make_handle 2000 1 3 12 1 && echo "buffer:1:3000 42 u:0 04 s:1"
    make_handle 4000 1 0 9 2 && make_handle 5000 1 0 17 2
} | make_log "$TMP/weak"
run 0 "$MLPD" handles "$TMP/weak"
equal "$(head -n 1 "$TMP/out")" "Of 3 GC handles still alive, 1 was made in Pool:Pin (pinned)."
out_has "2 were made in Pool:Keep (weak)"
out_has "1 of those alive may have gone with an AppDomain"

begin_log | make_log "$TMP/none"
run 0 "$MLPD" handles "$TMP/none"
out_has "0 made"
