// Recorded twice, with log:alloc,exception,heapshot,maxframes=6, for mlpd diff. In orders-after,
// which is built with -define:AFTER, Shop.Quote makes 3 Prices and not 1 for each of 200 orders,
// and Shop.prices keeps them all. Shop.Check throws for 5 orders and not 2.
using System;
using System.Runtime.CompilerServices;
class Order {
    public long number;
}
class Price {
    public Price next;
    public long cents;
}
class Shop {
#if AFTER
    const int PricesEach = 3, Refused = 5;
#else
    const int PricesEach = 1, Refused = 2;
#endif
    static Price prices;
    [MethodImpl(MethodImplOptions.NoInlining)]
    static Order Take(int number) { return new Order { number = number }; }
    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Quote() {
        for (int i = 0; i < PricesEach; i++)
            prices = new Price { next = prices };
    }
    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Check(Order order) {
        if (order.number < Refused)
            throw new InvalidOperationException();
    }
    static void Main() {
        for (int number = 0; number < 200; number++) {
            Quote();
            try {
                Check(Take(number));
            } catch (InvalidOperationException) {
            }
        }
        GC.Collect();
    }
}
