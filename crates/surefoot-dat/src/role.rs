//! Which of the two data files a file is.

use crate::Fault;
use crate::error::damaged;

const HIGH_RESOLUTION_SUBSET: u32 = 0x6946_6948;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Portal,
    Cell,
}

impl Role {
    pub fn file_name(self) -> &'static str {
        match self {
            Self::Portal => "client_portal.dat",
            Self::Cell => "client_cell_1.dat",
        }
    }

    pub fn check(self, data_set: u32, subset: u32) -> Result<(), Fault> {
        let found = match (data_set, subset) {
            (1, HIGH_RESOLUTION_SUBSET) => "highres texture",
            (1, _) => "portal",
            (2, _) => "cell",
            (3, _) => "language",
            _ => return Err(damaged!("the header names data set {data_set}, which is unknown")),
        };
        let wanted = if self == Self::Portal { "portal" } else { "cell" };
        if found == wanted { Ok(()) } else { Err(Fault::WrongFile { found, wanted }) }
    }
}
