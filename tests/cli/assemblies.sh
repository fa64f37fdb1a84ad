# Names of fields, compiler-made names, and --code. Nothing here needs a machine's own mscorlib.
. tests/support/lib.sh
. tests/support/heap.sh

FILES=tests/cases/assemblies
MVID=8811AFAB-E151-49C7-8E6F-032AB82BC0B1 # that of Layouts.exe

# why_has TEXT WORDS...
why_has() {
    text=$1
    shift
    run 0 env COLUMNS=300 "$MLPD" why "$@"
    out_has "$text"
}

# In layouts.cs, one field holds each of these.
for log in layouts layouts-x86; do
    while read -r mark place; do
        why_has "$place -> $mark" "$mark" --assemblies $FILES "$CASES/$log.mlpd"
    done <<'END'
MarkBase Dog.Home
MarkHiding Dog.secret
MarkDeep Dog.Collar.Inner.Item
MarkSequential InOrder.Item
MarkUnion Placed.Left|Right
MarkBoxed Inner.Item
MarkArray Outer[].Inner.Item
MarkGrid Inner[,].Item
MarkGeneric Pair<Outer,MarkGeneric>.Second
MarkStaticStruct static Settings.Embedded.Inner.Item
MarkAfterThread static Settings.AfterThread
MarkStaticOuter static Cache<Outer>.Item
END
done
why_has "Dog+72" MarkDeep --assemblies $FILES --no-assemblies "$CASES/layouts.mlpd"
out_lacks "To name the fields"
run 1 "$MLPD" why MarkDeep --assemblies "$TMP/none" "$CASES/layouts.mlpd"
err_has "cannot read the folder"

run 0 "$MLPD" export heapsnapshot --shot 1 --assemblies $FILES "$CASES/layouts.mlpd" -o -
out_has '"Collar.Inner.Item"'
run 0 "$MLPD" export heapsnapshot --shot 1 "$CASES/layouts.mlpd" -o -
err_has "Layouts.exe (not found)"
run 0 "$MLPD" report "$CASES/leaks.mlpd"
out_has "To name the fields"

# -- Finding the file --

# dog_log PATH [SIZE]: a Dog whose Home, at 16, holds a MarkBase. A Dog has 104 bytes.
dog_log() {
    mkdir -p "$TMP/logs"
    {
        echo "header:${FORMAT_OF_LOG:-17} buffer:1:1000 22 u:0 02 s:1 t:$1"
        [ -n "${FORMAT_OF_LOG:-}" ] || echo "t:$MVID"
        class 2 Dog && class 3 MarkBase && class 4 Settings
        echo "22 u:0 07 s:4 s:0 s:4" && region 0x9000 1024 04 1
        begin_shot && root 0x9048 1
        object 1 2 "${2:-104}" 2 && object 2 3 16
        end_shot
    } | sed "${EDIT:-}" | make_log "$TMP/logs/log"
}

is_named() { why_has "Dog.Home -> MarkBase" MarkBase "$@" "$TMP/logs/log"; }
is_unnamed() { why_has "Dog+16 -> MarkBase" MarkBase "$TMP/logs/log" && out_has "$1"; }

mkdir -p "$TMP/bin" "$TMP/site/_framework"
cp $FILES/Layouts.exe "$TMP/bin"
dog_log "$TMP/bin/Layouts.exe" && is_named
out_has "thread static Settings.Current"
out_lacks unverified

# These lead to the same file here, but elsewhere could lead to another host.
dog_log "/$TMP/bin/Layouts.exe" && is_unnamed "Layouts.exe (not found)"
dog_log "$TMP/logs/../bin/Layouts.exe" && is_unnamed "Layouts.exe (not found)"

dog_log Layouts.dll
cp $FILES/Layouts.wasm "$TMP/site/_framework/Layouts.0a1b2c3d4e.wasm"
is_named --assemblies "$TMP/site"

dog_log 'C:\bin\Layouts.exe'
beside=$TMP/logs/Layouts.exe
cp $FILES/Layouts.exe "$beside" && is_named
cp $FILES/Machines.exe "$beside" && is_unnamed "is another build"
is_named --assemblies "$TMP/bin"
first_bytes 2000 $FILES/Layouts.exe >"$beside" && is_unnamed "has no valid metadata at offset"
echo "some text" >"$beside" && is_unnamed "is not an assembly"
rm "$beside" && mkfifo "$beside" && is_unnamed "is not a regular file"
rm "$beside"

# Format 15 has no MVIDs, nor generations.
cp $FILES/Layouts.exe "$beside"
(FORMAT=13 FORMAT_OF_LOG=15 && dog_log "$TMP/bin/Layouts.exe")
is_unnamed "To name the fields"
is_named --assemblies "$TMP/bin"
out_has unverified

# -- A file that does not fit the log --

dog_log Layouts.exe 96 && is_unnamed "does not fit the log"
(EDIT='s/ u:104 01 u:1 u:16 s:64/ u:104 01 u:2 u:16 s:64 u:16 s:64/' && dog_log Layouts.exe)
run 0 "$MLPD" why MarkBase "$TMP/logs/log"
out_lacks Dog.Home # a reference at 32, where it has a number
{
    echo "header:17 buffer:1:1000 22 u:0 02 s:1 t:Layouts.exe t:$MVID"
    class 2 Connection && class 3 MarkBase
    begin_shot && object 1 2 24 2 && object 2 3 16 && end_shot
} | make_log "$TMP/logs/log"
why_has "Connection+16" MarkBase "$TMP/logs/log" # that field is a byte[]

# -- Compiler-made names --

for log in machines machines-mcs; do
    set -- --assemblies $FILES "$CASES/$log.mlpd"
    why_has "in Till.Close.captured -> MarkCaptured" MarkCaptured "$@"
    why_has "iterator Till.Walk.cursor -> MarkIterated" MarkIterated "$@"
    why_has "Shelf<MarkGeneric>.Item -> MarkGeneric" MarkGeneric "$@"
    why_has "1 async Shop.Till.Run object" "async Till.Run" "$@"
    why_has "1 closure #2 in Shop.Till.Close object" "closure #2 in Till.Close" "$@"
    run 0 "$MLPD" alloc --match "async Till:Run" "$CASES/$log.mlpd"
    out_has "async Shop.Till:Run"
    run 0 "$MLPD" heap --json --match "async Till.Run" "$@"
    out_has '"Shop.Till.<Run>'
done
run 0 "$MLPD" heap --owner "static cached delegates of Shop.Till" "$CASES/machines.mlpd"
run 0 "$MLPD" heap --owner "static Cache<String>" "$CASES/layouts.mlpd"
out_has MarkStaticString

# -- The user's code --

run 0 "$MLPD" alloc --json --code System.Text --code Nowhere "$CASES/regex-alloc.mlpd"
err_has "has no assembly or namespace 'Nowhere'"
flatten
equal "$(sed -n 's/^\.sites\.[0-9]*\.caller="\([A-Za-z]*\.[A-Za-z]*\).*/\1/p' "$TMP/flat" | sort -u)" System.Text
check "Parser is still the user's" lacks 'caller="Parser' "$TMP/flat"
