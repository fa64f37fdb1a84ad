// Collects the whole heap for each line on its standard input, and exits at the end of it.
using System;
using System.Threading;

class Stepper
{
	static void Main ()
	{
		while (Console.ReadLine () != null) {
			var thread = new Thread (() => {
				Thread.CurrentThread.Name = "stepper";
				GC.Collect ();
			});
			thread.Start ();
			thread.Join ();
		}
	}
}
