// Calls a method of a nested class and one of a generic class, once each, and exits with 3.
namespace Shop {
class Outer {
    public class Inner {
        public static void Step() {}
    }
}

class Box<T> {
    public void Put(T item) {}
}

class Program {
    static int Main() {
        Outer.Inner.Step();
        new Box<int>().Put(1);
        return 3;
    }
}
}
