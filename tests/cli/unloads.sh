# After an unload, Mono gives the ids of classes, vtables and methods to others.
. tests/support/lib.sh
. tests/support/events.sh

# load TIME IMAGE NAME CLASS VTABLE: the image has class 5, with that name, and method 1.
load() {
    echo "buffer:7:$1 22 u:0 02 s:$2 t:$3.dll t:mvid 22 u:1 01 s:5 s:$2 t:$3"
    echo "22 u:1 07 s:$4 s:1 s:5"
    name_method $(($1 + 3)) 1 "$3:Run"
}
unload() { echo "buffer:7:$1 42 u:0 02 s:$2 t:$3.dll"; }

# allocate TIME VTABLE METHOD COUNT
allocate() {
    for number in $(seq "$4"); do alloc $(($1 + number)) 7 8 "$2" 16 "$3"; done
}

# Method 2 is not named again, so after the unload it may be another.
first_life() {
    load 100 20 Old 50 && name_method 110 2 Old:Help
    allocate 200 50 1 2 && allocate 210 50 2 3
    unload 300 20 Old
}
second_life() {
    allocate 500 "$1" 1 5 && allocate 510 "$1" 2 7
}

# The new names come before or after their use in the file, and the vtable is the same or another.
for vtable in 50 60; do
    { echo header:17 && first_life && load 400 21 New $vtable && second_life $vtable; } | make_log "$TMP/early"
    { echo header:17 && first_life && second_life $vtable && load 400 21 New $vtable; } | make_log "$TMP/late"
    for log in "$TMP/early" "$TMP/late"; do
        for option in --json --stacks "--thread 0x7"; do
            # shellcheck disable=SC2086
            run 0 "$MLPD" alloc --json $option "$log"
            flatten
            equal "$(rows sites method class count | tr '\n' ,)" \
                '"Old:Help [name in doubt]"|"New"|7,"New:Run"|"New"|5,"Old:Help"|"Old"|3,"Old:Run"|"Old"|2,'
        done
    done
done

# With nothing loaded in its place, a name stays good.
{ echo header:17 && first_life && allocate 500 50 2 7; } | make_log "$TMP/gone"
run 0 "$MLPD" alloc --json "$TMP/gone"
flatten
equal "$(rows sites method count | tr '\n' ,)" '"Old:Help"|10,"Old:Run"|2,'

# Calls of one id go to the method that had it then.
{
    echo header:17 && load 100 20 Old 50 && enter 200 7 1 && leave 210 7 1 && unload 300 20 Old
    enter 500 7 1 && leave 570 7 1 && load 400 21 New 50
} | make_log "$TMP/calls"
run 0 "$MLPD" export folded "$TMP/calls" -o -
equal "$(sort "$TMP/out" | tr '\n' ,)" "New:Run 70,Old:Run 10,"
