# Sourced after tests/support/lib.sh. Builds the seeds that no recording can give.
# shellcheck shell=sh
. tests/support/events.sh
. tests/support/heap.sh

# Every type of value, then a program's own counter.
seed_counters() {
    echo "37 u:0 u:3 u:0x4000 t:Working%20Set u:3 u:0x1000000 u:0x40000000 u:1" \
        "u:0x8000 t:Shop t:hits u:3 u:0 u:0x40000000 u:2 u:0x200 t:Text u:6 u:0 u:0 u:3"
    for type_and_value in "00 s:-5" "01 u:7" "02 s:9" "04 u:11" "05 f:0.5" "07 s:13"; do
        echo "47 u:9 u:1 u:3 s:500 u:2 $type_and_value u:3 06 01 t:text u:3 06 00 00"
    done
}

# seed_heapshot LAST_OBJECT_SIZE: a collection, with a shot of a cycle and an array.
seed_heapshot() {
    stop_world
    printf '%s\n' "11 u:10 07 01" "11 u:10 00 00" "11 u:10 05 00" "11 u:10 00 01"
    move 9 3
    printf '%s\n' "21 u:1 u:65536" "11 u:10 05 01" "11 u:10 08 01"
    begin_shot
    if [ $FORMAT = 13 ]; then old_root 02 1; else root 0x900 1 && root 0x7000 4; fi
    object 1 10 32 2 3
    object 2 10 32 1 4
    object 2 10 0 5
    object 3 11 40
    object 4 12 64 3 5
    object 5 11 "$1"
    end_shot
    start_world
}

seed_heap() {
    echo "header:$FORMAT buffer:1:1000 02 u:0 05 s:1 t:Main"
    [ $FORMAT = 13 ] || { statics 9 Holder && region 0x7000 64 01 1 Stack; }
    class 10 Link
    class 11 System.String
    class 12 'Link[]'
    seed_heapshot 24
    seed_heapshot 4000
}

seed_threads() {
    header_with alloc,sample,calls,monitor,exception
    start_thread 1000 1
    name_thread 1000 1 Main
    name_class 1000 10 Link
    name_code 1000 1 'Program:Main%20()' 4096 64
    name_code 1000 2 'Program:Wait%20(int)' 8192 64
    name_symbol 1000 12288 16 poll
    enter 1100 1 1
    enter 1200 1 2
    alloc 1300 1 256 10 32 1 2
    contend 1400 1 256 2 1
    acquire 2500 1 256
    throw 2600 1 256 2
    make_handle 2610 1 2 11 2 1
    make_handle 2620 1 3 12 1
    free_handle 2630 1 2 11
    unwind 2700 1 2
    sample 2800 1 4100 2 1
    sample 2900 1 12290
    echo "buffer:2:3000 81 u:1 a1 u:1 s:32 b1 u:5 s:32 91 u:1 0a u:1 00"
    leave 3100 1 1
    end_thread 3200 1
}

# seed_nonsense NUMBER: all of the above in one log, scrambled.
seed_nonsense() {
    FORMAT=17
    { seed_heap && seed_counters && seed_threads | sed 1d; } |
        awk -v seed="$1" -f tests/support/scramble.awk
}

# make_seeds DIRECTORY
make_seeds() {
    for FORMAT in 13 17; do seed_heap | make_log "$1/heap-$FORMAT"; done
    seed_threads | make_log "$1/threads"
    make_log "$1/counters" header:17 buffer:1:1000 "$(seed_counters)" "1a u:0 t:aot-id"
    make_log "$1/counters-12" header:12 buffer:1:1000 \
        "37 u:1 u:0x200 t:hits u:3 u:0 u:0 u:1 47 u:5 u:1 u:3 s:500 00"
    make_log "$1/counters-13" header:13:4 buffer:1:1000 \
        "37 u:0 u:1 u:0x200 t:hits 02 00 00 u:1 47 u:5 u:1 02 s:-500 00"
    make_log "$1/long-lists" header:17:4 buffer:1:1000 "10 u:1 s:1 s:1 u:8 u:128 128*s:-300" \
        "31 u:1 u:128 128*s:70000 26 u:1 s:1 s:1 u:8 00 u:129 258*08 400*13 u:-1 s:-1 100*23"
    make_log "$1/long-strings" header:15 buffer:1:1000 "19 u:0 700*61 00 t: 900*62 00 t: 2100*63" \
        "00 01 01 01 0a u:1 00" buffer:2:900 "43 u:0 s:1 s:1 u:1 2100*64 00 0a u:1 00"
    make_log "$1/restart" 61 62 header:4 buffer:1:5 "11 01 00 00" header:17:4 buffer:1:5 "06 01"
}
