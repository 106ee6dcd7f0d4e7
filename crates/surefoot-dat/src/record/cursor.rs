//! The primitives that records are made of (D3).

use surefoot::geometry::Sphere;
use surefoot::{Frame, Plane, Quat, Vec3};

use super::ITERATIONS;
use crate::Fault;
use crate::digest::{Digest, Digested, WEIGHT};
use crate::error::damaged;

pub(super) const FRAME_SIZE: usize = 28;
/// Roughly the memory that an item of a list can take once parsed, however few its bytes.
const ITEM_WEIGHT: usize = 64;

#[derive(Clone)]
pub(crate) struct Cursor<'a> {
    size: usize,
    rest: &'a [u8],
    weight: usize,
}

impl<'a> Cursor<'a> {
    pub fn parse<T>(
        id: u32,
        bytes: &'a [u8],
        parser: impl FnOnce(&mut Self) -> Result<T, Fault>,
    ) -> Result<Digested<T>, Fault> {
        let mut cursor = Self { size: bytes.len(), rest: bytes, weight: bytes.len() };
        if id != ITERATIONS {
            let own = cursor.u32()?;
            if own != id {
                return Err(damaged!("it begins with the id {own:#010X}"));
            }
        }
        let value = parser(&mut cursor)?;
        cursor.check_end()?;
        Ok(Digested { value, digest: Digest { weight: cursor.weight, ..Digest::of(bytes) } })
    }

    pub fn check_end(&self) -> Result<(), Fault> {
        if self.rest.is_empty() {
            Ok(())
        } else {
            Err(self.fault(format_args!("{} bytes are left over", self.rest.len())))
        }
    }

    #[cold]
    pub fn fault(&self, cause: impl std::fmt::Display) -> Fault {
        damaged!("at byte {} of {}: {cause}", self.size - self.rest.len(), self.size)
    }

    pub fn take(&mut self, length: usize) -> Result<&'a [u8], Fault> {
        self.rest.split_off(..length).ok_or_else(|| self.fault("the record ends early"))
    }

    pub fn skip(&mut self, length: usize) -> Result<(), Fault> {
        self.take(length).map(drop)
    }

    pub fn skip_rest(&mut self) {
        self.rest = &[];
    }

    /// To a multiple of four from the start of the record (D3.1).
    pub fn align(&mut self) -> Result<(), Fault> {
        self.skip((self.size - self.rest.len()).wrapping_neg() % 4)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], Fault> {
        Ok(self.take(N)?.as_chunks().0[0])
    }

    pub fn u8(&mut self) -> Result<u8, Fault> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn u16(&mut self) -> Result<u16, Fault> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Result<u32, Fault> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn i32(&mut self) -> Result<i32, Fault> {
        self.array().map(i32::from_le_bytes)
    }

    pub fn f32(&mut self) -> Result<f32, Fault> {
        self.array().map(f32::from_le_bytes)
    }

    /// A reference to another record or an object, in which 0 means none (D4.2).
    pub fn id(&mut self) -> Result<Option<u32>, Fault> {
        Ok(Some(self.u32()?).filter(|&id| id != 0))
    }

    pub fn u16s(&mut self, count: usize) -> Result<impl ExactSizeIterator<Item = u16> + use<'a>, Fault> {
        Ok(self.take(count.saturating_mul(2))?.as_chunks().0.iter().map(|&bytes| u16::from_le_bytes(bytes)))
    }

    pub fn floats<const N: usize>(&mut self) -> Result<[f32; N], Fault> {
        let words = self.take(4 * N)?.as_chunks().0;
        Ok(std::array::from_fn(|index| f32::from_le_bytes(words[index])))
    }

    pub fn vec3(&mut self) -> Result<Vec3, Fault> {
        self.floats().map(Vec3::from)
    }

    pub fn frame(&mut self) -> Result<Frame, Fault> {
        let [east, north, up, w, x, y, z] = self.floats()?;
        Ok(Frame { origin: Vec3::new(east, north, up), rotation: Quat::new(w, x, y, z) })
    }

    pub fn plane(&mut self) -> Result<Plane, Fault> {
        Ok(Plane { normal: self.vec3()?, d: self.f32()? })
    }

    pub fn sphere(&mut self) -> Result<Sphere, Fault> {
        Ok(Sphere { centre: self.vec3()?, radius: self.f32()? })
    }

    /// Reads a count of one, two or four bytes (D3.4).
    pub fn varint(&mut self) -> Result<usize, Fault> {
        Ok(match usize::from(self.u8()?) {
            first @ ..0x80 => first,
            first @ ..0xC0 => (first - 0x80) << 8 | usize::from(self.u8()?),
            first => (first - 0xC0) << 24 | usize::from(self.u8()?) << 16 | usize::from(self.u16()?),
        })
    }

    /// A string's bytes.
    pub fn text(&mut self) -> Result<&'a [u8], Fault> {
        let length = match self.u16()? {
            0xFFFF => self.count()?,
            length => length.into(),
        };
        let text = self.take(length)?;
        self.align()?;
        Ok(text.strip_suffix(&[0]).unwrap_or(text))
    }

    pub fn string(&mut self) -> Result<String, Fault> {
        Ok(encoding_rs::WINDOWS_1252.decode_without_bom_handling(self.text()?).0.into_owned())
    }

    pub fn count(&mut self) -> Result<usize, Fault> {
        Ok(self.u32()? as usize)
    }

    /// Counts items that are about to be made against the limit on memory.
    pub fn weigh(&mut self, items: usize) -> Result<(), Fault> {
        self.weight = WEIGHT.check(self.weight.saturating_add(items.saturating_mul(ITEM_WEIGHT)))?;
        Ok(())
    }

    /// Reads items of at least `least_size` bytes each. The count is checked before anything is allocated (D21.2).
    pub fn items<T>(
        &mut self,
        count: usize,
        least_size: usize,
        mut item: impl FnMut(&mut Self) -> Result<T, Fault>,
    ) -> Result<Vec<T>, Fault> {
        if count.saturating_mul(least_size) > self.rest.len() {
            return Err(self.fault(format_args!("a count of {count} is more than the rest of the record could hold")));
        }
        self.weigh(count)?;
        let mut items = Vec::with_capacity(count);
        for _ in 0..count {
            items.push(item(self)?);
        }
        Ok(items)
    }

    pub fn list<T>(
        &mut self,
        least_size: usize,
        item: impl FnMut(&mut Self) -> Result<T, Fault>,
    ) -> Result<Vec<T>, Fault> {
        let count = self.count()?;
        self.items(count, least_size, item)
    }

    pub fn skip_items(&mut self, count: usize, size: usize) -> Result<(), Fault> {
        self.skip(count.saturating_mul(size))
    }

    pub fn skip_list(&mut self, size: usize) -> Result<(), Fault> {
        let count = self.count()?;
        self.skip_items(count, size)
    }

    /// Reads a field that is there only sometimes.
    pub fn when<T>(
        &mut self,
        is_present: bool,
        field: impl FnOnce(&mut Self) -> Result<T, Fault>,
    ) -> Result<Option<T>, Fault> {
        is_present.then(|| field(self)).transpose()
    }
}
