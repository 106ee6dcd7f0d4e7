//! VTank's `.nav`: one route, with one value a line.

use super::coordinates::Coordinates;
use super::jump::Jump;
use super::route::{Kind, Route};
use super::text::{Line, MOST_WAYPOINTS, flag, integer, lines, number, spell_flag, spell_number};
use super::waypoint::{Action, Spell, TYPES, Target, Waypoint};
use crate::Error;

const HEADER: &str = "uTank2 NAV 1.2";

pub(super) fn read(bytes: &[u8], file: &str) -> Result<Route, Error> {
    let mut reader = Reader { lines: lines(bytes, file), last: Line { file, number: 0, whole: b"\n" } };
    reader.value(&format!("`{HEADER}`"), |word| word.eq_ignore_ascii_case(HEADER).then_some(()))?;
    let code = reader.value("a route's type from 1 to 4", |word| integer(word).filter(|it| (1..=4).contains(it)))?;
    let (kind, count) = match code {
        1 => (Kind::Circular, reader.count()?),
        2 => (Kind::Linear, reader.count()?),
        3 => (Kind::Follow { name: reader.text()?, object: reader.object()? }, 0),
        _ => (Kind::Once, reader.count()?),
    };
    let waypoints = (0..count).map(|_| reader.waypoint()).collect::<Result<Vec<_>, _>>()?;
    // Only a last `0` is known to be whole without its ending.
    let ends_in_zero = waypoints.last().map_or(code != 3, |it| matches!(it.action, Action::Point | Action::Checkpoint));
    if !ends_in_zero && !reader.last.is_ended() {
        return Err(reader.last.perhaps_cut_off());
    }
    match reader.lines.find(is_filled) {
        Some(line) => Err(line.invalid(format!("the file goes on past its count of waypoints, which is {count}"))),
        None => Ok(Route { kind, waypoints, surroundings: None }),
    }
}

fn is_filled(line: &Line) -> bool {
    !line.whole.trim_ascii().is_empty()
}

struct Reader<'a, Lines> {
    lines: Lines,
    last: Line<'a>,
}

impl<'a, Lines: Iterator<Item = Line<'a>> + Clone> Reader<'a, Lines> {
    fn advance(&mut self) -> Result<Line<'a>, Error> {
        let first_missing = Line { number: self.last.number + usize::from(self.last.is_ended()), ..self.last };
        self.last = self.lines.next().ok_or_else(|| first_missing.cut_off())?;
        Ok(self.last)
    }

    fn value<T>(&mut self, what: &str, read: impl Fn(&str) -> Option<T>) -> Result<T, Error> {
        while !is_filled(&self.advance()?) {}
        let line = self.last;
        line.value(line.whole, what, read).map_err(|error| if line.is_ended() { error } else { line.cut_off() })
    }

    /// A whole number or the end follows every text, which tells an empty text from a stray blank line.
    fn text(&mut self) -> Result<Vec<u8>, Error> {
        let is_text = |line: Line| line.value(line.whole, "", integer::<i64>).is_err();
        if !is_filled(&self.advance()?) && self.lines.clone().find(is_filled).is_some_and(is_text) {
            while !is_filled(&self.advance()?) {}
        }
        Ok(self.last.text().to_vec())
    }

    fn count(&mut self) -> Result<usize, Error> {
        let count = self.value("a count of waypoints", integer)?;
        if count > MOST_WAYPOINTS { Err(self.last.too_many()) } else { Ok(count) }
    }

    fn object(&mut self) -> Result<u32, Error> {
        self.value("an object's id", |word| integer(word).or_else(|| integer(word).map(i32::cast_unsigned)))
    }

    fn coordinates(&mut self) -> Result<Coordinates, Error> {
        let mut next = || self.value("a coordinate", number);
        Ok(Coordinates { east: next()?, north: next()?, height: next()? })
    }

    fn target(&mut self) -> Result<Target, Error> {
        let (name, class) = (self.text()?, self.value("an object's class", integer)?);
        Ok(Target { name, class, flag: self.value("`True` or `False`", flag)?, coordinates: self.coordinates()? })
    }

    fn waypoint(&mut self) -> Result<Waypoint, Error> {
        let known = |word: &str| integer(word).filter(|&code: &usize| code < TYPES.len());
        let code = self.value("a waypoint's type from 0 to 9", known)?;
        let (line, coordinates) = (Some(self.last.number), self.coordinates()?);
        self.value("the `0` after a height", number)?;
        let action = match code {
            0 => Action::Point,
            1 => Action::PortalById { object: self.object()? },
            2 => Action::Recall(Spell::Id(self.value("a spell's id", integer)?)),
            3 => Action::Pause { milliseconds: self.value("milliseconds", number)? },
            4 => Action::Chat { text: self.text()? },
            5 => Action::Vendor { object: self.object()?, name: self.text()? },
            6 => Action::Portal(self.target()?),
            7 => Action::Talk(self.target()?),
            8 => Action::Checkpoint,
            _ => {
                let (heading, shift) = (self.value("a heading", number)?, self.value("`True` or `False`", flag)?);
                Action::Jump(self.value("a charge", |charge| Jump::read(heading, shift, charge))?)
            }
        };
        Ok(Waypoint { line, action, coordinates, af_line: None })
    }
}

pub(super) fn write(route: &Route) -> Result<Vec<u8>, &'static str> {
    let (mut out, count) = (Writer(Vec::new()), route.waypoints.len().to_string());
    out.line(HEADER);
    match &route.kind {
        Kind::Circular => out.line("1").line(count),
        Kind::Linear => out.line("2").line(count),
        Kind::Follow { object, name } => out.line("3").line(name).object(*object),
        Kind::Once => out.line("4").line(count),
    };
    for Waypoint { action, coordinates, .. } in &route.waypoints {
        out.line(action.number().to_string()).coordinates(coordinates).line("0");
        match action {
            Action::Point | Action::Checkpoint => &mut out,
            Action::PortalById { object } => out.object(*object),
            Action::Recall(Spell::Id(id)) => out.line(id.to_string()),
            Action::Recall(Spell::Name(_)) => return Err("a recall has only its spell's name, and .nav needs the id"),
            Action::Pause { milliseconds } => out.line(spell_number(*milliseconds)),
            Action::Chat { text } => out.line(text),
            Action::Vendor { object, name } => out.object(*object).line(name),
            Action::Portal(it) | Action::Talk(it) => {
                out.line(&it.name).line(it.class.to_string()).line(spell_flag(it.flag)).coordinates(&it.coordinates)
            }
            Action::Jump(it) => out.line(spell_number(it.heading)).line(spell_flag(it.shift())).line(it.spell_charge()),
        };
    }
    Ok(out.0)
}

struct Writer(Vec<u8>);

impl Writer {
    fn line(&mut self, value: impl AsRef<[u8]>) -> &mut Self {
        self.0.extend(value.as_ref().iter().chain(b"\r\n"));
        self
    }

    fn object(&mut self, object: u32) -> &mut Self {
        self.line(object.cast_signed().to_string())
    }

    fn coordinates(&mut self, at: &Coordinates) -> &mut Self {
        self.line(spell_number(at.east)).line(spell_number(at.north)).line(spell_number(at.height))
    }
}
