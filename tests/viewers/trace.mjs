// Loads a trace with the trace engine of Chrome's DevTools, and compares the slices that it finds
// with the report of `mlpd gc --json`. Prints what it found, or fails.
//     node trace.mjs ENGINE_DIRECTORY TRACE REPORT
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";

const [engine, tracePath, reportPath] = process.argv.slice(2);
const load = (name) => import(pathToFileURL(path.resolve(engine, name)).href);
await load("analyze-trace.mjs"); // supplies what the engine expects of a browser
const Trace = await load("models/trace/trace.js");

const { traceEvents } = JSON.parse(fs.readFileSync(tracePath, "utf8"));
const report = JSON.parse(fs.readFileSync(reportPath, "utf8"));
const model = Trace.TraceModel.Model.createWithAllHandlers();
await model.parse(traceEvents);
const threads = Trace.Handlers.Threads.threadsInTrace(model.parsedTrace().data);

// The engine builds a tree for each track, and leaves out a slice that partly overlaps another.
const slices = [];
for (const thread of threads) {
  for (const pending = [...thread.tree.roots]; pending.length; ) {
    const node = pending.pop();
    if (node.entry.ph === "X") slices.push(node.entry);
    for (const child of node.children) pending.push(child);
  }
}
slices.sort((a, b) => a.ts - b.ts);
assert.equal(slices.length, traceEvents.filter((event) => event.ph === "X").length);

const nanoseconds = (microseconds) => Math.round(microseconds * 1000);
const timesOfSlice = ({ ts, dur }) => [nanoseconds(ts), nanoseconds(dur)];
const timesOfRow = ({ begin, end }) => [begin - report.begin, end - begin];
const finished = (category) =>
  slices.filter(({ cat, args }) => cat === category && !args.unfinished);

assert.deepEqual(
  finished("gc.pause").map((slice) => [timesOfSlice(slice), slice.args.cause]),
  report.pauses.map((row) => [timesOfRow(row), row.cause]),
);
assert.deepEqual(
  finished("gc.collection").map((slice) => [
    timesOfSlice(slice),
    slice.args.generation,
    slice.args.concurrent,
  ]),
  report.collections.map((row) => [timesOfRow(row), row.generation, row.concurrent]),
);

console.log(`${report.pauses.length} pauses, ${report.collections.length} collections`);
for (const thread of threads) console.log(`track ${thread.name}`);

const longestOfName = new Map();
for (const { name, dur } of slices)
  longestOfName.set(name, Math.max(dur, longestOfName.get(name) ?? 0));
for (const [name, dur] of longestOfName)
  console.log(`slice of ${Math.round(dur / 1000)} ms: ${name}`);
