//! Finding a location in a line of text (W3.3, W3.4).

use super::{BLOCK_SIZE, CellId, Location, MapCoordinates, Position, Quat, Vec3};

const COMPASS: [&str; 4] = ["north", "south", "east", "west"];
/// No block is known to have an interior cell past this index, so digits that would name one are in the other base.
const LIKELY_INDEXES: u16 = 0x2000;

/// The one place that a text gives, whatever stands round it.
pub(super) fn read(text: &str) -> Result<Location, String> {
    let text = text.to_lowercase().replace('−', "-");
    let is_gap = |c: char| !c.is_alphanumeric() && !matches!(c, '.' | '-' | '+');
    let words = text.split_whitespace().filter(|word| !is_clock(word.trim_matches(is_gap)));
    let words = words.flat_map(|word| word.split(is_gap)).map(|word| word.trim_end_matches('.'));
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();

    let exact = (0..words.len()).filter_map(|at| loc_line(&words[at..])).collect::<Result<Vec<_>, _>>()?;
    let ground = map_coordinates(&words).into_iter().collect::<Result<Vec<_>, _>>();
    let ground = ground.or_else(|cause| if exact.is_empty() { Err(cause) } else { Ok(Vec::new()) })?;
    let Some(first) = exact.first().or(ground.first()) else { return Err(what_is_missing(&words)) };
    // Map coordinates to one decimal name no more than a land cell.
    let slack = if exact.is_empty() { 0.01 } else { 24.0 };
    if exact.iter().any(|other| first.distance_to(other) > 0.01)
        || ground.iter().any(|other| first.offset_to(other).level().length() > slack)
    {
        return Err("it gives more than one place".to_owned());
    }
    Ok(if exact.is_empty() { Location::Ground(*first) } else { Location::Exact(*first) })
}

/// A chat line's time, whose parts would pass for coordinates.
fn is_clock(word: &str) -> bool {
    let is_numeric = word.chars().all(|c| c.is_ascii_digit() || matches!(c, ':' | '.'));
    is_numeric && word.split_once(':').is_some_and(|(hours, _)| hours.len() <= 2)
}

fn looks_like_a_cell(word: &str) -> bool {
    word.starts_with("0x") || !readings(word).is_empty()
}

/// The game writes a cell in hex, ACE's database in decimal, and Decal as a signed decimal.
fn readings(word: &str) -> Vec<CellId> {
    let hex = word.parse().ok().filter(|_| word.starts_with("0x") || (7..=8).contains(&word.len()));
    let decimal = word.parse().or_else(|_| word.parse().map(i32::cast_unsigned)).ok().map(CellId);
    hex.into_iter().chain(decimal.filter(|_| word.len() >= 5 && !word.starts_with('0'))).collect()
}

fn cell(word: &str) -> Result<CellId, String> {
    let mut cells = readings(word);
    cells.retain(|cell| cell.is_valid());
    if cells.iter().any(|cell| cell.index() < LIKELY_INDEXES) {
        cells.retain(|cell| cell.index() < LIKELY_INDEXES);
    }
    match cells[..] {
        [cell] => Ok(cell),
        [hex, decimal] => Err(format!("`{word}` is {hex} in hex and {decimal} in decimal; give one of those")),
        _ => Err(format!("`{word:.40}` names no cell")),
    }
}

/// One more than a position has is enough to tell that they are not one.
fn numbers(words: &[&str]) -> Vec<f32> {
    words.iter().take(8).map_while(|word| word.parse().ok()).collect()
}

/// The position that these words begin with, if they have the shape of one.
fn loc_line(words: &[&str]) -> Option<Result<Position, String>> {
    let numbers = looks_like_a_cell(words[0]).then(|| numbers(&words[1..]))?;
    let (origin, rotation) = match numbers[..] {
        [x, y, z] => (Vec3::new(x, y, z), Quat::IDENTITY),
        [x, y, z, qw, qx, qy, qz] => (Vec3::new(x, y, z), Quat::new(qw, qx, qy, qz)),
        _ => return None,
    };
    Some(match numbers.iter().position(|number| !number.is_finite()) {
        Some(place) => Err(format!("`{:.40}` is not a number", words[1 + place])),
        None => cell(words[0]).and_then(|cell| position(cell, origin, rotation)),
    })
}

