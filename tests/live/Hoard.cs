// Leaks from a local of Main, 10 Orders every 10 ms, and allocates too little for a collection.
// It runs for as many rounds as its argument says, or 200.
using System;
using System.Collections.Generic;
using System.Threading;

class Order {
    public byte[] Receipt = new byte[1000];
}

class Shop {
    public List<Order> archived = new List<Order>();
    public List<Order> open = new List<Order>();

    static void Main(string[] words) {
        var shop = new Shop();
        int rounds = words.Length > 0 ? int.Parse(words[0]) : 200;
        for (int round = 0; round < rounds; round++) {
            for (int i = 0; i < 10; i++)
                shop.open.Add(new Order());
            shop.archived.AddRange(shop.open);
            shop.open.Clear();
            if (round == 50)
                Console.WriteLine("busy");
            Thread.Sleep(10);
        }
        GC.KeepAlive(shop);
    }
}
