// With no argument: leaks 100 Parcels for each line of input, and then prints how many it holds.
// With "listen": stands in for a command port on loopback. It prints its process id and port, and
// then a line for each connection.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Net;
using System.Net.Sockets;

class Parcel { }

static class Depot { public static readonly List<Parcel> Parcels = new List<Parcel> (); }

class Snap
{
	static void Listen ()
	{
		var listener = new TcpListener (IPAddress.Loopback, 0);
		listener.Start ();
		Console.WriteLine ("{0} {1}", Process.GetCurrentProcess ().Id, ((IPEndPoint) listener.LocalEndpoint).Port);
		for (;;)
			using (var client = listener.AcceptTcpClient ())
				Console.WriteLine ("got " + new StreamReader (client.GetStream ()).ReadToEnd ().Replace ("\n", "<LF>"));
	}

	static void Main (string[] args)
	{
		if (args.Length > 0)
			Listen ();
		while (Console.ReadLine () != null) {
			for (int i = 0; i < 100; i++)
				Depot.Parcels.Add (new Parcel ());
			Console.WriteLine (Depot.Parcels.Count);
		}
	}
}
