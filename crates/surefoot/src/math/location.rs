//! The forms in which players write a place (W3).

use std::fmt;
use std::str::FromStr;

use super::{BLOCK_SIZE, BlockId, Position, spelling};

const METRES_PER_UNIT: f64 = 240.0;
const UNITS_TO_MIDDLE: f64 = 101.95;

/// A point of the map in the game's own units of 240 m, such as `42.1N, 33.6E` (W3.2).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MapCoordinates {
    /// Negative to the south.
    pub north: f64,
    /// Negative to the west.
    pub east: f64,
}

impl MapCoordinates {
    /// Where a position lies on the map. The game shows none for an interior cell that is not seen from outside.
    pub fn of(position: &Position) -> Self {
        let (corner, point) = (position.cell.block().corner().widen(), position.origin.widen());
        let units = |axis: usize| (corner[axis] + point[axis]) / METRES_PER_UNIT - UNITS_TO_MIDDLE;
        Self { north: units(1), east: units(0) }
    }

    /// The outdoor position at these coordinates, at height 0; `None` off the map.
    pub fn position(self) -> Option<Position> {
        let split = |units: f64| {
            // To the micrometre, so that the edge of a cell written in decimals is that edge.
            let metres = ((units + UNITS_TO_MIDDLE) * METRES_PER_UNIT * 1e6).round() / 1e6;
            let block = (metres / f64::from(BLOCK_SIZE)).floor();
            (0.0..255.0).contains(&block).then(|| (block as u8, (metres - block * f64::from(BLOCK_SIZE)) as f32))
        };
        let ((bx, x), (by, y)) = (split(self.east)?, split(self.north)?);
        Position::new(BlockId::new(bx, by).cell(1), [x, y, 0.0]).outdoors()
    }
}

/// To one decimal, which names a land cell as the game does (W3.1), unless a precision is given.
impl fmt::Display for MapCoordinates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = f.precision().unwrap_or(1);
        let part = |units: f64, [positive, negative]: [&str; 2]| {
            // A point on a border is in the cell to its north or east, so a tie rounds up.
            let units = if places == 1 { (((units * 1e10).round() + 5e8) / 1e9).floor() / 10.0 } else { units };
            let digits = format!("{:.places$}", units.abs());
            let is_zero = digits.bytes().all(|digit| matches!(digit, b'0' | b'.'));
            digits + if is_zero { "" } else { [negative, positive][usize::from(units > 0.0)] }
        };
        write!(f, "{}, {}", part(self.north, ["N", "S"]), part(self.east, ["E", "W"]))
    }
}

/// A place as a player writes it: map coordinates or a `/loc` line (W3.3, W3.4).
///
/// It is read wherever it stands in a text, such as a line of chat or a row of a database. A cell may be in decimal.
///
/// ```
/// use surefoot::{BlockId, Location};
///
/// let holtburg: Location = "42.1N 33.6E".parse()?;
/// let exactly: Location = "0xA9B40019 [84 7.1 94.005] 1 0 0 0".parse()?;
/// assert_eq!(holtburg.block(), BlockId(0xA9B4));
/// assert_eq!(holtburg.block(), exactly.block());
/// # Ok::<(), surefoot::LocationError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Location {
    /// On the ground at this position's x and y. Map coordinates carry no height.
    Ground(Position),
    /// At exactly this position.
    Exact(Position),
}

impl Location {
    /// The landblock that must be loaded for anything to stand there.
    pub fn block(&self) -> BlockId {
        let (Self::Ground(position) | Self::Exact(position)) = self;
        position.normalized().cell.block()
    }
}

impl From<Position> for Location {
    fn from(position: Position) -> Self {
        Self::Exact(position)
    }
}

/// Why a text is not a [`Location`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not a location: {cause}. Write `42.1N 33.6E` or `0xA9B40019 [84 7.1 94] 1 0 0 0`")]
pub struct LocationError {
    text: String,
    cause: String,
}

impl FromStr for Location {
    type Err = LocationError;

