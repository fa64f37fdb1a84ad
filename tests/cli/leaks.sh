# The one rule for what leaks, on programs whose sources give the counts.
. tests/support/lib.sh
. tests/support/heap.sh

named=tests/cases/assemblies

# leak_is CLASS COUNT_GROWTH PLACES: after heap --diff --json.
leak_is() {
    equal "$(value_for leaks class "$1" count_growth)" "$2"
    equal "$(for i in 0 1 2; do value_for leaks class "$1" places.$i; done | tr -d '"' | LC_ALL=C sort |
        paste -s -d ' ' -)" "$3"
}

# cut_is CLASS 'PLACE=COUNT...': why finds these places first, and cutting all frees the objects.
cut_is() {
    json 0 why "$1" --assemblies $named "$log"
    equal "$(for i in 0 1; do echo "$(leaf .cut.$i.place)=$(leaf .cut.$i.count)"; done |
        tr -d '"' | grep -v '^=' | paste -s -d ' ' -)" "$2"
    leaf_is .survivors 0
}

# -- Growth: five rounds lie between the first shot and the last --

log=$CASES/leaks.mlpd
json 0 heap --diff first last --assemblies $named "$log"
leaf_is .leaks.length 7
leak_is Session 50 "Hub.Tick Hub.all"
leak_is System.String 200 Services.etags
leak_is Request 50 Host.Shutdown
leak_is LogEntry 50 Logger.queue
leak_is Visit 100 User.History
leak_is Note 50 App.notes
equal "$(value_for leaks class Widget count_growth) $(value_for leaks class Widget site)" '50 "App:Open ()"'
equal "$(value_for leaks class Request site)" '"Host:Serve ()"'
equal "$(value_for leaks class System.String site)" '"Services:Get ()"'

run 0 env COLUMNS=1000 "$MLPD" heap --trend --no-assemblies "$log"
equal "$(grep -c ' gained .* from shot' "$TMP/out")" 7
says "User+16 in 26 objects (List<Visit>) gained"
out_matches '0 Widget objects .* through Timer from shot . to 6, and keeps growing; made in App:Open'

json 0 report --assemblies $named "$log"
equal "$(value_for findings culprit Hub.Tick next)" '"mlpd why Session"'

cut_is Session "Hub.all=60 Hub.Tick=60"
leaf_is .meeting null
check "less than the buffers is freed" [ "$(leaf .freed)" -ge $((60 * 8000)) ]
cut_is Request Host.Shutdown=60
cut_is LogEntry Logger.queue=60
cut_is Visit User.History=120
# What grows comes before Services.templates, which holds more.
cut_is String "Services.etags=240 Note.text=60"

# -- What is kept once, a peak, assemblies, and the exit --

json 0 report --assemblies $named "$CASES/popped-page.mlpd"
equal "$(leaf .findings.0.culprit) $(leaf .findings.0.cause)" '"Navigator.current" "never freed"'
json 0 heap --diff first last --no-assemblies "$CASES/popped-page.mlpd"
leak_is PhotoPage 1 Navigator+24

log=$CASES/phases.mlpd
run 0 "$MLPD" report --assemblies $named "$log"
says "50 assemblies were emitted"
says "made in Mapper:Proxy ()"
says "static Restore.pending (List<Block>) held 100 Block objects (20.0 MB) then"
says "mlpd why --shot 3 Block"
says "static Program.cache (List<Entry>) gained 30 Entry objects (3.0 MB) between shot 5 and the exit"

# -- What is no leak --

for name in sawtooth moved-holder weak-table native-leak; do
    json 0 report "$CASES/$name.mlpd"
    check "$name has a finding on the heap" lacks '^.findings.*command="heap' "$TMP/flat"
done

# shots SIZE...: a log in which a static's array has so many items of 10 kB in each shot.
shots() {
    {
        echo header:17 buffer:1:1000 && statics 1 Cache && class 2 'Item[]' && class 3 Item
        for count; do
            begin_shot && root 0x100 1
            # shellcheck disable=SC2046
            object 1 2 64 $(seq 2 $((count + 1)))
            for item in $(seq 2 $((count + 1))); do object "$item" 3 10000; done
            end_shot
        done
    } | make_log "$TMP/log"
    json 0 report "$TMP/log"
    value_for findings culprit Cache+0 cause >"$TMP/cause"
}
while IFS='|' read -r cause sizes; do
    # shellcheck disable=SC2086
    shots $sizes
    subject="shots of $sizes"
    equal "$(tr -d '"' <"$TMP/cause")" "$cause"
done <<'END'
keeps growing|2 4 6 8 10 12
keeps growing|2 30 32 34 36 38
has grown|2 20
has grown|2 2 2 2 2 2 2 20
|5 10 15 20 25 25 25 25 25
|5 10 15 20 25 5 10 15 20 25
|20 20 20
END

# Strings that only move from one static to another are no gain.
{
    echo header:17 buffer:1:1000 && statics 1 App && class 2 'System.String[]' && class 3 System.String
    for slot in 0x100 0x108; do
        begin_shot && root $slot 1 && object 1 2 64 2 3 && object 2 3 50000 && object 3 3 50000
        end_shot
    done
} | make_log "$TMP/log"
json 0 heap --diff 1 2 "$TMP/log"
leaf_is .leaks.length 0

# Of two wrappers, the field that holds the growing one is named.
{
    echo header:17 buffer:1:1000 && statics 1 App && class 2 Cache && class 3 'Item[]' && class 4 Item
    for count in 2 8; do
        begin_shot && root 0x100 1 && root 0x108 2 && object 1 2 24 3 && object 2 2 24 4
        # shellcheck disable=SC2046
        object 3 3 64 5 && object 4 3 64 $(seq 6 $((count + 5)))
        for item in $(seq 5 $((count + 5))); do object "$item" 4 10000; done
        end_shot
    done
} | make_log "$TMP/log"
json 0 heap --diff 1 2 "$TMP/log"
leak_is Item 6 App+8

# Twenty domains, 50 ms apart, accumulate unless each is unloaded.
domains() {
    for id in $(seq 20); do echo "buffer:1:$((id * 50000000)) 22 u:0 04 s:$id ${1:+42 u:9 04 s:$id}"; done |
        { echo header:17 && cat; } | make_log "$TMP/log"
    run 0 "$MLPD" report "$TMP/log"
}
domains
says "20 AppDomains were created one after another, and never unloaded"
domains unloaded
out_lacks AppDomains

# -- The gate: a shot at exit can prove growth, but not its absence --

run 4 "$MLPD" heap --diff 1 3 --max-growth 19MB "$log"
run 0 "$MLPD" heap --diff first last --max-growth 1MB "$log"
run 1 "$MLPD" heap --diff 5 6 --max-growth 1MB "$log"
run 1 "$MLPD" heap --diff first last --max-growth 1MB "$CASES/orders-after.mlpd"
err_has "cannot be judged"
