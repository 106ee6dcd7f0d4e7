namespace Surefoot;

/// <summary>A failure in the engine, with its message.</summary>
public sealed class SurefootException : Exception
{
    internal SurefootException(Status status, string? message) : base(message) => Status = status;

    /// <summary>What sort of failure it is.</summary>
    public Status Status { get; }
}
