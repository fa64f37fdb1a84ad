# For the tests of heapshots. Most functions print words for make_log, for format 17 unless FORMAT
# says 13. Object N is at address N * 0x100, and classes serve as their own vtables.
# shellcheck shell=sh

FORMAT=17

# class ID NAME
class() { echo "22 u:0 01 s:$1 s:1 t:$2"; }

# region ADDRESS SIZE SOURCE KEY [DESCRIPTION]
region() { echo "46 u:0 s:$1 u:$2 $3 s:$4 t:${5:-}"; }

# statics CLASS NAME: its slots start at CLASS * 0x100.
statics() {
    class "$1" "$2"
    region $(($1 * 256)) 256 03 "$1"
}

# object N CLASS SIZE TARGET...: its fields are at offsets 16, 24 and so on.
object() {
    printf '26 u:0 s:%d s:%s u:%s ' $(($1 * 32)) "$2" "$3"
    shift 3
    [ "$FORMAT" = 13 ] || printf '01 '
    printf 'u:%d' $#
    step=16
    for target; do
        printf ' u:%d s:%d' $step $((target * 32))
        step=8
    done
    echo
}

# root SLOT OBJECT, and old_root KIND OBJECT for format 13
root() { echo "36 u:0 u:1 s:$1 s:$(($2 * 32))"; }
old_root() { echo "36 u:0 u:1 u:0 s:$(($2 * 32)) $1 u:0"; }

# move FROM TO
move() { echo "31 u:0 u:2 s:$(($1 * 32)) s:$(($2 * 32))"; }

begin_shot() { echo "06 u:10"; }
end_shot() { echo "16 u:10"; }
stop_world() { echo "11 u:10 06 01"; }
start_world() { echo "11 u:10 09 01"; }

# linked_list COUNT CLASSES: a whole log, in which `static Holder` has a doubly linked list of
# 32-byte objects, whose classes Link0, Link1 and so on take turns.
linked_list() {
    echo header:17 buffer:1:1000
    statics 9 Holder
    class 10 Link0
    class 11 Link1
    begin_shot
    root 0x900 1
    awk -v count="$1" -v classes="$2" 'BEGIN {
        for (i = 1; i <= count; i++) {
            if (i % 2000 == 0) print "buffer:1:1010"
            printf "26 00 s:%d s:%d 20 01 02 10 s:%d 08 s:%d\n", i * 32, 10 + i % classes,
                (i < count ? i + 1 : i) * 32, (i > 1 ? i - 1 : i) * 32
        }
    }'
    end_shot
}

# value_for LIST KEY TEXT OTHER_KEY: after flatten, prints OTHER_KEY of the first item in the
# top-level LIST whose KEY is the string TEXT.
value_for() {
    item=$(grep -F ".$2=\"$3\"" "$TMP/flat" | sed -n "s/^\.$1\.\([0-9]*\)\.$2=.*/\1/p" | head -n 1)
    leaf ".$1.${item:-none}.$4"
}

# owner_has NAME KEY VALUE, and class_has likewise
owner_has() { check "owner '$1': $2 is not $3" [ "$(value_for owners name "$1" "$2")" = "$3" ]; }
class_has() { check "class '$1': $2 is not $3" [ "$(value_for classes name "$1" "$2")" = "$3" ]; }

# says TEXT: the output has it, wherever its lines are broken.
says() {
    tr -s '\n ' '  ' <"$TMP/out" >"$TMP/joined"
    check "stdout does not say '$1'" grep -qF -- "$1" "$TMP/joined"
}

# json STATUS WORD...: runs mlpd with --json, and flattens what it prints.
json() {
    json_status=$1
    shift
    run "$json_status" "$MLPD" "$@" --json
    flatten
}
