# The user's methods in cpu and alloc, and --callers.
. tests/support/lib.sh
. tests/support/events.sh

# By its own stopwatches, regex-cpu spends 1,330 ms in IsEmail and 322 in Checksum.
run 0 "$MLPD" cpu "$CASES/regex-cpu.mlpd"
out_matches '^The most time goes to Parser:IsEmail'
run 0 "$MLPD" alloc "$CASES/regex-alloc.mlpd"
out_matches '^Parser:IsEmail .* 83.8% of'

names() {
    name_method 0 1 App:Main && name_method 0 2 App:Walk && name_method 0 3 App:Visit
    name_method 0 4 System.Text:Join && name_method 0 5 System.Text:Grow
    name_method 0 6 '(wrapper%20alloc)%20new' && name_class 0 9 Thing
}

# Each size marks one stack. Walk recurs through Visit, and the library calls Visit back.
{
    echo header:17 && names
    alloc 10 7 8 9 8 6 1 && alloc 11 7 8 9 16 6 2 1 && alloc 12 7 8 9 32 6 5 4 2 1
    alloc 13 7 8 9 64 6 4 2 3 2 1 && alloc 14 7 8 9 128 6 3 4 2 && alloc 15 7 8 9 256 6 5
} | make_log "$TMP/walk"
run 0 "$MLPD" alloc --json "$TMP/walk"
flatten
equal "$(rows own_methods name bytes count in_library | tr '\n' ' ')" \
    '"App:Visit"|128|1|0 "App:Walk"|112|3|96 "App:Main"|8|1|0 '

run 0 "$MLPD" alloc --json --callers App:Walk "$TMP/walk"
flatten
leaf_is .focus.bytes 240
equal "$(rows focus.callers name bytes | tr '\n' ' ')" 'null|128 "App:Main"|112 '
equal "$(rows focus.callees name bytes | tr '\n' ' ')" '"System.Text:Join"|224 null|16 '
run 0 "$MLPD" alloc --callers App:Walk "$TMP/walk"
out_matches '^ +112 B +46.7% +3 +App:Main$'
run 1 "$MLPD" alloc --callers App:Wakl "$TMP/walk"
err_has "did you mean 'App:Walk'"

# A method of the user's that causes next to nothing is no headline.
{ echo header:17 && names && alloc 10 7 8 9 8 6 1 && alloc 11 7 8 9 992 6 5; } | make_log "$TMP/host"
run 0 "$MLPD" alloc "$TMP/host"
out_matches '^Of the 1.0 kB allocated, 99.2% is Thing made in System.Text:Grow'

# Main calls Walk for 30 of its 100 ns, and Walk calls Join for 10 of those.
{
    echo header:17 && names
    enter 0 7 1 && enter 10 7 2 && enter 20 7 4 && leave 30 7 4 && leave 40 7 2 && leave 100 7 1
} | make_log "$TMP/calls"
run 0 "$MLPD" cpu --json --callers App:Walk "$TMP/calls"
flatten
equal "$(rows focus.callers name total) $(rows focus.callees name total | tr '\n' ' ')" \
    '"App:Main"|30 null|20 "System.Text:Join"|10 '

# Beyond the 512 frames that are shown, the 600 stacks of a recursion are all alike.
awk 'BEGIN {
    print "header:17 buffer:7:0:0:0:1"
    for (i = 0; i < 600; i++) print "23 u:1 s:0"
}' | make_log "$TMP/deep"
run 0 "$MLPD" cpu --json --stacks "$TMP/deep"
flatten
leaf_is .stacks.length 512
