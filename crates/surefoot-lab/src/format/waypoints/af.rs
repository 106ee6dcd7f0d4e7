//! metaf's `.af`: routes with one waypoint a line, among comments and meta states that are kept as they are.

use std::fmt;
use std::mem::take;

use super::coordinates::Coordinates;
use super::jump::Jump;
use super::route::{Kind, Route, Surroundings};
use super::text::{Line, MOST_WAYPOINTS, flag, integer, lines, number, spell_flag, spell_number, strip_prefix};
use super::waypoint::{Action, Spell, TYPES, Target, Waypoint};
use crate::Error;
use crate::support::suggestions::listed;

const MOST_ROUTES: usize = 10_000;

/// The routes, and all that follows the last waypoint.
pub(super) fn read(bytes: &[u8], file: &str) -> Result<(Vec<Route>, Vec<u8>), Error> {
    let (mut routes, mut kept, mut is_in_state, mut count) = (Vec::new(), Vec::new(), false, 0);
    let mut lines = lines(bytes, file);
    while let Some(line) = lines.next() {
        is_in_state |= strip_prefix(line.text(), "STATE:").is_some();
        if let Some(rest) = strip_prefix(line.text(), "NAV:") {
            if routes.len() == MOST_ROUTES {
                return Err(line.invalid(format!("there are more routes than the limit of {MOST_ROUTES}")));
            }
            kept.extend(line.whole);
            routes.push(begin_route(Words { line, rest }, &mut lines, take(&mut kept))?);
            is_in_state = false;
        } else if is_in_state || Words::of(line).is_spent() {
            kept.extend(line.whole);
        } else {
            let Some(Route { kind, waypoints, surroundings: Some(surroundings) }) = routes.last_mut() else {
                return Err(line.invalid("this is not a route file: expected `uTank2 NAV 1.2`, `NAV:` or `STATE:`"));
            };
            if matches!(kind, Kind::Follow { .. }) {
                return Err(line.invalid("a follow route has only its `flw` line"));
            }
            count += 1;
            if count > MOST_WAYPOINTS {
                return Err(line.too_many());
            }
            waypoints.push(Words::of(line).waypoint()?);
            surroundings.comments.extend((!kept.is_empty()).then(|| (line.number, take(&mut kept))));
        }
    }
    if routes.is_empty() && !is_in_state {
        return Err(Line { file, number: 1, whole: bytes }.invalid("the file is empty, or has only comments"));
    }
    Ok((routes, kept))
}

fn begin_route<'a>(
    mut words: Words<'a>,
    lines: &mut impl Iterator<Item = Line<'a>>,
    mut head: Vec<u8>,
) -> Result<Route, Error> {
    let tag = words.value("a route's tag", |word| Some(word.to_owned()))?;
    let kind = words.value("`circular`, `linear`, `once` or `follow`", |word| match &*word.to_ascii_lowercase() {
        "circular" => Some(Some(Kind::Circular)),
        "linear" => Some(Some(Kind::Linear)),
        "once" => Some(Some(Kind::Once)),
        "follow" => Some(None),
        _ => None,
    })?;
    words.finish()?;
    let mut rest = lines.inspect(|line| head.extend(line.whole)).map(Words::of);
    let kind = match kind {
        Some(kind) => kind,
        None => rest.find(|words| !words.is_spent()).ok_or_else(|| words.line.cut_off())?.follow()?,
    };
    Ok(Route { kind, waypoints: Vec::new(), surroundings: Some(Surroundings { tag, head, comments: Vec::new() }) })
}

/// What is left of a line.
struct Words<'a> {
    line: Line<'a>,
    rest: &'a [u8],
}

impl<'a> Words<'a> {
    fn of(line: Line<'a>) -> Self {
        Self { line, rest: line.text() }
    }

    fn is_spent(&self) -> bool {
        matches!(self.rest.trim_ascii_start(), [] | [b'~', b'~', ..])
    }

    fn missing(&self, what: &str) -> Error {
        if self.line.is_ended() { self.line.invalid(format!("the line lacks {what}")) } else { self.line.cut_off() }
    }

    fn finish(&self) -> Result<(), Error> {
        self.line.value(self.rest, "the end of the line", |_| self.is_spent().then_some(()))
    }

    fn value<T>(&mut self, what: &str, read: impl Fn(&str) -> Option<T>) -> Result<T, Error> {
        if self.is_spent() {
            return Err(self.missing(what));
        }
        let rest = self.rest.trim_ascii_start();
        let end = (0..rest.len()).find(|&at| rest[at].is_ascii_whitespace() || rest[at..].starts_with(b"~~"));
        let word;
        (word, self.rest) = rest.split_at(end.unwrap_or(rest.len()));
        let is_cut = end.is_none() && !self.line.is_ended();
        self.line.value(word, what, read).map_err(|error| if is_cut { self.line.cut_off() } else { error })
    }

    fn text(&mut self) -> Result<Vec<u8>, Error> {
        let mut rest = strip_prefix(self.rest, "{").ok_or_else(|| self.missing("a text in braces"))?;
        let mut text = Vec::new();
        loop {
            match rest {
                [] => return Err(self.missing("the `}` that ends a text")),
                [b'}', after @ ..] if !after.starts_with(b"}") => {
                    self.rest = after;
                    return Ok(text);
                }
                [byte @ b'{', b'{', after @ ..] | [byte @ b'}', b'}', after @ ..] | [byte, after @ ..] => {
                    text.push(*byte);
                    rest = after;
                }
            }
        }
    }

