// Main holds 100 Orders at the first of its two collections, and 200 at the second.
using System;
using System.Collections.Generic;
class Order {
    public byte[] Lines = new byte[1000];
}
class P {
    static void Main() {
        var orders = new List<Order>();
        for (int i = 1; i <= 200; i++) {
            orders.Add(new Order());
            if (i % 100 == 0)
                GC.Collect();
        }
        GC.KeepAlive(orders);
    }
}
