// .NET Framework has no spans, so there the same members take and give arrays.
#if NET
global using ReadOnlySpanOfByte = System.ReadOnlySpan<byte>;
global using ReadOnlySpanOfUint = System.ReadOnlySpan<uint>;
global using SpanOfBody = System.Span<Surefoot.Body>;
global using SpanOfFrame = System.Span<Surefoot.Frame>;
global using SpanOfEvent = System.Span<Surefoot.Event>;
global using SpanOfReport = System.Span<Surefoot.Report>;
#else
global using ReadOnlySpanOfByte = byte[];
global using ReadOnlySpanOfUint = uint[];
global using SpanOfBody = Surefoot.Body[];
global using SpanOfFrame = Surefoot.Frame[];
global using SpanOfEvent = Surefoot.Event[];
global using SpanOfReport = Surefoot.Report[];
#endif
