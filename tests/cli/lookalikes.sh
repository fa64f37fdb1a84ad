# What is no log, or no longer one, gets its cause and a remedy.
. tests/support/lib.sh
. tests/support/input.sh

# refused FILE CAUSE REMEDY
refused() {
    each_way "$TMP/$1" 1 "$2"
    err_has "$3"
    equal "$(($(wc -l <"$TMP/err")))" 1
}

# rewrite FILE AWK: runs the code on each byte of the first 8 kB, as `byte`, to print hex.
rewrite() {
    first_bytes 8000 "$1" | od -An -v -tx1 |
        awk "{ for (i = 1; i <= NF; i++) { byte = \$i; $2 } }" | make_log "$TMP/rewritten"
}

gzip -c "$log" >"$TMP/log.gz"
gzip -c "$TMP/log.gz" >"$TMP/twice"
refused twice "compressed twice" "unpack it"

printf 'version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n' >"$TMP/lfs"
refused lfs "Git LFS pointer" "git lfs pull"
make_log "$TMP/aot" t:AOTPROFILE 00 01 00
refused aot "AOT profile" "mlpd record"
printf 'cat: profile.mlpd: Permission denied\r\n' >"$TMP/text"
refused text "is text" output=FILE
make_log "$TMP/binary" 7f t:ELF "100*01"
each_way "$TMP/binary" 1 "not a Mono profiler log"
bytes_from 1 "$log" >"$TMP/headless"
refused headless "lost its header" --assume-format

for original in "$log" "$TMP/log.gz"; do
    base64 <"$original" >"$TMP/base64"
    refused base64 "is in base64" "base64 -d"
    rewrite "$original" 'if (NR + i == 2) print "ff fe"; print byte, "00"'
    refused rewritten UTF-16 cmd.exe
    for before in 0d "0d 0d"; do
        rewrite "$original" "if (byte == \"0a\") print \"$before\"; print byte"
        refused rewritten "line ends translated" "adb exec-out"
    done
done
bytes_from 1 "$TMP/log.gz" | base64 >"$TMP/base64"
refused base64 "is in base64" "base64 -d"
rewrite "$log" 'print byte ~ /^[0-7]/ ? byte : "ef bf bd"'
refused rewritten "converted to UTF-8" "adb pull"
rewrite "$LOGS/v10-coverage.mlpd" 'if (byte == "0a") print "0d"; print byte' # 10 is a line feed
refused rewritten "line ends translated" "adb exec-out"

# A sound log may have CR LF in a name, in the noise before it, or as padding.
make_log "$TMP/sound" t:boot%0d%0a header:17 buffer:1:0 02 00 05 01 t:a%0d%0ab
run 0 "$MLPD" info "$TMP/sound"
make_log "$TMP/sound" header:17 buffer:1:0 06 01 end 0d 0a
run 0 "$MLPD" info "$TMP/sound"
gzip -c "$TMP/sound" >"$TMP/sound.gz"
make_log "$TMP/padding" "3000*1a" 0d 0a
cat "$TMP/padding" >>"$TMP/sound.gz"
run 0 "$MLPD" info "$TMP/sound.gz"

# -- Archives. A log that lies in one unchanged is read --

tar -cf "$TMP/tar" -C "$TMP" log.gz
refused tar "is a tar archive" "tar -xOf"
gzip -c "$TMP/tar" >"$TMP/tgz"
refused tgz "is a tar archive" "tar -xOf"
tar -cf "$TMP/tar" -C "$LOGS" churn-v17.mlpd
run 0 "$MLPD" dump --json "$TMP/tar"
out_is_file "$TMP/whole"
err_has "is a tar archive"
if command -v zip >/dev/null; then
    zip -qj "$TMP/log.zip" "$log"
    refused log.zip "is a zip archive" "unzip -p"
else
    skip "zip is not installed"
fi

# -- The limit on noise --

# Nothing may be written, but for the message, and the time is limited.
# shellcheck disable=SC3045
within_bounds() { (ulimit -f 8 && ulimit -t 10 && "$@"); }
for command in heap gc dump "heap --assume-format 17"; do
    # shellcheck disable=SC2086
    run 1 within_bounds "$MLPD" $command /dev/zero
    err_has "its first 16 MiB hold no header"
done
dd if=/dev/zero of="$TMP/noise" bs=1048576 count=16 2>/dev/null
cat "$TMP/noise" "$log" >"$TMP/noisy"
run 0 "$MLPD" dump --json "$TMP/noisy"
out_is_file "$TMP/whole"
echo | cat - "$TMP/noisy" >"$TMP/noisier"
run 1 "$MLPD" info "$TMP/noisier"
err_has "its first 16 MiB hold no header"
