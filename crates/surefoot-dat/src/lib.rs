//! DAT files to level data.
