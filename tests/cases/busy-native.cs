// Only Blit uses the CPU, all of it in the C library's memset. Three threads sleep in read(2) and one polls.
using System; using System.Runtime.InteropServices; using System.Threading;
class Copy {
    [DllImport("libc")] static extern IntPtr memset(IntPtr p, int c, IntPtr n);
    [DllImport("libc")] static extern int pipe(int[] fds);
    [DllImport("libc")] static extern IntPtr read(int fd, byte[] b, IntPtr n);
    [DllImport("libc")] static extern int usleep(int us);
    static void Blit(IntPtr p) { for (int i = 0; i < 300; i++) memset(p, i, (IntPtr)(64 << 20)); }
    static void Main() {
        var fds = new int[2]; pipe(fds);
        for (int i = 0; i < 3; i++) new Thread(() => { for (;;) read(fds[0], new byte[1], (IntPtr)1); }) { IsBackground = true, Name = "reader" }.Start();
        new Thread(() => { for (;;) usleep(50000); }) { IsBackground = true, Name = "poller" }.Start();
        Blit(Marshal.AllocHGlobal(64 << 20));
    }
}
