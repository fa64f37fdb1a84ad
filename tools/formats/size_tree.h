/* A tree in which each node's size includes its children's, as the page draws the heap. */
#ifndef FORMATS_SIZE_TREE_H
#define FORMATS_SIZE_TREE_H

#include "base/memory.h"
#include "formats/json.h"

typedef struct SizeNode {
    size_t parent;    /* a lesser index. The root is the first node, and its own parent */
    const char *name; /* outlives the tree; those at one address are written once */
    uint64_t size, count;
} SizeNode;

/* Starts as all zero. */
typedef ARRAY(SizeNode) SizeTree;

/* Writes the PackedTree of tools/page/data.js, with the `most_nodes` largest, and up to as many
   more so that each name is there. Each node tells how many of its children were left out, and what
   they come to. */
void write_size_tree(Json *json, const char *key, const SizeTree *tree, size_t most_nodes);

#endif
