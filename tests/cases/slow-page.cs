// Page 7 is ten times as long, and Build joins its rows one by one. Then the program only waits.
using System.Threading;

class Export {
    static string Build(int rows) {
        string text = "";
        for (int i = 0; i < rows; i++) text += "row " + i + ";abc;def\n";
        return text;
    }

    static int Page(int number) { return Build(number == 7 ? 6000 : 600).Length; }

    static void Main() {
        for (int i = 0; i < 10; i++) Page(i);
        Thread.Sleep(5000);
    }
}
