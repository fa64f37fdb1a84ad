# Chrome DevTools' own parser loads the export, works out the dominators itself, and has to agree
# with mlpd heap on every class and owner.
. tests/support/lib.sh

HOME_OF_VIEWER=$BUILD/viewers/heapsnapshot
PACKAGE=$HOME_OF_VIEWER/node_modules/chrome-devtools-mcp
PATH=$(mkdir -p "$HOME_OF_VIEWER" && cd "$HOME_OF_VIEWER" && pwd)/node/bin:$PATH

has_new_node() { node -e 'process.exit(parseInt(process.versions.node) < 22 ? 1 : 0)' 2>/dev/null; }

has_new_node || micromamba create -y -q -p "$HOME_OF_VIEWER/node" --override-channels \
    -c conda-forge nodejs=22 >"$TMP/err" 2>&1
hash -r
if ! has_new_node; then
    skip "Node 22 or later is not installed, and micromamba could not install it"
    exit 0
fi
if ! [ -d "$PACKAGE" ] && ! npm install --prefix "$HOME_OF_VIEWER" --ignore-scripts --silent \
    chrome-devtools-mcp@1.13.0; then
    skip "npm could not install chrome-devtools-mcp"
    exit 0
fi

devtools() { run 0 node tests/viewers/heapsnapshot.mjs "$PACKAGE" "$@"; }

# An owner is exported as an object of one byte. The bytes that several share have no node.
compare_shot() {
    run 0 "$MLPD" export heapsnapshot --shot "$2" "$LOGS/$1.mlpd" -o "$TMP/$1-$2.heapsnapshot"
    run 0 "$MLPD" heap --json --shot "$2" "$LOGS/$1.mlpd"
    node -e '
        const heap = JSON.parse(require("fs").readFileSync(0));
        for (const c of heap.classes)
            console.log([c.count, c.bytes, c.retained, c.name].join(" "));
        for (const o of heap.owners)
            if (o.kind != "shared") console.log([1, 1, o.retained + 1, o.name].join(" "));
    ' <"$TMP/out" | sort >"$TMP/expected"
    devtools "$TMP/$1-$2.heapsnapshot"
    sort -o "$TMP/out" "$TMP/out"
    out_is_file "$TMP/expected"
}

compare_shot server-v17 2
out_has "1 1 368561 static Settings"
out_matches '^150 [0-9]+ [0-9]+ Connection$'
compare_shot leak-v17 3
out_has "1 1 739889 static Bus"
compare_shot leak-v17 1
compare_shot leak-v13 2
compare_shot tour-v17-arm32 2
compare_shot v01 1

devtools "$TMP/leak-v17-1.heapsnapshot" "$TMP/leak-v17-3.heapsnapshot"
out_matches '^400 0 Client$'
out_lacks "static Bus"
