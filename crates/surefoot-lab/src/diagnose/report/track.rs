//! One body's history, thinned to a bounded size as it grows.

use surefoot::{BodyRef, Position};

/// The most spans that a track keeps.
const MAX_SPANS: usize = 2048;
/// Faster than the cap on velocity and a run together, so that only a placement covers so much.
const LEAP_SPEED: f32 = 100.0;

/// Some ticks in a row. It keeps the extremes, so that thinning hides no spike.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub ticks: [u32; 2],
    /// Where the body was at the last of them.
    pub position: Position,
    pub height: [f32; 2],
    pub speed: [f32; 2],
    /// Whether at any of them it was on walkable ground, on a steep slope, in the air, and against a wall.
    pub contact: [bool; 4],
    /// Whether it was put somewhere else, rather than moved there.
    pub leapt: bool,
}

pub(super) fn widened(a: [f32; 2], b: [f32; 2]) -> [f32; 2] {
    [if b[0] < a[0] { b[0] } else { a[0] }, if b[1] > a[1] { b[1] } else { a[1] }]
}

impl Span {
    fn then(self, next: Self) -> Self {
        Self {
            ticks: [self.ticks[0], next.ticks[1]],
            position: next.position,
            height: widened(self.height, next.height),
            speed: widened(self.speed, next.speed),
            contact: std::array::from_fn(|lane| self.contact[lane] || next.contact[lane]),
            leapt: self.leapt || next.leapt,
        }
    }
}

/// The same ticks in at most so many spans.
pub(super) fn thinned(spans: &[Span], most: usize) -> Vec<Span> {
    spans.chunks(spans.len().div_ceil(most).max(1)).filter_map(|run| run.iter().copied().reduce(Span::then)).collect()
}

#[derive(Clone, Debug)]
pub(super) struct Track {
    pub start: Position,
    pub spans: Vec<Span>,
    pub distance: f64,
    /// The ticks in a span.
    stride: u32,
}

impl Track {
    pub fn new(start: Position) -> Self {
        Self { start, spans: Vec::new(), distance: 0.0, stride: 1 }
    }

    pub fn add(&mut self, tick: u32, seconds: f32, body: BodyRef) {
        let position = body.position();
        let moved = self.spans.last().map_or(0.0, |last| last.position.distance_to(&position));
        let leapt = moved > LEAP_SPEED * seconds;
        let speed = if leapt || moved == 0.0 { 0.0 } else { moved / seconds };
        self.distance += f64::from(speed * seconds);
        let (rests, walks) = (body.contact_plane().is_some(), body.is_on_walkable());
        let contact = [rests && walks, rests && !walks, !rests, body.sliding_normal().is_some()];
        let height = [position.origin.z; 2];
        let span = Span { ticks: [tick; 2], position, height, speed: [speed; 2], contact, leapt };
        match self.spans.last_mut() {
            Some(last) if tick.saturating_sub(last.ticks[0]) < self.stride => *last = last.then(span),
            _ => self.spans.push(span),
        }
        if self.spans.len() >= MAX_SPANS {
            (self.spans, self.stride) = (thinned(&self.spans, MAX_SPANS / 2), self.stride.saturating_mul(2));
        }
    }
}
