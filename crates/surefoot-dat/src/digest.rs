//! What is remembered of the records that went into something.

use crate::Fault;
use crate::error::Limit;

/// Bounds the work that small compressed records, or records that share blocks of the file, can ask for.
pub(crate) const WEIGHT: Limit = Limit(256 << 20, "bytes of data for one block, model or motion table");

/// Saved snapshots hold these hashes, so the function must never change. It is not proof against forgery.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Digest {
    pub hash: u64,
    /// Roughly the memory that the records take once parsed.
    pub weight: usize,
}

impl Digest {
    pub fn of(bytes: &[u8]) -> Self {
        let mut digest = Self { hash: bytes.len() as u64, weight: bytes.len() };
        let (words, rest) = bytes.as_chunks();
        words.iter().for_each(|&word| digest.mix(u64::from_le_bytes(word)));
        digest.mix(rest.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
        digest
    }

    /// Each stage can be undone, so a change to any one word always changes the hash.
    pub fn mix(&mut self, word: u64) {
        let spread = (self.hash ^ word).wrapping_add(0x9E37_79B9_7F4A_7C15).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let spread = (spread ^ spread >> 32).wrapping_mul(0x94D0_49BB_1331_11EB);
        self.hash = spread ^ spread >> 29;
    }

    /// Takes a dependency in, and hands on its value.
    pub fn absorb<T>(&mut self, other: Digested<T>) -> Result<T, Fault> {
        self.mix(other.digest.hash);
        self.weight = WEIGHT.check(self.weight + other.digest.weight)?;
        Ok(other.value)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Digested<T> {
    pub value: T,
    pub digest: Digest,
}
