# Words for make_log in the layout of format 17, an event at a time and each in a buffer of its own.
# Times are in nanoseconds, objects are multiples of 8, and frames go innermost first.
# shellcheck shell=sh

# header_with OPTIONS
header_with() {
    printf '01 5a 50 4d 03 00 11 08 30*00 %02x 3*00 t:log:%s' $((${#1} + 5)) "$1"
    echo " 01 3*00 00 01 3*00 00"
}

# Prints the count and the steps of a list of methods, from a base of 0.
method_list() {
    printf ' u:%s' $#
    previous=0
    for method in "$@"; do
        printf ' s:%s' $((method - previous))
        previous=$method
    done
    echo
}

backtrace() {
    reversed=
    for method in "$@"; do reversed="$method $reversed"; done
    # shellcheck disable=SC2086
    method_list $reversed
}

# Each of these takes TIME ID NAME.
name_method() { echo "buffer:0:$1:0:0:$2 43 u:0 s:0 s:0 u:0 t:$3"; }
name_class() { echo "buffer:0:$1 22 u:0 01 s:$2 s:0 t:$3"; }
name_thread() { echo "buffer:$2:$1 02 u:0 05 s:$2 t:$3"; }

# name_code TIME METHOD NAME ADDRESS SIZE, and name_symbol TIME ADDRESS SIZE NAME
name_code() { echo "buffer:0:$1:0:0:$2 43 u:0 s:0 s:$4 u:$5 t:$3"; }
name_symbol() { echo "buffer:0:$1 17 u:0 s:$2 u:$3 t:$4"; }

# The rest take TIME THREAD and then what their comments say.
start_thread() { echo "buffer:$2:$1 22 u:0 05 s:$2"; }
end_thread() { echo "buffer:$2:$1 42 u:0 05 s:$2"; }

# METHOD
enter() { echo "buffer:$2:$1:0:0:$3 23 u:0 s:0"; }
leave() { echo "buffer:$2:$1:0:0:$3 13 u:0 s:0"; }
unwind() { echo "buffer:$2:$1:0:0:$3 33 u:0 s:0"; }

# FROM TO
move() { echo "buffer:$2:$1 31 u:0 u:2 s:$(($3 / 8)) s:$(($4 / 8))"; }

# OBJECT CLASS SIZE FRAME...
alloc() {
    printf '%s' "buffer:$2:$1 10 u:0 s:$4 s:$(($3 / 8)) u:$5"
    shift 5
    backtrace "$@"
}

# OBJECT FRAME...
throw() {
    printf '%s' "buffer:$2:$1 84 u:0 s:$(($3 / 8))"
    shift 3
    backtrace "$@"
}

# OBJECT FRAME...
contend() {
    printf '%s' "buffer:$2:$1 85 u:0 01 s:$(($3 / 8))"
    shift 3
    backtrace "$@"
}

# OBJECT
acquire() { echo "buffer:$2:$1 05 u:0 02 s:$(($3 / 8))"; }
give_up() { echo "buffer:$2:$1 05 u:0 03 s:$(($3 / 8))"; }

# TYPE NUMBER FRAME..., and TYPE NUMBER
make_handle() {
    printf '%s' "buffer:$2:$1 61 u:0 u:$3 u:$4 s:1"
    shift 4
    backtrace "$@"
}
free_handle() { echo "buffer:$2:$1 51 u:0 u:$3 u:$4"; }

# ADDRESS FRAME...
sample() {
    printf '%s' "buffer:0:$1 07 u:0 s:$2 u:1 s:$3"
    shift 3
    method_list "$@"
}

# After flatten. rows ARRAY KEY... prints those members of each object in an array, joined by "|",
# an object a line.
rows() {
    array=$1
    shift
    awk -v prefix=".$array." -v keys="$*" '
        index($0, prefix) == 1 {
            rest = substr($0, length(prefix) + 1)
            value[substr(rest, 1, index(rest, "=") - 1)] = substr(rest, index(rest, "=") + 1)
        }
        END {
            key_count = split(keys, key, " ")
            for (row = 0; row < value["length"] + 0; row++)
                for (k = 1; k <= key_count; k++)
                    printf "%s%s", value[row "." key[k]], (k < key_count ? "|" : "\n")
        }' "$TMP/flat"
}

# has_row ROW ARRAY KEY...
has_row() {
    row=$1
    shift
    rows "$@" >"$TMP/rows"
    check "$1 lacks $row" grep -qxF -- "$row" "$TMP/rows"
}
