# mlpd alloc, and through it the stacks and names that other commands share.
. tests/support/lib.sh
. tests/support/events.sh

has_site() { has_row "$1" sites method class count bytes at_calldepth; }

# -- Recordings. Server.cs makes one Connection, with its 2,048 bytes, for each request. --

run 0 "$MLPD" alloc --json "$LOGS/server-v17.mlpd"
flatten
equal "$(rows sites method class count bytes | head -n 1)" \
    '"Connection:.ctor ()"|"System.Byte[]"|1500|3120000'
has_row '"Reply"|1500|36000' classes name count bytes
leaf_is .count 6992
leaf_is .bytes 3693952
leaf_is .sites_from '"backtraces"'
cp "$TMP/out" "$TMP/whole"
run_piped tests/logs/server-v17.mlpd.gz 0 "$MLPD" alloc --json -
out_is_file "$TMP/whole"

run 0 "$MLPD" alloc --json "$LOGS/server-v17-calls.mlpd"
flatten
equal "$(rows sites method class count | head -n 1)" '"Connection:.ctor ()"|"System.Byte[]"|300'
leaf_is .sites_from '"calls"'

run 0 "$MLPD" alloc --top 1 "$LOGS/server-v17.mlpd"
out_matches '^ +3.1 MB +84.5% +1,500 +System.Byte\[\] +Connection:.ctor \(\)$'
out_has "more; --top N shows them"
out_lacks "Reply"

run 0 "$MLPD" alloc --stacks --top 1 "$LOGS/server-v17.mlpd"
equal "$(sed -n 's/^ *at //p' "$TMP/out" | head -n 2 | tr '\n' '|')" \
    "Connection:.ctor ()|Server:Serve (int)|"

# The 100 characters of each reply are allocated inside the class library.
run 0 "$MLPD" alloc --json --match Server:Serve --match Connection: "$LOGS/server-v17.mlpd"
flatten
has_site '"Server:Serve (int)"|"System.String"|1500|336000|0'
has_site '"Connection:.ctor ()"|"System.Byte[]"|1500|3120000|0'
equal "$(rows sites method | grep -c -v -e Server:Serve -e Connection:)" 0

for log in v01 v04 v08 v11 v11-unload v13 v14 v15early v15 v16early tour-v17 tour-v17-arm32 \
    tour-v17-boehm; do
    run 0 "$MLPD" alloc --json "$LOGS/$log.mlpd"
    flatten
    has_row '"Tour:MakeWidgets ()"|"Widget"|1000' sites method class count
done

run 1 "$MLPD" alloc "$LOGS/plain-v17.mlpd"
err_has "'mlpd record --for alloc' or --profile=log:nodefaults,gc,alloc"
first_bytes 200000 "$LOGS/server-v17.mlpd" >"$TMP/cut"
run 3 "$MLPD" alloc "$TMP/cut"
out_has "Connection:.ctor ()"
run 2 "$MLPD" alloc --from 2 --to 1 "$LOGS/server-v17.mlpd"

# -- Built logs --

names() {
    name_method 1 1 Main && name_method 1 2 Work && name_method 1 3 Deep
    name_method 1 4 '(wrapper%20alloc)%20new' && name_class 1 9 Thing
}

# Names come after their use, ids change hands at 100, and two ids share a name.
{
    echo header:17
    alloc 10 7 8 9 16 4 2 1 && alloc 110 7 8 9 32 4 2 1 && alloc 120 7 8 10 64 5
    alloc 130 7 8 11 8 0x66 && alloc 140 7 8 10 24 4
    names && name_method 100 2 Plugin && name_class 100 9 Other
    name_method 1 5 Work && name_class 1 10 Thing
} | make_log "$TMP/reused"
run 0 "$MLPD" alloc --json --stacks "$TMP/reused"
flatten
has_site '"Work"|"Thing"|2|80|0'
has_site '"Plugin"|"Other"|1|32|0'
has_site '"0x66"|"0xb"|1|8|0'
has_site 'null|"Thing"|1|24|0'
has_row '"Plugin"|"Main"|2|32' stacks frames.0 frames.1 frames.length bytes
run 0 "$MLPD" alloc --json --from 100ns --to 115ns "$TMP/reused"
flatten
leaf_is .bytes 32
run 0 "$MLPD" alloc --match Nothing "$TMP/reused"
out_has "Left out by --match: 144 B in 5"

# Each size marks one case of rebuilding a stack.
{
    echo header:17 && names
    leave 5 7 3 && enter 10 7 1 && enter 11 8 3 && enter 12 7 2
    unwind 13 7 3 && alloc 14 7 8 9 8 # an unwind without an enter; another thread's call
    leave 15 7 2 && enter 15 7 3 && alloc 16 7 8 9 16 # a tail call
    enter 17 7 2 && leave 18 7 3 && alloc 19 7 8 9 32 # a leave that is missing
    end_thread 20 7 && start_thread 30 7 && alloc 31 7 8 9 64 # the id's next owner
} | make_log "$TMP/calls"
run 0 "$MLPD" alloc --json "$TMP/calls"
flatten
equal "$(rows sites method bytes | tr '\n' ' ')" 'null|64 "Main"|32 "Deep"|16 "Work"|8 '

# With calldepth=1, two calls can be open. What happens in an allocator is still exact.
{
    header_with calls,calldepth=1,alloc && names
    enter 10 7 1 && enter 11 7 4 && alloc 12 7 8 9 8 && leave 13 7 4
    enter 14 7 2 && alloc 15 7 8 9 16
} | make_log "$TMP/shallow"
run 0 "$MLPD" alloc --json "$TMP/shallow"
flatten
has_site '"Main"|"Thing"|1|8|0'
has_site '"Work"|"Thing"|1|16|1'
run 0 "$MLPD" alloc "$TMP/shallow"
out_matches 'Work \[\+\]$'
out_has "calldepth=1"

{ echo header:17 && name_class 1 9 'a%1b[2Jb' && alloc 2 7 8 9 8; } | make_log "$TMP/bare"
run 0 "$MLPD" alloc "$TMP/bare"
out_has "No sites"
out_has 'a\x1b[2Jb'
run 0 "$MLPD" alloc --json "$TMP/bare"
flatten
leaf_is .sites_from null

# With calls on, an allocation outside every recorded call has no site: here 24 bytes of 32.
make_log "$TMP/outside" header:17 buffer:1:0 00 01 01 01 18 23 01 01 00 01 01 05 08 13 01 00
run 0 "$MLPD" alloc "$TMP/outside"
out_has "75.0% of the 32 B allocated has no site"
