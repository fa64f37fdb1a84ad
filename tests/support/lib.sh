# Sourced by each test script, which runs from the project's root with BUILD set.
# shellcheck shell=sh disable=SC2034

BUILD=${BUILD:-build}
MLPD=$BUILD/mlpd
LOGS=$BUILD/logs   # the recordings of tests/logs, inflated
CASES=$BUILD/cases # those of tests/cases
TMP=$(mktemp -d)
passed=0 failed=0 skipped=0 subject=

finish() {
    status=$?
    rm -rf "$TMP"
    [ $status = 0 ] || failed=$((failed + 1))
    echo "$(basename "$0" .sh): $passed passed, $failed failed, $skipped skipped"
    [ $failed = 0 ] || exit 1
}
trap finish EXIT
trap 'echo "FAILED: out of time: $subject"; exit 1' TERM

# A command that spins is ended too, since the shell takes no signal while it waits for one.
# shellcheck disable=SC3045
ulimit -t "${TEST_SECONDS:-900}"

# check DESCRIPTION COMMAND...: counts a pass if the command succeeds.
check() {
    description=$1
    shift
    if "$@"; then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
        printf 'FAILED: %s: %s\n' "$subject" "$description"
        head -n 5 "$TMP/err" 2>/dev/null
    fi
}

# skip REASON: for a check that cannot run here. In CI that is a failure.
skip() {
    if [ -n "${CI:-}" ]; then check "cannot run: $1" false; else
        skipped=$((skipped + 1))
        echo "skipped: $1"
    fi
}

# run STATUS COMMAND...: expects that exit status, and keeps the output in $TMP/out and $TMP/err.
# It counts in this shell, so redirect its input instead of piping into it, or use run_piped.
run() {
    expected=$1
    shift
    subject=$*
    "$@" >"$TMP/out" 2>"$TMP/err"
    actual=$?
    check "exit status $actual, expected $expected" [ $actual = "$expected" ]
}

# run_piped FILE STATUS COMMAND...: the same, with the file arriving through a pipe.
run_piped() {
    piped=$1 piped_status=$2
    shift 2
    run "$piped_status" through_pipe "$@"
}

# shellcheck disable=SC2002
through_pipe() { cat "$piped" | "$@"; }

lacks() { ! LC_ALL=C grep -q "$@"; }

# These judge the latest run. TEXT is literal, and PATTERN an extended regular expression.
out_has() { check "stdout lacks '$1'" grep -qF -- "$1" "$TMP/out"; }
out_matches() { check "stdout does not match '$1'" grep -qE -- "$1" "$TMP/out"; }
out_lacks() { check "stdout has '$1'" lacks -F -- "$1" "$TMP/out"; }
out_is_file() { check "stdout differs from $1" cmp -s "$TMP/out" "$1"; }
err_has() { check "stderr lacks '$1'" grep -qF -- "$1" "$TMP/err"; }
err_is_empty() { check "stderr is not empty" [ ! -s "$TMP/err" ]; }

# equal ACTUAL EXPECTED
equal() { check "got '$1', expected '$2'" [ "$1" = "$2" ]; }

# flatten [FILE]: checks that stdout, or the file, is valid JSON, and lists its leaves in $TMP/flat.
flatten() { check "invalid JSON" flatten_into_file "${1:-$TMP/out}"; }
flatten_into_file() { "$BUILD/tests/flatten_json" <"$1" >"$TMP/flat"; }

# leaf PATH: prints the value at a path such as .pauses.0.cause, after flatten.
leaf() { sed -n "s/^$1=//p" "$TMP/flat"; }
leaf_is() { check "$1 is '$(leaf "$1")', expected '$2'" [ "$(leaf "$1")" = "$2" ]; }

# make_log FILE SCRIPT...: builds a log from the words of tests/support/encoder.h, or from stdin.
make_log() {
    made=$1
    shift
    if [ $# = 0 ]; then cat; else printf '%s\n' "$@"; fi | "$BUILD/tests/make_log" >"$made"
}

# first_bytes COUNT FILE, and bytes_from OFFSET FILE
first_bytes() { [ $(($1)) = 0 ] || head -c $(($1)) "$2"; }
bytes_from() { tail -c "+$(($1 + 1))" "$2"; }

# eventually COMMAND...: whether the command succeeds within 20 seconds. Empty a file before
# starting its writer in the background, or the wait can end on what the file held before.
eventually() {
    tries=0
    until "$@"; do
        tries=$((tries + 1))
        [ $tries -lt 400 ] || return 1
        sleep 0.05
    done
}

# compile ARGUMENTS...: the compiler and flags that make was given, with mlpd.h at hand.
# shellcheck disable=SC2086
compile() { ${CC:-cc} -I. ${CFLAGS:-} "$@" ${LDFLAGS:-}; }
