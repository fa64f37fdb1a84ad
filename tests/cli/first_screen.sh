# The first screen of mlpd report: what is on it, in what order, and where the run's time went.
. tests/support/lib.sh
. tests/support/events.sh

findings() {
    run "${2:-0}" "$MLPD" report --json "$1"
    flatten
}
causes() { rows findings cause | tr -d '"' | tr '\n' ','; }
milliseconds() { echo $(($(leaf ".time.$1") / 1000000)); }

# -- Recordings --

findings "$CASES/regex-cpu.mlpd"
equal "$(rows findings culprit next)" '"Parser:IsEmail (string)"|"mlpd cpu --callers Parser:IsEmail"'
findings "$CASES/regex-alloc.mlpd"
equal "$(rows findings culprit unit)" '"Parser:IsEmail (string)"|"bytes"'
findings "$CASES/jit-start.mlpd"
leaf_is .findings.0.culprit '"P:Startup ()"'
findings "$CASES/profiler-cost.mlpd"
equal "$(causes)" "profiler overhead,cpu,allocation,"
run 0 "$MLPD" report "$CASES/game-samples.mlpd"
out_has Game:Pathfind
run 0 "$MLPD" report "$LOGS/plain-v17.mlpd"
out_has "Nothing stands out"

# By the listing, the GC's pauses take 2,180.7 ms of the 3,575, and the one at exit 1,172.6.
findings "$LOGS/churn-v17.mlpd"
equal "$(milliseconds run) $(milliseconds gc) $(leaf .time.running)" "3574 2180 null"
check "the exit is not the profiler's" [ "$(milliseconds profiler)" -ge 1172 ]

# Its threads wait for 5.5 s.
findings "$CASES/starved.mlpd"
equal "$(($(milliseconds waiting) / 100))" 55

# The screen fits, and each command that it offers runs.
for log in "$CASES"/*.mlpd "$LOGS"/*v17*.mlpd; do
    "$MLPD" report "$log" >"$TMP/screen" 2>/dev/null
    subject=$log
    check "the screen is empty" grep -q '^The run took' "$TMP/screen"
    check "the screen has over 30 lines" [ "$(wc -l <"$TMP/screen")" -le 30 ]
    sed -n 's/^ *\$ mlpd //p' "$TMP/screen" | sort -u >"$TMP/offered"
    while read -r words; do
        check "mlpd $words gives nothing" [ -n "$(sh -c "\"\$0\" $words \"\$1\"" "$MLPD" "$log" 2>/dev/null)" ]
    done <"$TMP/offered"
done

# -- Built logs --

S=1000000000
pause() { echo "buffer:1:$1 11 u:0 06 00 11 u:$2 09 00"; }

# In a run of 10 s, a wait for a lock and a GC pause take these many tenths of a second.
wait_and_pause() {
    {
        header_with gc,monitor && name_method 0 1 App:Save && name_class 0 9 Thing
        contend $S 7 8 1 && acquire $((S + $1 * S / 10)) 7 8 && pause $((6 * S)) $(($2 * S / 10))
        alloc $((5 * S)) 7 16 9 900000000 1 && name_method $((10 * S)) 2 Last
    } | make_log "$TMP/log"
}
wait_and_pause 30 20
findings "$TMP/log"
equal "$(rows findings command cost | tr '\n' ' ')" \
    '"info"|null "threads"|3000000000 "gc"|2000000000 "alloc"|900000000 '
wait_and_pause 20 30
findings "$TMP/log"
equal "$(rows findings command | tr -d '"\n')" infogcthreadsalloc
run 0 "$MLPD" report --from 5.5 --to 9.5 "$TMP/log"
out_has '$ mlpd gc --from 5.5 --to 9.5'
wait_and_pause 4 1
findings "$TMP/log" # a wait of 4% is left out, but users notice a pause of 100 ms
equal "$(rows findings command | tr -d '"\n')" infogcalloc

# Three samples are no finding, and thirty are. A name stays one word for the shell.
samples() {
    {
        header_with sample && name_method 0 1 "App:it's;\$(x)"
        awk -v count="$1" 'BEGIN { for (i = 1; i <= count; i++) print i }' |
            while read -r i; do sample $((i * S / 10)) 7 $((4096 + 4 * i)) 1; done
    } | make_log "$TMP/log"
}
samples 3
findings "$TMP/log"
equal "$(causes)" "incomplete log,"
samples 30
run 0 "$MLPD" report "$TMP/log"
equal "$(sh -c "printf '%s|' $(sed -n 's/^ *\$ mlpd //p' "$TMP/out")")" "cpu|--callers|App:it's;\$(x)|"

# While an exception unwinds, a sample has no frames. Here two in three are so.
{
    header_with nodefaults,sample && name_method 0 1 App:Parse
    awk 'BEGIN { for (i = 1; i <= 30; i++) print i, (i % 3 ? "" : 1) }' |
        while read -r i frame; do sample $((i * S / 10)) 7 $((4096 + 4 * i)) ${frame:+"$frame"}; done
} | make_log "$TMP/log"
run 0 env COLUMNS=1000 "$MLPD" report "$TMP/log"
out_matches ' 1\. .*exceptions unwind: 66.7% .* App:Parse .*--for exceptions'

# For 2 s one thread computes, rests in a copy for 0.4 s, waits in a pause of 0.3 s, and sleeps for
# as long. Only the process's CPU time, here in tenths of a second, tells that the copy is work.
copy_and_collect() {
    native='(wrapper%20managed-to-native)%20'
    {
        header_with nodefaults,gc,counter,sample-real && name_method 0 1 App:Work
        name_method 0 2 "${native}App:Copy" && name_method 0 3 "${native}System.Threading.Thread:Sleep"
        awk 'BEGIN { for (i = 1; i <= 100; i++) print i, (i <= 50 ? 4096 + 4 * i " 1" : i <= 70 ? "9000 2" : "9900 3") }' |
            while read -r i address method; do sample $((i * S / 50)) 7 "$address" "$method"; done
        pause $((141 * S / 100)) $((3 * S / 10))
        echo "buffer:0:$((2 * S)) 37 u:0 u:1 u:16384 t:User%20Time u:3 u:$((2 << 24)) u:0 u:1"
        echo "47 u:0 u:1 u:3 s:$(($1 * S / 1000)) u:0"
    } | make_log "$TMP/log"
    findings "$TMP/log"
}
copy_and_collect 14
equal "$(milliseconds running) $(milliseconds gc) $(milliseconds waiting)" "1400 300 300"
copy_and_collect 10
equal "$(milliseconds running) $(milliseconds gc) $(milliseconds waiting)" "1000 300 700"
