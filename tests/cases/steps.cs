// The three calls of Api:Handle take 100, 200 and 300 ms, nearly all in awaits. The two iterators
// of Api:Rows take 50 and 100 ms, some time after they were made.
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;

namespace Web {
class Api {
    static async Task Handle(int parts) {
        for (int i = 0; i < parts; i++) await Task.Delay(100);
    }
    static IEnumerable<int> Rows(int count) {
        for (int i = 0; i < count; i++) {
            Thread.Sleep(50);
            yield return i;
        }
    }
    static void Main() {
        Task.Delay(1).Wait();
        for (int parts = 1; parts <= 3; parts++) Handle(parts).Wait();
        for (int count = 1; count <= 2; count++) {
            var rows = Rows(count);
            Thread.Sleep(100);
            foreach (int row in rows) {}
        }
    }
}
}
