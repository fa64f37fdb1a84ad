# Every event of every recording, against checksums of the reference listings.
. tests/support/lib.sh

for log in "$LOGS"/*.mlpd; do
    run 0 "$MLPD" dump --json "$log"
    equal "$(cksum <"$TMP/out" | awk '{ print $1, $2 }')" \
        "$(sed -n "s/^$(basename "$log" .mlpd) //p" tests/logs/checksums)"
done
