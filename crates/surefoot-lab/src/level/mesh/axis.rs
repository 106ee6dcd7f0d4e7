//! Which way is up.

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// Which of a file's axes points up. It is read from `y` or `z`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum UpAxis {
    /// As glTF's standard has it, and most OBJ files. The file's (x, y, z) is the engine's (x, −z, y).
    #[default]
    Y,
    /// As the engine has it. The coordinates stay as they are.
    Z,
}

impl FromStr for UpAxis {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self, Error> {
        match word {
            "y" | "Y" => Ok(Self::Y),
            "z" | "Z" => Ok(Self::Z),
            _ => Err(Error::Refused { cause: "expected y or z".to_owned() }),
        }
    }
}

impl fmt::Display for UpAxis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Y { "y" } else { "z" })
    }
}
