//! Height, speed and contact over time.

use std::fmt::Write;

use super::track::{Span, thinned, widened};
use crate::level::plan::{mark, round_numbers};

const WIDTH: f32 = 810.0;
const PANEL: f32 = 70.0;
const LANES: [(&str, &str); 4] =
    [("on walkable", "#5a9148"), ("on steep", "#d98a1f"), ("in the air", "#4a90d0"), ("against a wall", "#39424b")];

/// Each mark is a tick, a label and a title.
pub(super) fn chart(spans: &[Span], [first, last]: [u32; 2], colour: &str, marks: &[(u32, String, String)]) -> String {
    let spans = thinned(spans, 405);
    let tick_width = WIDTH / (last.saturating_sub(first) as f32 + 1.0);
    let left = |tick: u32| tick.saturating_sub(first) as f32 * tick_width;
    let middle = |tick: u32| left(tick) + tick_width / 2.0;
    let mut svg = "<svg role=\"img\" aria-label=\"Height, speed and contact\" viewBox=\"-102 -24 940 262\">".to_owned();
    let height: fn(&Span) -> [f32; 2] = |span| span.height;
    for (top, name, value) in [(0.0, "z, m", height), (PANEL + 12.0, "m/s", |span| span.speed)] {
        let [low, high] = spans.iter().map(value).reduce(widened).unwrap_or_default();
        let margin = (high - low) * 0.08 + 0.05;
        let y = |value: f32| top + PANEL * (high + margin - value) / (high - low + 2.0 * margin);
        let _ = write!(svg, "<rect y=\"{top}\" width=\"{WIDTH}\" height=\"{PANEL}\" fill=\"#f4f6f8\"/>");
        let _ = write!(svg, "<text x=\"-100\" y=\"{}\">{name}</text>", top + PANEL / 2.0 + 4.0);
        for number in round_numbers((low - margin).into(), (high + margin).into(), 4) {
            let at = y(number as f32);
            let _ = write!(svg, "<path d=\"M0 {at:.0}h{WIDTH}\" stroke=\"#dde\"/>");
            let _ = write!(svg, "<text x=\"-6\" y=\"{:.0}\" text-anchor=\"end\">{number}</text>", at + 4.0);
        }
        // A band from the least to the greatest value of each span, which is a line where nothing was thinned.
        let point = |span: &Span, end: usize| format!("{:.0},{:.1} ", middle(span.ticks[0]), y(value(span)[end]));
        let points: String =
            spans.iter().map(|span| point(span, 1)).chain(spans.iter().rev().map(|span| point(span, 0))).collect();
        let _ =
            writeln!(svg, "<polygon points=\"{points}\" fill=\"{colour}\" stroke=\"{colour}\" stroke-width=\"1.5\"/>");
    }
    for (lane, (name, fill)) in LANES.into_iter().enumerate() {
        let top = 160 + 14 * lane;
        let _ = write!(svg, "<text x=\"-100\" y=\"{}\">{name}</text><path fill=\"{fill}\" d=\"", top + 10);
        for run in spans.chunk_by(|a, b| a.contact[lane] == b.contact[lane]).filter(|run| run[0].contact[lane]) {
            let (from, to) = (left(run[0].ticks[0]), left(run[run.len() - 1].ticks[1]) + tick_width);
            let _ = write!(svg, "M{from:.1} {top}H{to:.1}v11H{from:.1}z");
        }
        svg += "\"/>\n";
    }
    svg += "<text x=\"-100\" y=\"232\">tick</text>";
    for tick in round_numbers(first.into(), last.into(), 10).filter(|tick| tick.fract() == 0.0) {
        let _ = write!(svg, "<text x=\"{:.0}\" y=\"232\" text-anchor=\"middle\">{tick}</text>", middle(tick as u32));
    }
    for (tick, label, title) in marks {
        let _ = write!(svg, "<path d=\"M{:.0} 0v216\" stroke=\"#c4162a\" stroke-dasharray=\"3\"/>", middle(*tick));
        svg += &mark(middle(*tick), -12.0, label, title);
    }
    svg + "</svg>\n"
}
