# Prints `graphs` random heapshots as words for make_log, and writes to the file `expected` what
# each owner and class retains, found by brute force. Nodes 101 and 102 are statics and 103 is a
# stack. An object is made only as the target of an edge, so that all are reached.

function random(limit) {
    seed = seed * 16807 % 2147483647
    return seed % limit
}

function add_edge(from, to) { edges[from, degree[from]++] = to }

# Marks in `seen` what the owners reach without passing `removed`, and returns its size. The stack
# does not count for what the statics reach in the whole graph.
function reach(removed, last_owner,    queue, head, tail, node, i, to, bytes) {
    split("", seen)
    tail = 0
    for (node = 101; node <= last_owner; node++)
        if (node != removed) queue[tail++] = node
    for (head = 0; head < tail; head++) {
        node = queue[head]
        for (i = 0; i < degree[node]; i++) {
            to = edges[node, i]
            if (to == removed || to in seen || (lasting[to] && !lasting[node])) continue
            seen[to] = 1
            bytes += size[to]
            queue[tail++] = to
        }
    }
    return bytes
}

function make_graph(    node, i) {
    count = 2 + random(40)
    for (node = 1; node <= 103; node++) degree[node] = 0
    for (node = 1; node <= count; node++) {
        size[node] = 8 + 8 * random(30)
        class[node] = random(3) ? node : 1 + random(3)
        if (node == 1 || !random(12))
            add_edge(101 + random(3), node)
        else
            add_edge(random(2) ? node - 1 : 1 + random(node - 1), node)
    }
    for (i = random(count + 2); i > 0; i--)
        add_edge(random(15) ? 1 + random(count) : 101 + random(3), 1 + random(count))
}

function print_graph(    node, i) {
    print "06 u:1"
    for (node = 101; node <= 103; node++)
        for (i = 0; i < degree[node]; i++) print "36 u:0 u:1 s:" node * 256, "s:" edges[node, i] * 32
    for (node = count; node >= 1; node--) {
        print "26 u:0 s:" node * 32, "s:" class[node], "u:" size[node], "01 u:" degree[node]
        for (i = 0; i < degree[node]; i++) print "u:8 s:" edges[node, i] * 32
    }
    print "16 u:1"
}

function expect(name, bytes) { if (bytes) print shot, "\"" name "\"", bytes >expected }

function expect_sizes(    node, total, shared, bytes, other, lost, by_class) {
    for (node = 1; node <= 103; node++) lasting[node] = node == 101 || node == 102
    reach(0, 102)
    for (node in seen) lasting[node] = 1
    shared = total = reach(0, 103)
    for (node = 101; node <= 103; node++) {
        shared -= bytes = total - reach(node, 103)
        expect(node == 101 ? "static A" : node == 102 ? "static B" : "stack of thread 0x1", bytes)
    }
    expect("shared", shared)
    for (node = 1; node <= count; node++) {
        reach(node, 103)
        for (other = 1; other <= count; other++)
            if (!(other in seen) && !lost[class[node], other]++) by_class[class[node]] += size[other]
    }
    for (node in by_class) expect(sprintf("0x%x", node), by_class[node])
}

BEGIN {
    seed = 1
    for (shot = 1; shot <= graphs; shot++) {
        make_graph()
        print_graph()
        expect_sizes()
    }
}
