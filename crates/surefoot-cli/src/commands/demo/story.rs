//! One body's trace, in words.

use surefoot::Position;
use surefoot_lab::trace::TraceLine;

use crate::output::degrees_of_slope;

#[derive(Clone, Copy, PartialEq)]
enum Footing {
    Air,
    Ground { degrees: u8, is_walkable: bool },
}

impl Footing {
    fn of(line: &TraceLine) -> Self {
        let ground =
            |plane| Self::Ground { degrees: degrees_of_slope(plane).round() as u8, is_walkable: line.on_walkable };
        line.contact_plane.map_or(Self::Air, ground)
    }

    fn words(self) -> String {
        match self {
            Self::Air => "in the air".to_owned(),
            Self::Ground { degrees: 0, .. } => "on level ground".to_owned(),
            Self::Ground { degrees, is_walkable: true } => format!("on a walkable {degrees}° slope"),
            Self::Ground { degrees, is_walkable: false } => format!("on a {degrees}° slope, too steep to stand on"),
        }
    }
}

/// A sentence for the start, for each change of footing and for the end, each with its tick.
pub fn tell(trace: &[TraceLine]) -> Vec<(u32, String)> {
    // Tick 0 is the placement, which has not yet found the ground under a body.
    let Some([first, .., last]) = trace.get(1..) else { return Vec::new() };
    let mut story = vec![(0, format!("starts {}, {}", Footing::of(first).words(), place(&trace[0])))];
    // A footing of one tick is a polygon's edge or a bounce.
    let mut told = Footing::of(first);
    let mut top_speed = 0.0;
    for pair in trace[1..].windows(2) {
        let (line, footing) = (&pair[0], Footing::of(&pair[0]));
        top_speed = libm::fmaxf(top_speed, line.velocity.length());
        if footing == told || footing != Footing::of(&pair[1]) {
            continue;
        }
        let deed = match (told, footing) {
            (_, Footing::Air) => format!("leaves the ground at {:.1} m/s", line.velocity.length()),
            (Footing::Air, _) => format!("lands {}, after falling at up to {top_speed:.1} m/s", footing.words()),
            _ => format!("moves {}", footing.words()),
        };
        story.push((line.tick, deed));
        (told, top_speed) = (footing, line.velocity.length());
    }
    let settled = trace.iter().rev().take_while(|line| line.position == last.position).last().unwrap_or(last);
    let verb = if settled.tick < last.tick { "comes to rest" } else { "is still moving" };
    let position = |line: &TraceLine| Position::new(line.cell, line.position);
    let way = position(&trace[0]).offset_to(&position(last));
    let (along, rise) = (libm::hypotf(way.x, way.y), if way.z < 0.0 { "lower" } else { "higher" });
    story.push((settled.tick, format!("{verb} {along:.1} m away and {:.1} m {rise}, {}", way.z.abs(), place(last))));
    story.sort_by_key(|&(tick, _)| tick);
    story
}

fn place(line: &TraceLine) -> String {
    format!("{} in cell {}", if line.cell.is_outdoor() { "outdoors" } else { "indoors" }, line.cell)
}
