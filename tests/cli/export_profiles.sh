# mlpd export folded and mlpd export pprof. The scripts in tests/viewers give them to real viewers.
. tests/support/lib.sh
. tests/support/events.sh

sum_of() { grep -F -- "$1" "$TMP/out" | awk '{ sum += $NF } END { print sum }'; }

run 0 "$MLPD" export folded "$LOGS/server-v17.mlpd" -o -
equal "$(sum_of ';Server:Serve (int);Connection:.ctor ();System.Byte[] ')" 3120000
equal "$(sum_of ' ')" 3693952
err_is_empty

run 0 "$MLPD" export folded "$LOGS/tour-v17.mlpd" -o -
err_has "--cpu exports the time"
err_has "calldepth"
run 0 "$MLPD" export folded --cpu --idle "$LOGS/tour-v17.mlpd" -o -
equal "$(sum_of ' ')" 273
run 0 "$MLPD" export folded --calls "$LOGS/tour-v17.mlpd" -o -
equal "$(sum_of ';Tour:Spin (int)')" 302423866

{
    echo header:17 && name_method 0 1 'a;b%0ac%ff' && name_method 0 2 'level%202'
    name_method 0 3 '' && sample 1 7 0x1 2 3 1 && sample 2 7 0x1 2 3 1
} | make_log "$TMP/names"
run 0 "$MLPD" export folded "$TMP/names" -o -
equal "$(cat "$TMP/out")" 'a:b?c?;?;level_2 2'

# A runaway recursion keeps the innermost 512 frames of each stack.
awk 'BEGIN { print "header:17 buffer:7:0:0:0:1"; for (i = 0; i < 600; i++) print "23 u:1 s:0" }' |
    make_log "$TMP/deep"
run 0 "$MLPD" export folded "$TMP/deep" -o -
equal "$(awk -F ';' 'NF > most { most = NF } END { print most }' "$TMP/out")" 512
equal "$(sum_of ' ')" 599

# The last field is the one sample: locations 2 and 1, values 1 and 300, and the tag 5 = 3, where
# strings 1 to 3 are the names and string 5 is "class".
{
    echo header:17 && name_method 0 1 Main && name_method 0 2 Work && name_class 0 9 Thing
    alloc 1 7 8 9 300 2 1
} | make_log "$TMP/one"
run 0 "$MLPD" export pprof "$TMP/one" -o "$TMP/one.pb"
equal "$(tail -c 17 "$TMP/one.pb" | od -An -tx1 | tr -d ' \n')" 120f0a020201120301ac021a0408051003
equal "$(first_bytes 8 "$TMP/one.pb" | od -An -tx1 | tr -d ' \n')" 320032044d61696e

first_bytes 200000 "$LOGS/server-v17.mlpd" >"$TMP/cut"
for format in folded pprof; do
    run 2 "$MLPD" export $format "$TMP/one"
    run 2 "$MLPD" export $format --alloc --cpu "$TMP/one" -o -
    run 1 "$MLPD" export $format --cpu "$TMP/one" -o "$TMP/absent"
    err_has "mlpd record --for cpu"
    check "a file was left behind" [ ! -e "$TMP/absent" ]
    run 2 "$MLPD" export $format "$TMP/one" -o "$TMP/one"
    run 0 "$MLPD" export $format --match Nothing "$TMP/one" -o -
    err_has "the profile is empty"
    run 3 "$MLPD" export $format "$TMP/cut" -o -
    out_has "Connection:.ctor ()"
done
