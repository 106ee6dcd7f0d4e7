#if NETFRAMEWORK
using System.ComponentModel;
using System.Runtime.InteropServices;

namespace Surefoot;

/// <summary>
/// Loads the native library from beside this assembly. An import by name would search the host's folders, and could
/// bind to another plugin's copy.
/// </summary>
static class Loader
{
    static readonly bool IsWindows = RuntimeInformation.IsOSPlatform(OSPlatform.Windows);
    static readonly Lazy<nint> Module = new(Load);

    public static T Find<T>(string name) => Find<T>(Module.Value, name);

    static T Find<T>(nint module, string name) => (IsWindows ? GetProcAddress(module, name) : dlsym(module, name)) is not 0 and var address
        ? Marshal.GetDelegateForFunctionPointer<T>(address)
        : throw new EntryPointNotFoundException($"{Native.Library} lacks {name}: it is older than Surefoot.dll.");

    static nint Load()
    {
        var (system, file) = IsWindows ? ("win", $"{Native.Library}.dll")
            : RuntimeInformation.IsOSPlatform(OSPlatform.OSX) ? ("osx", $"lib{Native.Library}.dylib")
            : ("linux", $"lib{Native.Library}.so");
        var runtime = $"{system}-{RuntimeInformation.ProcessArchitecture.ToString().ToLowerInvariant()}";
        var folder = Folder();
        string[] places = [Path.Combine(folder, "runtimes", runtime, "native", file), Path.Combine(folder, file)];
        var path = places.FirstOrDefault(File.Exists)
            ?? throw new DllNotFoundException($"Surefoot needs its native library for {runtime} at {places[0]} or {places[1]}.");

        const int BindNow = 2;
        var module = IsWindows ? LoadLibraryW(path) : dlopen(path, BindNow);
        if (module == 0)
        {
            var reason = IsWindows ? new Win32Exception(Marshal.GetLastWin32Error()).Message : "it is not a library that loads here";
            throw new DllNotFoundException($"Surefoot cannot load {path} as {runtime}: {reason}");
        }
        Native.CheckVersion(Find<Imports.SfAbiVersion>(module, nameof(Imports.sf_abi_version))());
        return module;
    }

    // The code base is where the assembly was before any shadow copy. It is not escaped, so a Uri would misread # and %.
    static string Folder()
    {
        var path = typeof(Loader).Assembly.CodeBase.Substring("file:".Length);
        if (path.StartsWith("///", StringComparison.Ordinal)) path = path.Substring(IsWindows ? 3 : 2);
        return Path.GetDirectoryName(Path.GetFullPath(path));
    }

    [DllImport("kernel32", CallingConvention = CallingConvention.Winapi, CharSet = CharSet.Unicode, ExactSpelling = true, SetLastError = true)]
    static extern nint LoadLibraryW(string path);

    [DllImport("kernel32", CallingConvention = CallingConvention.Winapi, CharSet = CharSet.Ansi, ExactSpelling = true)]
    static extern nint GetProcAddress(nint module, string name);

    // Anywhere else this is mono, whose own process has these.
    [DllImport("__Internal", CallingConvention = CallingConvention.Cdecl)]
    static extern nint dlopen(string path, int flags);

    [DllImport("__Internal", CallingConvention = CallingConvention.Cdecl)]
    static extern nint dlsym(nint module, string name);
}
#endif
