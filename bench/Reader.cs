// Decodes a log with Mono's own C# reader, and does nothing with the events.
using System.IO;
using Mono.Profiler.Log;

class Reader : LogEventVisitor
{
	static void Main (string[] args)
	{
		var stream = new LogStream (new BufferedStream (File.OpenRead (args [0]), 1 << 16));
		new LogProcessor (stream, new Reader (), null).Process ();
	}
}