fn position(cell: CellId, origin: Vec3, rotation: Quat) -> Result<Position, String> {
    let position = Position { cell, origin, rotation: rotation.normalized().ok_or("the rotation is zero")? };
    // An interior position is never wrapped, so only its block need be on the map (W1.6).
    let wrapped = if cell.is_outdoor() { origin } else { Vec3::ZERO };
    let is_on_map = cell.land_under(wrapped).is_some() && origin.level().length() < 512.0 * BLOCK_SIZE;
    if is_on_map { Ok(position) } else { Err("it is off the map".to_owned()) }
}

/// One of a pair of map coordinates.
#[derive(Clone, Copy)]
struct Bearing {
    units: f64,
    /// Its place in [`COMPASS`].
    point: Option<usize>,
}

impl Bearing {
    /// The one that a text begins with, and the rest of the text.
    fn read(text: &str) -> Option<(Self, &str)> {
        let (digits, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()));
        let rest = rest.trim_start();
        let (name, after) = rest.split_at(rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len()));
        let point = COMPASS.iter().position(|point| name == *point || name == &point[..1]);
        Some((Self { units: digits.parse().ok()?, point }, if point.is_some() { after.trim_start() } else { rest }))
    }
}

/// What begins at each word. A pair of bearings is four words at most.
fn phrases(words: &[&str]) -> impl Iterator<Item = String> {
    (0..words.len()).map(|at| words[at..words.len().min(at + 4)].join(" "))
}

fn bearings(words: &[&str]) -> Vec<Bearing> {
    phrases(words).filter_map(|phrase| Some(Bearing::read(&phrase)?.0)).collect()
}

fn map_coordinates(words: &[&str]) -> Vec<Result<Position, String>> {
    // Among other numbers, a zero with no letter could be anything.
    let stands_alone = bearings(words).len() <= 2;
    let is_whole = |bearing: &Bearing| bearing.point.is_some() || (bearing.units == 0.0 && stands_alone);
    let pair = |(at, phrase): (usize, String)| {
        let (first, rest) = Bearing::read(&phrase)?;
        let pair = [first, Bearing::read(rest)?.0];
        // As in `42,1N`, where the comma may be a decimal point.
        let may_be_a_fraction = at > 0 && words[at - 1].parse::<u8>().is_ok() && !words[at].contains('.');
        (pair.iter().all(is_whole) && !may_be_a_fraction).then(|| on_map(pair))
    };
    phrases(words).enumerate().filter_map(pair).collect()
}

fn on_map(pair: [Bearing; 2]) -> Result<Position, String> {
    let mut axes = [None; 2];
    for Bearing { units, point } in pair {
        if point.is_some_and(|point| axes[point / 2].replace([units, -units][point % 2]).is_some()) {
            return Err("both numbers lie along one axis".to_owned());
        }
    }
    let [north, east] = axes.map(Option::unwrap_or_default);
    let position = MapCoordinates { north, east }.position();
    position.ok_or_else(|| "it is off the map, which runs from 101.9S/W to 102.0N/E".to_owned())
}

fn what_is_missing(words: &[&str]) -> String {
    if let Some(at) = words.iter().rposition(|word| looks_like_a_cell(word)) {
        let count = words[at + 1..].iter().take_while(|word| word.parse::<f32>().is_ok()).count();
        let next = words.get(at + 1 + count).map(|word| format!(", and `{word:.40}` is not a number"));
        return format!("a cell takes 3 or 7 numbers, not {count}{}", next.unwrap_or_default());
    }
    let bearings = bearings(words);
    match (bearings.iter().find(|bearing| bearing.point.is_none() && bearing.units != 0.0), bearings.len()) {
        (Some(bare), _) => format!("{} has no compass letter", bare.units),
        (None, 0) if !words.is_empty() => "a number is wanted".to_owned(),
        (None, 2) => "nothing may come between the two numbers".to_owned(),
        (None, count) => format!("map coordinates are two numbers, not {count}; neither takes a sign"),
    }
}
