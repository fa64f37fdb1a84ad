// Loads heap snapshots with the parser of Chrome's DevTools, and prints what it finds.
//   node heapsnapshot.mjs PACKAGE FILE          count, own size, retained size and name of each class
//   node heapsnapshot.mjs PACKAGE FILE LATER    objects added, objects removed and name of each class
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const [packagePath, file, later] = process.argv.slice(2);
const load = (path) =>
  import(pathToFileURL(resolve(packagePath, "out/Default/gen/src", path)).href);
const { HeapSnapshotManager } = await load("processors/HeapSnapshotManager.js");
const { TaskRunner } = await load("utils/TaskRunner.js");

const manager = new HeapSnapshotManager(new TaskRunner());
if (later) {
  for (const row of (await manager.getClassDiffs(file, later)).classDiffs)
    console.log(`${row.addedCount} ${row.removedCount} ${row.className}`);
} else {
  for (const row of (await manager.getAggregates(file)).aggregates)
    console.log(`${row.count} ${row.selfSize} ${row.retainedSize} ${row.className}`);
}
manager.dispose();
