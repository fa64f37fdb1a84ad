# examples/blazor, as far as it can be run without Blazor.
. tests/support/lib.sh
. tests/support/platforms.sh

have mono mcs node || exit 0

# A shot is taken whenever the method is compiled, so each call has to compile it anew.
echo 'class P { static void Main() { for (int i = 0; i < 5; i++) Mlpd.Profiler.Shoot(); } }' >"$TMP/P.cs"
run 0 mcs -warnaserror -out:"$TMP/P.exe" "$TMP/P.cs" examples/blazor/Profiler.cs
ulimit -f 100000
run 0 timeout 60 mono -O=-gshared --profile="log:jit,output=$TMP/log" "$TMP/P.exe"
run 0 "$MLPD" dump --kind method_jit "$TMP/log"
equal "$(grep -c 'Mlpd.Profiler:TakeHeapshot<' "$TMP/out")" 5

# The script names that method, and downloads the file that it has the runtime write.
cat - examples/blazor/record.js >"$TMP/page.mjs" <<'END'
import { resolveObjectURL } from "node:buffer";
import { readFileSync, writeFileSync } from "node:fs";
let options;
globalThis.Blazor = {
  start: (start) => start.configureRuntime({ withConfig: (config) => (options = config.logProfilerOptions) }),
  runtime: { Module: { FS: { readFile: (path) => options.configuration.endsWith(`output=${path}`) && readFileSync(0) } } },
};
async function click() {
  writeFileSync(`${process.argv[2]}/${this.download}`, Buffer.from(await resolveObjectURL(this.href).arrayBuffer()));
  console.log(options.takeHeapshot);
}
globalThis.document = { createElement: () => ({ click }) };
setTimeout(() => downloadLog());
END
run 0 node "$TMP/page.mjs" "$TMP" <"$CASES/blazor.mlpd"
equal "$(cat "$TMP/out")" Mlpd.Profiler::TakeHeapshot

# The README's commands find the leak: 40 Tickers a round, held by the event of Prices.
run 0 "$MLPD" heap --diff 1 2 "$TMP/output.mlpd"
out_matches '\+40 .*Ticker'
run 0 "$MLPD" why Board.Ticker "$TMP/output.mlpd"
out_has Prices
