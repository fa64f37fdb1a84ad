// Fills the heap with many kinds of the class library's objects, on several threads.
using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using System.Threading;
using System.Threading.Tasks;

class MarkOfBase { } class MarkOfDerived { }
class Base { [ThreadStatic] public static object OfBase; }
class Derived : Base { [ThreadStatic] public static object OfDerived; }

static class Fields
{
    static readonly List<object> kept = new List<object>();

    static async Task Wait(Task never, Uri uri) { await never; Console.WriteLine(uri); }

    static void Fill()
    {
        // The derived class comes first, so its thread static has the earlier place.
        Derived.OfDerived = new MarkOfDerived();
        Base.OfBase = new MarkOfBase();
        var numbers = Enumerable.Range(0, 50).ToArray();
        kept.Add(new Regex("(a|b)+c").Match("abc"));
        kept.Add(numbers.ToLookup(n => n % 3, n => new { n, text = n.ToString() }));
        kept.Add(new SortedDictionary<Guid, decimal?> { { Guid.NewGuid(), 1 } });
        kept.Add(new ConcurrentDictionary<string, KeyValuePair<long, object>>(
            numbers.ToDictionary(n => "n" + n, n => new KeyValuePair<long, object>(n, n))));
        kept.Add(new HashSet<ArraySegment<int>> { new ArraySegment<int>(numbers) });
        kept.Add(new Timer(_ => { }, kept, 100000, 100000));
        var never = new TaskCompletionSource<int>();
        kept.Add(never);
        kept.Add(Wait(never.Task, new Uri("file:///a")));
        Parallel.For(0, 50, n => { lock (kept) kept.Add(DateTime.Now.ToString()); });
    }

    static void Main()
    {
        Fill();
        GC.Collect();
    }
}
