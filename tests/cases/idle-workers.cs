// Nothing is wrong. Workers wait for jobs in every usual way, and a job takes a moment.
using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Net;
using System.Net.Sockets;
using System.Threading;
using System.Threading.Tasks;

class Service {
    static BlockingCollection<int> jobs = new BlockingCollection<int>();
    static SemaphoreSlim ready = new SemaphoreSlim(0);
    static AutoResetEvent wake = new AutoResetEvent(false);
    static Queue<int> queue = new Queue<int>();
    static double sum;

    static void Handle() { for (int i = 0; i < 100000; i++) sum += Math.Sqrt(i); }
    static void Consume() { foreach (int job in jobs.GetConsumingEnumerable()) Handle(); }
    static void Take() { ready.Wait(); }
    static void Count() { for (;;) { Take(); Handle(); } }
    static void Next() { lock (queue) Monitor.Wait(queue); }
    static void Drain() { for (;;) { Next(); Handle(); } }
    static void Flush() { for (;;) { wake.WaitOne(); Handle(); } }
    static void Poll() { for (;;) { Thread.Sleep(100); Handle(); } }
    static void Listen() {
        var listener = new TcpListener(IPAddress.Loopback, 0);
        listener.Start();
        listener.AcceptSocket();
    }

    static async Task Feed() {
        for (int i = 0; i < 15; i++) {
            await Task.Delay(100);
            jobs.Add(i);
            ready.Release();
            wake.Set();
            lock (queue) Monitor.Pulse(queue);
        }
    }

    static void Run() { Feed().Wait(); }

    static void Main() {
        foreach (Action loop in new Action[] { Consume, Count, Count, Drain, Flush, Poll, Listen })
            new Thread(() => loop()) { IsBackground = true }.Start();
        Task.Run(() => Poll());
        Run();
    }
}
