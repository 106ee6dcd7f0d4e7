// Runs an assembly as a .NET Framework host runs a plugin: from a folder of its own, and from a shadow copy if a folder
// for that is given. The arguments are the assembly and that folder.
using System;
using System.IO;
using System.Linq;
using System.Reflection;

public class Host : MarshalByRefObject
{
    static void Main(string[] args)
    {
        if (args.Length == 1)
        {
            new Host().Run(args[0]);
            return;
        }
        var domain = AppDomain.CreateDomain("plugin", null, new AppDomainSetup
        {
            ApplicationBase = Path.GetDirectoryName(args[0]), ApplicationName = "plugin", ShadowCopyFiles = "true", CachePath = args[1],
        });
        var host = (Host)domain.CreateInstanceFromAndUnwrap(typeof(Host).Assembly.Location, nameof(Host));
        if (!host.Run(args[0]).StartsWith(args[1])) throw new InvalidOperationException("Surefoot.dll was not shadow-copied");
    }

    // Gives the file that Surefoot.dll was run from.
    public string Run(string plugin)
    {
        Assembly.LoadFrom(plugin).EntryPoint.Invoke(null, new object[] { new string[0] });
        return AppDomain.CurrentDomain.GetAssemblies().Single(it => it.GetName().Name == "Surefoot").Location;
    }
}
