// Two threads take two locks in opposite orders, and wait until the program is killed.
using System; using System.Threading;
class Account {}
class Bank {
    static Account a = new Account(), b = new Account();
    static void Transfer(Account x, Account y) { lock (x) { Thread.Sleep(100); lock (y) {} } }
    static void Main() {
        new Thread(() => Transfer(a, b)) { Name = "payroll" }.Start();
        new Thread(() => Transfer(b, a)) { Name = "refunds" }.Start();
    }
}
