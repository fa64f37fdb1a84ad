// An overlay asks for the exact heap size in every tenth of 60 frames, and a loader collects once.
using System;
using System.Threading;
class Node {
    public Node Left, Right;
    public static Node Make(int depth) {
        return depth == 0 ? new Node() : new Node { Left = Make(depth - 1), Right = Make(depth - 1) };
    }
}
static class Overlay {
    public static string MemoryText() { return (GC.GetTotalMemory(true) >> 20) + " MB"; }
}
class Game {
    public static Node World;
    public static string Text;
    static void Main() {
        World = Node.Make(18);
        GC.Collect();
        for (int frame = 0; frame < 60; frame++) {
            if (frame % 10 == 0)
                Text = Overlay.MemoryText();
            Thread.Sleep(2);
        }
    }
}
