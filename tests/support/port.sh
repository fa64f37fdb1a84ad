# For the tests of snap. Sourced after lib.sh.
# shellcheck shell=sh

# little_endian NUMBER BYTES
little_endian() {
    for byte in $(seq 0 $(($2 - 1))); do printf '%02x ' $((($1 >> 8 * byte) & 255)); done
}

# log_naming FILE PID PORT START_SECONDS: a header of format 12.
log_naming() {
    make_log "$1" 01 5a 50 4d 00 04 0c 08 "$(little_endian $(($4 * 1000)) 8)" "8*00" \
        "$(little_endian "$2" 4)" "$(little_endian "$3" 2)" 00 00
}
