using static Surefoot.Native;

namespace Surefoot;

partial class World
{
    /// <summary>The body that this client controls, if any. Only that body makes reports.</summary>
    public Body? LocalPlayer
    {
        get => IfAny(State.LocalPlayer);
        set => sf_world_set_local_player(handle, value ?? default).Check();
    }

    /// <summary>Applies an update, holds it for an object to come, or drops it as stale.</summary>
    public Receipt Receive(in Update update) => sf_world_receive(handle, update, out var receipt).Gave(receipt);

    /// <summary>
    /// Does what a server's message says, given from its opcode on. A created object is spawned from the assets. It is
    /// for the host to load blocks and to name the local player.
    /// </summary>
    public Delivery Receive(ReadOnlySpanOfByte message) => sf_world_receive_bytes(handle, message, out var delivery).Gave(delivery);

    /// <summary>Takes as many as fit of the oldest reports that the local player owes. They wait as events do.</summary>
    public SpanOfReport TakeReports(SpanOfReport into) => sf_world_take_reports(handle, into, out var count).Filled(into, count);

    /// <summary>
    /// On a server, sweeps a body to where its client says it is, and gives how many metres short it stopped. It does
    /// not judge speed: <see cref="Judge"/> does.
    /// </summary>
    public float MoveAsReported(Body body, Position to) => sf_body_move_as_reported(handle, body, to, out var shortBy).Gave(shortBy);
}
