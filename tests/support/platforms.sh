# For the tests that build the library for other compilers and machines. Sourced after lib.sh.
# shellcheck shell=sh disable=SC2034
. fuzz/seeds.sh

WARNINGS="-Wall -Wextra -Wconversion -Wshadow -Wcast-qual -Wcast-align -pedantic -Werror"
LIBRARY=tests/support/implementation.c
DIGEST="-I. -Itests/support tests/platforms/digest.c tests/support/event_hash.c"
FROM_MEMORY=0 FROM_STREAM=1 FILTERED=2 IN_TIME_ORDER=3 # as in tests/platforms/digest.h

# have TOOL...: skips if one is missing.
have() {
    for tool; do
        command -v "$tool" >/dev/null || { skip "$tool is not installed" && return 1; }
    done
}

# Sets `samples` to the recordings, the layouts that they lack, a cut log and a damaged one, and
# writes their digests on this machine, by the byte loop, to $TMP/expected-WAY.
# shellcheck disable=SC2086
digest_on_host() {
    mkdir "$TMP/samples"
    make_seeds "$TMP/samples"
    first_bytes 50000 "$LOGS/churn-v17.mlpd" >"$TMP/samples/cut"
    bytes_from 50100 "$LOGS/churn-v17.mlpd" | cat "$TMP/samples/cut" - >"$TMP/samples/damaged"
    samples=$(echo "$LOGS"/*.mlpd "$TMP"/samples/*)
    run 0 "${CC:-cc}" -O1 -DMLPD_NO_SIMD $DIGEST tests/platforms/digest_files.c $LIBRARY \
        -o "$TMP/host"
    for way in $FROM_MEMORY $FROM_STREAM $FILTERED $IN_TIME_ORDER; do
        run 0 "$TMP/host" $way $samples
        mv "$TMP/out" "$TMP/expected-$way"
    done
    equal "$(sort -u "$TMP/expected-$FROM_STREAM" | wc -l)" "$(echo $samples | wc -w)"
}
