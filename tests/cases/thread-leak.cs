// Each round leaves five threads asleep with 400 kB each, and 3 MB in the queue of a worker that
// never takes any. The worker spins, while Main computes.
using System;
using System.Collections.Generic;
using System.Threading;

class Worker {
    public Queue<byte[]> jobs = new Queue<byte[]>();
    public void Poll() {
        for (;;) Thread.Yield();
    }
}

class Host {
    static double sum;

    static void Connect() {
        var buffer = new byte[400000];
        new Thread(() => {
            Thread.Sleep(Timeout.Infinite);
            GC.KeepAlive(buffer);
        }) { IsBackground = true }.Start();
    }

    static void Compute() {
        for (int i = 0; i < 30000000; i++) sum += Math.Sqrt(i);
    }

    static void Main() {
        var worker = new Worker();
        new Thread(worker.Poll) { IsBackground = true, Name = "worker" }.Start();
        for (int round = 0; round < 3; round++) {
            for (int i = 0; i < 5; i++) Connect();
            for (int i = 0; i < 30; i++) worker.jobs.Enqueue(new byte[100000]);
            Compute();
            GC.Collect();
        }
    }
}
