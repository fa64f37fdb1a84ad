// Three phases. Four threads share a semaphore of one for 0.75 s in Db:Query. Readers wait 0.5 s in
// Cache:Get while Cache:Reload writes. Then Pay and Refund deadlock, with two bystanders behind
// them, and a heapshot is taken. The exit aborts them.
using System;
using System.Threading;

class Ledger {}
class Audit {}

class Db {
    static SemaphoreSlim connections = new SemaphoreSlim(1);
    public static void Query() {
        connections.Wait();
        Thread.Sleep(250);
        connections.Release();
    }
}

class Cache {
    static ReaderWriterLockSlim gate = new ReaderWriterLockSlim();
    public static void Get() {
        Thread.Sleep(50);
        gate.EnterReadLock();
        gate.ExitReadLock();
    }
    public static void Reload() {
        gate.EnterWriteLock();
        Thread.Sleep(550);
        gate.ExitWriteLock();
    }
}

class Bank {
    static Ledger ledger = new Ledger();
    static Audit audit = new Audit();
    static void Pay() { lock (ledger) { Thread.Sleep(100); lock (audit) {} } }
    static void Refund() { lock (audit) { Thread.Sleep(100); lock (ledger) {} } }
    static void Balance() { Thread.Sleep(50); lock (ledger) {} }

    static Thread[] Start(params ThreadStart[] jobs) {
        return Array.ConvertAll(jobs, job => {
            var thread = new Thread(job) { IsBackground = true, Name = job.Method.Name };
            thread.Start();
            return thread;
        });
    }

    static void Main() {
        foreach (var thread in Start(Db.Query, Db.Query, Db.Query, Db.Query)) thread.Join();
        foreach (var thread in Start(Cache.Reload, Cache.Get, Cache.Get)) thread.Join();
        Start(Balance, Balance, Pay, Refund);
        Thread.Sleep(1300);
        GC.Collect();
    }
}
