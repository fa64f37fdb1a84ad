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
 * @typedef {[time: number, length: number, method: string, thread: string, calls: number,
 *   meanLength: number]} Call the last two are of all calls of its method
 */
/**
 * @typedef {object} Timeline each list but that of calls is in order of time
 * @property {Pause[]} pauses
 * @property {Pause[]} profilerPauses
 * @property {Point[]} heap
 * @property {Point[]} workingSet
 * @property {[time: number, bytes: number, number: number][]} shots
 * @property {Call[]} [calls] the longest first
 * @property {boolean} [lacksCalls] there were shorter ones
 * @property {boolean} isMerged
 */

/**
 * A stack adds a chain of nodes beneath an earlier one, and has its costs at the end of that. Nodes
 * are numbered as they are added, from the root's 0. A cost is the steps since the one before, an
 * amount and, if that is of bytes, a number of objects.
 * @typedef {[base: number, names: number[], costs: number[]]} PackedStack
 * @typedef {"own" | "other" | "class" | "plain" | "cut" | "shortened"} FrameStyle
 */
/**
 * @typedef {object} PackedProfile
 * @property {"bytes" | "samples" | "nanoseconds"} unit
 * @property {number} step the first begins with the report's span
 * @property {PackedStack[]} stacks
 * @property {[text: string, style: FrameStyle][]} names
 */
/** @typedef {"running" | "waiting" | "calls" | "allocations"} ProfileKind */

/**
 * @typedef {[parent: number, name: number, size: number, count: number,
 *   mergedChildren: number, mergedSize: number]} PackedNode
 * @typedef {{nodes: PackedNode[], names: string[]}} PackedTree the largest node first
 */

/**
 * @typedef {object} Heap
 * @property {number} number of its shot
 * @property {number} time
 * @property {string} role why it is on the page, such as "first"
 * @property {PackedTree} tree
 */

/**
 * @typedef {{name: string, bytes: number[], counts: number[]}} TrendRow with a value for each shot
 */
/**
 * @typedef {object} Trend
 * @property {{number: number, time: number}[]} shots
 * @property {TrendRow[]} places those that rose most first, like the classes
 * @property {TrendRow[]} classes
 * @property {number} leftOut
 */

/**
 * @typedef {object} Section
 * @property {string} command
 * @property {string} title
 * @property {Block[]} blocks
 * @property {Trend} [trend]
 */
/** @typedef {[from: number, to: number]} Span */
/**
 * @typedef {object} Finding
 * @property {string} command of its section
 * @property {string} text
 * @property {string | null} culprit
 * @property {string | null} operand the name that its command takes
 * @property {string} next the command that shows more
 * @property {boolean} isDoubt
 * @property {boolean} isOfHeap
 * @property {Span} [when]
 */
/**
 * @typedef {object} Report
 * @property {string} name
 * @property {string | null} options
 * @property {number} size
 * @property {number} length
 * @property {Span} span what --from and --to take of the log
 * @property {string} timeSpent a sentence
 * @property {Finding[]} findings the costliest first
 * @property {{title: string, text: string}[]} unanswered
 * @property {Timeline} timeline
 * @property {Partial<Record<ProfileKind, PackedProfile>>} profiles
 * @property {Heap[]} heaps the page opens on the first
 * @property {Section[]} sections
 */

/**
 * @typedef {object} TreeNode
 * @property {number} index
 * @property {string} name
 * @property {number} size with its children
 * @property {number} count of objects, or 0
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
    const index = nodes.length;
    const node = { index, name, size, count: 0, isMerged: false, parent, children: [] };
    parent?.children.push(node);
    nodes.push(node);
    return node;
  };
  for (const [parent, name, size, count] of tree.nodes)
    add(nodes[parent] ?? null, tree.names[name], size).count = count;
  tree.nodes.forEach(([, , , , count, size], index) => {
    if (count) add(nodes[index], `(${count} more, merged)`, size).isMerged = true;
  });
  return nodes;
}
