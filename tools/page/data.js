// The data that tools/reports/page.c writes. Times are in nanoseconds since the start of the log.

/** @typedef {string | [text: string, value: number]} Cell */
/**
 * @typedef {object} Table
 * @property {"table"} kind
 * @property {string} columns a letter for each, as in tools/formats/document.h
 * @property {boolean} hasHeadings
 * @property {(Cell[] | string)[]} rows a string goes on with the last cell of the row before
 * @property {number} leftOut
 */
/** @typedef {Table | {kind: "heading" | "finding" | "note", text: string}} Block */

/** @typedef {[time: number, value: number, ...unknown[]]} Point */
/** @typedef {[time: number, length: number, work: string, standsFor: number]} Pause */
/**
 * @typedef {object} Timeline each list is in order of time
 * @property {Pause[]} pauses
 * @property {Pause[]} profilerPauses
 * @property {Point[]} heap
 * @property {Point[]} workingSet
 * @property {Point[]} allocationRate in bytes a second
 * @property {[time: number, bytes: number, number: number][]} shots
 * @property {boolean} isMerged
 */

/**
 * @typedef {[parent: number, name: number, size: number, count: number, isMarked: number,
 *   mergedChildren: number, mergedSize: number]} PackedNode
 * @typedef {{nodes: PackedNode[], names: string[]}} PackedTree the largest node first
 * @typedef {{unit: "bytes" | "samples" | "nanoseconds", tree: PackedTree}} Flames
 */

/**
 * @typedef {{name: string, bytes: number[], counts: number[]}} TrendRow with a value for each shot
 * @typedef {{shots: {number: number, time: number}[], classes: TrendRow[], leftOut: number}} Trend
 */

/**
 * @typedef {object} Section
 * @property {string} command
 * @property {string} title
 * @property {Block[]} blocks
 * @property {Flames} [flames]
 * @property {PackedTree} [tree] of the heap; the name of its root is a title
 * @property {Trend} [trend]
 */
/**
 * @typedef {object} Report
 * @property {string} name
 * @property {string | null} options
 * @property {number} size
 * @property {number} length
 * @property {{command: string, text: string}[]} findings the costliest first
 * @property {{title: string, text: string}[]} unanswered
 * @property {Timeline} timeline
 * @property {Section[]} sections
 */

/**
 * @typedef {object} TreeNode
 * @property {string} name
 * @property {number} size with its children
 * @property {number} count of objects, or 0
 * @property {boolean} isMarked
 * @property {boolean} isMerged it stands for children that the page had no room for
 * @property {TreeNode | null} parent
 * @property {TreeNode[]} children the largest first
 */

/** @returns {Report} */
export function readReport() {
  return JSON.parse(document.getElementById("data")?.textContent ?? "");
}

/**
 * @param {PackedTree} tree
 * @returns {TreeNode[]} every node after its parent, and so the root first
 */
export function unpackTree(tree) {
  /** @type {TreeNode[]} */
  const nodes = [];
  /** @type {(parent: TreeNode | null, name: string, size: number) => TreeNode} */
  const add = (parent, name, size) => {
    const node = { name, size, count: 0, isMarked: false, isMerged: false, parent, children: [] };
    parent?.children.push(node);
    nodes.push(node);
    return node;
  };
  for (const [parent, name, size, count, isMarked] of tree.nodes)
    Object.assign(add(nodes[parent] ?? null, tree.names[name], size), {
      count,
      isMarked: !!isMarked,
    });
  tree.nodes.forEach(([, , , , , count, size], index) => {
    if (count) add(nodes[index], `(${count} more, merged)`, size).isMerged = true;
  });
  return nodes;
}
