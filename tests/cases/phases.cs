// Three things that are no steady leak, in 5 heapshots and one at exit. Restore.pending holds 100
// blocks of 200 kB in shot 3 alone. Each round emits 10 assemblies in Mapper:Proxy. After the last
// shot, a local of Main with 20 blocks goes, and Program.cache gains 30 entries of 100 kB.
using System;
using System.Collections.Generic;
using System.Reflection;
using System.Reflection.Emit;
using System.Threading;

class Block {
    byte[] data = new byte[200000];
}
class Entry {
    byte[] data = new byte[100000];
}
static class Restore {
    public static List<Block> pending;
    public static void Read() {
        pending = new List<Block>();
        for (int i = 0; i < 100; i++) pending.Add(new Block());
    }
}
static class Mapper {
    static int count;
    public static void Proxy() {
        var name = new AssemblyName("Proxy" + count++);
        AppDomain.CurrentDomain.DefineDynamicAssembly(name, AssemblyBuilderAccess.Run).DefineDynamicModule("m");
    }
}
static class Program {
    static List<Entry> cache = new List<Entry>();
    static void Main() {
        var local = new List<Block>();
        for (int i = 0; i < 20; i++) local.Add(new Block());
        for (int round = 1; round <= 5; round++) {
            for (int i = 0; i < 10; i++) {
                Mapper.Proxy();
                Thread.Sleep(5);
            }
            if (round == 3) Restore.Read();
            GC.Collect();
            if (round == 3) Restore.pending.Clear();
        }
        for (int i = 0; i < 30; i++) cache.Add(new Entry());
        GC.KeepAlive(local);
    }
}
