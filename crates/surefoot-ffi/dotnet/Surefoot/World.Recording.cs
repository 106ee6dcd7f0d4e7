using static Surefoot.Native;

namespace Surefoot;

partial class World
{
    /// <summary>Records from now on to a file, gzipped if its name ends in <c>.gz</c>.</summary>
    public void RecordToFile(string path) => sf_record_to_file(handle, path).Check();

    /// <summary>Keeps at least the last so many seconds in memory, for <see cref="SaveRecording"/>.</summary>
    public void RecordLast(double seconds) => sf_record_keep_last(handle, seconds).Check();

    /// <summary>Writes what <see cref="RecordLast"/> holds, even after <see cref="Status.Panic"/>. The recording goes on.</summary>
    public void SaveRecording(string path) => sf_record_save(handle, path).Check();

    /// <summary>Ends any recording, and throws for the first write that failed.</summary>
    public void FinishRecording() => sf_record_finish(handle).Check();
}