    fn from_str(text: &str) -> Result<Self, LocationError> {
        spelling::read(text).map_err(|cause| LocationError { text: text.chars().take(120).collect(), cause })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{CellId, Vec3};

    const HOLTBURG: CellId = CellId(0xA9B4_0019);

    #[test]
    fn map_coordinates_read_in_any_order_and_case_and_give_the_middle_of_a_cell() {
        for text in ["42.1N 33.6E", "42.1n,33.6e", "33.6E, 42.1N", " 42.1 N 33.6 E\r\n", "42.1N33.6E"] {
            assert_eq!(text.parse(), Ok(Location::Ground(Position::new(HOLTBURG, [84.0, 12.0, 0.0]))), "{text}");
        }
    }

    #[test]
    fn map_coordinates_print_as_the_cell_they_lie_in() {
        for (x, y) in [(72.0, 0.0), (84.0, 12.0), (95.99, 23.99)] {
            assert_eq!(MapCoordinates::of(&Position::new(HOLTBURG, [x, y, 0.0])).to_string(), "42.1N, 33.6E");
        }
        assert_eq!(MapCoordinates::of(&Position::new(CellId(1), Vec3::ZERO)).to_string(), "101.9S, 101.9W");
    }

    #[test]
    fn a_zero_may_lack_its_letter() {
        let Ok(Location::Ground(position)) = "0.0, 5.0W".parse() else { panic!("refused") };
        assert_eq!(MapCoordinates::of(&position).to_string(), "0.0, 5.0W");
    }

    #[test]
    fn a_loc_line_reads_with_or_without_its_trimmings() {
        let line = "0xA9B40019 [84.000000 7.100000 94.005005] 0.996917 0.000000 0.000000 -0.078459";
        let Ok(Location::Exact(position)) = format!("Your location is: {line}").parse() else { panic!("refused") };
        assert_eq!(position.to_string(), line);
        assert_eq!("a9b40019 84 7 94".parse(), Ok(Location::Exact(Position::new(HOLTBURG, [84.0, 7.0, 94.0]))));
    }

    #[test]
    fn an_interior_position_may_lie_past_the_edge_of_the_map() {
        for (text, cell, origin) in [
            ("0x01000121 [40 -260 0]", 0x0100_0121, [40.0, -260.0, 0.0]),
            ("0x00020102 [-2 -40 -12]", 0x0002_0102, [-2.0, -40.0, -12.0]),
            ("0xFEFE0100 [200 200 0]", 0xFEFE_0100, [200.0, 200.0, 0.0]),
        ] {
            assert_eq!(text.parse(), Ok(Location::Exact(Position::new(CellId(cell), origin))));
        }
    }

    #[test]
    fn a_cell_is_read_in_the_base_in_which_it_names_one() {
        for (word, cell) in [
            ("16777505", 0x0100_0121),
            ("01000121", 0x0100_0121),
            ("1000121", 0x0100_0121),
            ("12340019", 0x1234_0019),
            ("131330", 0x0002_0102),
            ("2847146009", HOLTBURG.0),
            ("-1447821287", HOLTBURG.0),
        ] {
            let read = format!("{word}, 40, 6, 0, 1, 0, 0, 0").parse();
            assert_eq!(read, Ok(Location::Exact(Position::new(CellId(cell), [40.0, 6.0, 0.0]))), "{word}");
        }
    }

    #[test]
    fn a_location_is_read_wherever_it_stands_in_a_line() {
        for text in [
            "[12:34:56] Your location is: 0xA9B40019 [84 12 94] 1 0 0 0",
            "20240101 9:05:07 Bob says, \"stuck at 0xA9B40019 [84 12 94].\" 9:05",
            "/* @teleloc 0xA9B40019 [84 12 94] 1 0 0 0 */",
            "VALUES (0x7A9B4000, 412, 0xA9B40019, 84, 12, 94, 1, 0, 0, 0, False, '2005-02-09 10:00:00');",
            "(31000, 2, 2847146009, 84, 12, 94, 1, 0, 0, 0) /* @teleloc 0xA9B40019 [84 12 94] 1 0 0 0 */;",
            "42.1N, 33.6E (`0xA9B40019 [84 12 94]`)",
        ] {
            assert_eq!(text.parse(), Ok(Location::Exact(Position::new(HOLTBURG, [84.0, 12.0, 94.0]))), "{text}");
        }
        for text in [
            "42.1N, 33.6E.",
            "42.100N, 33.600E, 0.39Z",
            "[9:05 PM] Bob tells you, \"2 of us are at 42.1 north, 33.6 east!\"",
            "<Tell:IIDString:110011:42.1N, 33.6E>42.1N, 33.6E<\\Tell>",
            "17,Holtburg,42.1°N/33.6°E,0",
        ] {
            assert_eq!(text.parse(), Ok(Location::Ground(Position::new(HOLTBURG, [84.0, 12.0, 0.0]))), "{text}");
        }
    }

    #[test]
    fn a_wrong_location_is_refused_with_its_cause() {
        for (text, cause) in [
            ("", "two numbers, not 0"),
            ("42.1N 33.6S", "one axis"),
            ("42.1 33.6", "no compass letter"),
            ("103N 5E", "off the map"),
            ("0xA9B40019 1 2", "3 or 7 numbers"),
            ("0xA9B40019 1 2 nan", "not a number"),
            ("0xA9B40050 1 2 3", "names no cell"),
            ("0xA9B40019 1 2 3 0 0 0 0", "rotation is zero"),
            ("0xFF000100 1 2 3", "off the map"),
            ("0x00000001 -1 2 3", "off the map"),
            ("16780100 1 2 3", "0x16780100 in hex and 0x01000B44 in decimal"),
            ("from 42.1N 33.6E to 10S 10W", "more than one place"),
            ("0xA9B40019 1 2 3 or 0xA9B40019 4 5 6", "more than one place"),
            ("-42.1N 33.6E", "neither takes a sign"),
            ("42,1N 33E", "42 has no compass letter"),
            ("é", "a number is wanted"),
        ] {
            let message = text.parse::<Location>().unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        }
    }
}
