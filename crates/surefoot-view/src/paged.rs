//! The pages that have been read of a large file.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::io;
use std::sync::{Arc, Mutex, PoisonError};

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use surefoot_dat::ByteSource;

/// A cache, which clones share. Cut off from its file, it is an excerpt that can answer the same reads again.
#[derive(Clone, Serialize, Deserialize)]
pub struct Paged {
    size: u64,
    page_size: u64,
    pages: Arc<Mutex<BTreeMap<u64, ByteBuf>>>,
    /// The file, and how many pages to keep of it.
    #[serde(skip)]
    behind: Option<(Arc<dyn ByteSource>, usize)>,
}

impl Paged {
    pub fn over(source: Arc<dyn ByteSource>, page_size: u64, most_pages: usize) -> io::Result<Self> {
        Ok(Self { size: source.size()?, page_size, pages: Arc::default(), behind: Some((source, most_pages)) })
    }

    pub fn excerpt(self) -> Self {
        Self { behind: None, ..self }
    }
}

impl ByteSource for Paged {
    fn size(&self) -> io::Result<u64> {
        Ok(self.size)
    }

    fn read_at(&self, mut offset: u64, mut buffer: &mut [u8]) -> io::Result<()> {
        if offset.saturating_add(buffer.len() as u64) > self.size {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        let mut pages = self.pages.lock().unwrap_or_else(PoisonError::into_inner);
        while !buffer.is_empty() {
            let start = offset - offset % self.page_size;
            if self.behind.as_ref().is_some_and(|&(_, most)| pages.len() > most) {
                pages.clear();
            }
            let page = match (pages.entry(start), &self.behind) {
                (Entry::Occupied(page), _) => page.into_mut(),
                (Entry::Vacant(page), Some((source, _))) => {
                    let mut bytes = vec![0; self.page_size.min(self.size - start) as usize];
                    source.read_at(start, &mut bytes)?;
                    page.insert(bytes.into())
                }
                (Entry::Vacant(_), None) => return Err(io::Error::other("this part could not be read; open it again")),
            };
            offset += io::Write::write(&mut buffer, &page[(offset - start) as usize..])? as u64;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(source: &Paged, offset: u64, count: usize) -> Option<Vec<u8>> {
        let mut bytes = vec![0; count];
        source.read_at(offset, &mut bytes).ok().map(|()| bytes)
    }

    #[test]
    fn an_excerpt_answers_the_reads_that_were_made_and_no_others() {
        let paged = Paged::over(Arc::new(Vec::from_iter(0..35)), 10, 100).unwrap();
        assert_eq!((read(&paged, 28, 7), read(&paged, 28, 8)), (Some((28..35).collect()), None));
        let excerpt = paged.excerpt();
        assert_eq!((read(&excerpt, 29, 2), read(&excerpt, 19, 2)), (Some(vec![29, 30]), None));
    }

    #[test]
    fn a_cache_does_not_grow_with_the_file() {
        let paged = Paged::over(Arc::new(Vec::from_iter(0..200)), 10, 3).unwrap();
        assert_eq!(read(&paged, 1, 199), Some((1..200).collect()));
        assert!(paged.pages.lock().unwrap().len() <= 4);
    }
}
