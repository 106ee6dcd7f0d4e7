//! Height, speed and contact over time.

use maud::{Markup, html};

use super::track::{Span, thinned, widened};
use crate::level::plan::{mark, round_numbers};

const WIDTH: f32 = 810.0;
const PANEL: f32 = 70.0;
const LANES: [(&str, &str); 4] =
    [("on walkable", "#5a9148"), ("on steep", "#d98a1f"), ("in the air", "#4a90d0"), ("against a wall", "#39424b")];

/// Each mark is a tick, a label and a title.
pub(super) fn chart(spans: &[Span], [first, last]: [u32; 2], colour: &str, marks: &[(u32, String, String)]) -> Markup {
    let spans = thinned(spans, 405);
    let tick_width = WIDTH / (last.saturating_sub(first) as f32 + 1.0);
    let left = |tick: u32| tick.saturating_sub(first) as f32 * tick_width;
    let middle = |tick: u32| left(tick) + tick_width / 2.0;
    let bar = |top: usize, run: &[Span]| {
        let (from, to) = (left(run[0].ticks[0]), left(run[run.len() - 1].ticks[1]) + tick_width);
        format!("M{from:.1} {top}H{to:.1}v11H{from:.1}z")
    };
    html! {
        svg role="img" aria-label="Height, speed and contact" viewBox="-102 -24 940 262" {
            (panel(0.0, "z, m", colour, spans.iter().map(|span| (middle(span.ticks[0]), span.height)).collect()))
            (panel(PANEL + 12.0, "m/s", colour, spans.iter().map(|span| (middle(span.ticks[0]), span.speed)).collect()))
            @for (lane, (name, fill)) in LANES.into_iter().enumerate() {
                @let (top, runs) = (160 + 14 * lane, spans.chunk_by(|a, b| a.contact[lane] == b.contact[lane]));
                text x="-100" y=(top + 10) { (name) }
                path fill=(fill) d={ @for run in runs.filter(|run| run[0].contact[lane]) { (bar(top, run)) } } {}
            }
            text x="-100" y="232" { "tick" }
            @for tick in round_numbers(first.into(), last.into(), 10).filter(|tick| tick.fract() == 0.0) {
                text x=(middle(tick as u32).round()) y="232" text-anchor="middle" { (tick) }
            }
            @for (tick, label, title) in marks {
                path d={ "M" (middle(*tick).round()) " 0v216" } stroke="#c4162a" stroke-dasharray="3" {}
                (mark(middle(*tick), -12.0, label, title, None))
            }
        }
    }
}

/// A band from the least to the greatest value at each x, which is a line where nothing was thinned.
fn panel(top: f32, name: &str, colour: &str, ranges: Vec<(f32, [f32; 2])>) -> Markup {
    let [low, high] = ranges.iter().map(|&(_, range)| range).reduce(widened).unwrap_or_default();
    let margin = (high - low) * 0.08 + 0.05;
    let y = |value: f32| top + PANEL * (high + margin - value) / (high - low + 2.0 * margin);
    let edge = |end: usize| ranges.iter().map(move |(x, range)| format!("{x:.0},{:.1} ", y(range[end])));
    let points: String = edge(1).chain(edge(0).rev()).collect();
    html! {
        rect y=(top) width=(WIDTH) height=(PANEL) fill="#f4f6f8" {}
        text x="-100" y=(top + PANEL / 2.0 + 4.0) { (name) }
        @for number in round_numbers((low - margin).into(), (high + margin).into(), 4) {
            path d={ "M0 " (y(number as f32).round()) "h" (WIDTH) } stroke="#dde" {}
            text x="-6" y=(y(number as f32).round() + 4.0) text-anchor="end" { (number) }
        }
        polygon points=(points) fill=(colour) stroke=(colour) stroke-width="1.5" {}
    }
}
