// Makes the GC run for one reason, which the argument names. Little else is allocated, since
// recording an allocation is slow.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
class Collections {
    static object last;
    static readonly object[] kept = new object[4000];
    static readonly List<GCHandle> pins = new List<GCHandle>();

    static void Waste(int kilobytes) {
        for (int i = 0; i < kilobytes; i += 4)
            last = new byte[3900 + i % 200];
    }
    static void Keep(int round) {
        for (int i = 0; i < 400; i++)
            kept[(round * 400 + i) % kept.Length] = new byte[3000];
    }
    static void Download() { last = new byte[1200000]; }
    static void Pin() {
        for (int i = 0; i < 15; i++) {
            pins.Add(GCHandle.Alloc(new byte[4000], GCHandleType.Pinned));
            Waste(60);
        }
    }
    static void Force(int round) { GC.Collect(round % 2); }

    static void Main(string[] arguments) {
        for (int round = 0; round < 80; round++) {
            Waste(700);
            if (arguments[0] == "keep") Keep(round);
            if (arguments[0] == "download") Download();
            if (arguments[0] == "burst" && round % 4 == 0) for (int i = 0; i < 8; i++) Download();
            if (arguments[0] == "pin") Pin();
            if (arguments[0] == "force" && round % 12 > 7) Force(round);
        }
    }
}
