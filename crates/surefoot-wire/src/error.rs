//! Why bytes are not a message.

/// Why a message could not be decoded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DecodeError {
    /// The bytes ran out.
    #[error("the message ends inside `{field}`, which begins at byte {offset}")]
    #[non_exhaustive]
    TooShort {
        /// The innermost field.
        field: &'static str,
        /// From the message's first byte.
        offset: usize,
    },
    /// A movement has a type that has no layout on the wire (3.5).
    #[error("movement type {0} is unsupported")]
    UnsupportedMovement(u8),
    /// An appearance does not begin as all do (4.2).
    #[error("the appearance begins with 0x{0:02X}, not 0x11")]
    BadMarker(u8),
}
