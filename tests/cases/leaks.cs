// Seven leaks in one program, each of another shape, beside things that only look like one.
// It runs 6 rounds, with a heapshot after each.
using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Threading;

// Hub.all and Hub.Tick each gain the same 10 sessions a round.
class Session {
    byte[] buffer = new byte[8000];
    public void OnTick() {}
}
class Hub {
    List<Session> all = new List<Session>();
    public event Action Tick;
    public void Join() {
        var session = new Session();
        all.Add(session);
        Tick += session.OnTick;
    }
}

// Of three dictionaries, only etags grows: by 20 entries a round.
class Services {
    public static readonly Services Instance = new Services();
    public Dictionary<string, string> templates = new Dictionary<string, string>(),
                                      etags = new Dictionary<string, string>(),
                                      routes = new Dictionary<string, string>();
    public void Get() { etags["/" + etags.Count] = new string('e', 1000); }
}

// Host.Shutdown gains 10 requests a round, through linked sources that are never disposed.
class Request {
    byte[] body = new byte[4000];
    public void Abort() {}
}
static class Host {
    static CancellationTokenSource Shutdown = new CancellationTokenSource();
    public static void Serve() {
        var request = new Request();
        CancellationTokenSource.CreateLinkedTokenSource(Shutdown.Token).Token.Register(() => request.Abort());
    }
}

// Logger.queue gains 10 entries a round. Only a thread and a local of Main hold the logger.
class LogEntry {
    public string Text;
}
class Logger {
    BlockingCollection<LogEntry> queue = new BlockingCollection<LogEntry>();
    public Logger() { new Thread(Drain) { IsBackground = true, Name = "logger" }.Start(); }
    void Drain() {
        Thread.Sleep(Timeout.Infinite);
        queue.Take();
    }
    public void Log(string text) { queue.Add(new LogEntry { Text = text }); }
}

// Running timers hold 10 more widgets each round.
class Widget {
    byte[] pixels = new byte[6000];
    Timer timer;
    public Widget() { timer = new Timer(state => pixels[0]++, null, 100000, 100000); }
}

// User.History gains one visit a round in each of 20 users, and one more user comes each round.
class Visit {
    byte[] page = new byte[1000];
}
class User {
    public List<Visit> History = new List<Visit>();
}

// Jobs only move from App.todo to App.done. App.notes gains 10 notes a round.
class Job {
    byte[] input = new byte[20000];
}
class Note {
    string text = new string('n', 500);
}

static class App {
    static Hub hub = new Hub();
    static List<User> users = new List<User>();
    static Queue<Job> todo = new Queue<Job>();
    static List<Job> done = new List<Job>();
    static List<Note> notes = new List<Note>();
    static void Open() { new Widget(); }
    static void Main() {
        var logger = new Logger();
        for (int i = 0; i < 150; i++) Services.Instance.templates["t" + i] = new string('t', 2000);
        for (int i = 0; i < 60; i++) todo.Enqueue(new Job());
        for (int i = 0; i < 20; i++) users.Add(new User());
        for (int round = 0; round < 6; round++) {
            for (int i = 0; i < 10; i++) {
                hub.Join();
                Services.Instance.Get();
                Services.Instance.Get();
                Host.Serve();
                logger.Log(new string('x', 1500));
                Open();
                done.Add(todo.Dequeue());
                notes.Add(new Note());
            }
            for (int i = 0; i < 20; i++) users[i].History.Add(new Visit());
            users.Add(new User());
            GC.Collect();
        }
        GC.KeepAlive(logger);
    }
}