    fn object(&mut self) -> Result<u32, Error> {
        self.value("an object's id in hex", |word| u32::from_str_radix(word, 16).ok())
    }

    fn coordinates(&mut self) -> Result<Coordinates, Error> {
        let mut next = || self.value("a coordinate", number);
        Ok(Coordinates { east: next()?, north: next()?, height: next()? })
    }

    fn target(&mut self) -> Result<Target, Error> {
        let (coordinates, class) = (self.coordinates()?, self.value("an object's class", integer)?);
        Ok(Target { coordinates, class, flag: true, name: self.text()? })
    }

    fn follow(mut self) -> Result<Kind, Error> {
        self.value("`flw`", |word| word.eq_ignore_ascii_case("flw").then_some(()))?;
        let kind = Kind::Follow { object: self.object()?, name: self.text()? };
        self.finish().map(|()| kind)
    }

    fn waypoint(mut self) -> Result<Waypoint, Error> {
        let what = format!("a waypoint's type ({})", listed(TYPES.into_iter()));
        let code = self.value(&what, |word| TYPES.iter().position(|it| it.eq_ignore_ascii_case(word)))?;
        let coordinates = self.coordinates()?;
        let action = match code {
            0 => Action::Point,
            1 => Action::PortalById { object: self.object()? },
            2 => Action::Recall(Spell::Name(self.text()?)),
            3 => Action::Pause { milliseconds: self.value("milliseconds", number)? },
            4 => Action::Chat { text: self.text()? },
            5 => Action::Vendor { object: self.object()?, name: self.text()? },
            6 => Action::Portal(self.target()?),
            7 => Action::Talk(self.target()?),
            8 => Action::Checkpoint,
            _ => {
                let (heading, shift) = (self.value("a heading", number)?, self.text()?);
                let shift = self.line.value(&shift, "`True` or `False`", flag)?;
                Action::Jump(self.value("a charge", |charge| Jump::read(heading, shift, charge))?)
            }
        };
        if self.rest.is_empty() && !self.line.is_ended() && !self.line.whole.ends_with(b"}") {
            return Err(self.line.perhaps_cut_off());
        }
        self.finish()?;
        Ok(Waypoint { line: Some(self.line.number), action, coordinates, af_line: Some(self.line.text().to_vec()) })
    }
}

pub(super) fn write(routes: &[Route], tail: &[u8]) -> Result<Vec<u8>, &'static str> {
    let mut out = Vec::new();
    for route in routes {
        let plain = plain_surroundings(&route.kind);
        let Surroundings { head, comments, .. } = route.surroundings.as_ref().unwrap_or(&plain);
        let ending = if head.windows(2).any(|pair| pair == b"\r\n") { "\r\n" } else { "\n" };
        out.extend(head);
        if !out.ends_with(b"\n") && !route.waypoints.is_empty() {
            out.extend(ending.bytes());
        }
        let mut comments = comments.iter().peekable();
        for waypoint in &route.waypoints {
            while let Some((_, run)) = comments.next_if(|&&(line, _)| Some(line) <= waypoint.line) {
                out.extend(run);
            }
            match (&waypoint.af_line, &waypoint.action) {
                (Some(line), _) => out.extend(line),
                (_, Action::Recall(Spell::Id(_))) => {
                    return Err("a recall has only its spell's id, and .af needs the name");
                }
                _ => out.extend(b"\t".iter().chain(&spell(waypoint))),
            }
            out.extend(ending.bytes());
        }
        out.extend(comments.flat_map(|(_, run)| run));
    }
    out.extend(tail);
    Ok(out)
}

fn plain_surroundings(kind: &Kind) -> Surroundings {
    let mut head = format!("NAV: nav0 {kind}\r\n").into_bytes();
    if let Kind::Follow { object, name } = kind {
        head.extend([format!("\tflw {object:08X}").as_bytes(), &braced(name), b"\r\n"].concat());
    }
    Surroundings { head, ..Surroundings::default() }
}

fn braced(text: &[u8]) -> Vec<u8> {
    let doubled = text.iter().flat_map(|byte| std::iter::repeat_n(byte, 1 + usize::from(b"{}".contains(byte))));
    b" {".iter().chain(doubled).chain(b"}").copied().collect()
}

fn spell(Waypoint { action, coordinates, .. }: &Waypoint) -> Vec<u8> {
    let place = |at: &Coordinates| [at.east, at.north, at.height].map(spell_number).join(" ");
    let (values, text) = match action {
        Action::Point | Action::Checkpoint => (String::new(), None),
        Action::PortalById { object } => (format!(" {object:08X}"), None),
        Action::Recall(Spell::Id(id)) => (format!(" {id}"), None),
        Action::Recall(Spell::Name(text)) | Action::Chat { text } => (String::new(), Some(text)),
        Action::Pause { milliseconds } => (format!(" {}", spell_number(*milliseconds)), None),
        Action::Vendor { object, name } => (format!(" {object:08X}"), Some(name)),
        Action::Portal(it) | Action::Talk(it) => (format!(" {} {}", place(&it.coordinates), it.class), Some(&it.name)),
        Action::Jump(it) => {
            (format!(" {} {{{}}} {}", spell_number(it.heading), spell_flag(it.shift()), it.spell_charge()), None)
        }
    };
    let start = format!("{} {}{values}", TYPES[action.number()], place(coordinates));
    start.bytes().chain(text.into_iter().flat_map(|text| braced(text))).collect()
}

/// Much as its line of an `.af` file, and safe to print.
impl fmt::Display for Waypoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(&spell(self)).replace(char::is_control, "\u{FFFD}"))
    }
}
