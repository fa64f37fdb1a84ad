// Takes heapshots in .NET on WebAssembly. README.md has the steps.
using System;
using System.Runtime.CompilerServices;

namespace Mlpd
{
    // The runtime writes its log, and then takes a shot, when it compiles TakeHeapshot. It compiles
    // a plain method only once, so each call here makes it compile a new instance of a generic one.
    public static class Profiler
    {
        struct Next<T> { }

        static Action next = Step<byte>;

        // Writes the shot of the call before, and takes another: N calls leave N - 1 in the log.
        public static void Shoot() => next();

        static void Step<T>()
        {
            TakeHeapshot<T>();
            next = Step<Next<T>>;
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        static void TakeHeapshot<T>() { }
    }
}
