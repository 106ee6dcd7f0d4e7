//! Plans of geometry, drawn as SVG.

use maud::{Markup, html};
use surefoot::Vec3;
use surefoot::geometry::Aabb;
use surefoot::observe::Obstacle;

use crate::level::polygons::{Class, Polygon};
use crate::support::html::key;

/// The size of a plan's picture, without its margins for the axes.
const WIDTH: f32 = 880.0;
const HEIGHT: f32 = 560.0;
/// The most polygons that one call draws.
const MAX_POLYGONS: usize = 5000;

/// Round numbers from `low` to `high`, no more than about `most` of them.
pub(crate) fn round_numbers(low: f64, high: f64, most: u32) -> impl Iterator<Item = f64> {
    let sizes = (-3..12).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * libm::exp10(f64::from(power))));
    let size = sizes.into_iter().find(|size| size * f64::from(most) >= high - low).unwrap_or(f64::MAX);
    let numbers = (0..=most).map(move |place| ((low / size).ceil() + f64::from(place)) * size);
    numbers.take_while(move |&number| number <= high).map(|number| (number * 1000.0).round() / 1000.0)
}

/// A view from above, with north at the top. What is added later is drawn over what was added before.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    view: Aabb,
    /// Pixels to the metre.
    scale: f32,
    drawn: Vec<Markup>,
    omitted: usize,
    marked: Vec<(f32, f32)>,
}

impl Plan {
    /// A plan that shows at least this box. Its top is where buildings are cut open.
    pub fn new(wanted: Aabb) -> Self {
        let (size, middle) = (wanted.max - wanted.min, (wanted.min + wanted.max) * 0.5);
        let wider = |a: f32, b: f32| if a > b { a } else { b };
        let scale = 1.0 / wider(wider(size.x / WIDTH, size.y / HEIGHT), 0.001);
        let half = Vec3::new(WIDTH / scale, HEIGHT / scale, size.z) * 0.5;
        Self {
            view: Aabb { min: middle - half, max: middle + half },
            scale,
            drawn: Vec::new(),
            omitted: 0,
            marked: Vec::new(),
        }
    }

    fn pixel(&self, point: Vec3) -> (f32, f32) {
        ((point.x - self.view.min.x) * self.scale, (self.view.max.y - point.y) * self.scale)
    }

    /// The points as a list, without those that lie within a pixel of the last.
    fn points(&self, points: &[Vec3]) -> String {
        let mut pixels: Vec<_> = points.iter().map(|&point| self.pixel(point)).collect();
        pixels.dedup_by(|a, b| (a.0 - b.0).abs() < 1.0 && (a.1 - b.1).abs() < 1.0);
        pixels.iter().map(|(x, y)| format!("{x:.0},{y:.0}")).collect::<Vec<_>>().join(" ")
    }

    /// Draws terrain, then floors from the lowest, then walls. Ceilings are left out, and all else but terrain that
    /// lies above the view. Of more than 5,000 polygons, the largest are drawn.
    pub fn polygons(&mut self, polygons: &[Polygon]) {
        let is_terrain = |polygon: &Polygon| matches!(polygon.obstacle, Obstacle::Terrain(_));
        let breadth = |bounds: &Aabb| (bounds.max - bounds.min).level().length() * self.scale;
        let mut seen: Vec<_> = polygons.iter().map(|each| (each, Aabb::around(each.corners.iter().copied()))).collect();
        seen.retain(|(polygon, bounds @ Aabb { min, max })| {
            let Aabb { min: low, max: high } = self.view;
            let is_within = min.x <= high.x && max.x >= low.x && min.y <= high.y && max.y >= low.y;
            let is_cut_away = polygon.class == Class::Ceiling || (min.z > high.z && !is_terrain(polygon));
            is_within && !is_cut_away && breadth(bounds) >= 1.5
        });
        seen.sort_by(|a, b| breadth(&b.1).total_cmp(&breadth(&a.1)));
        self.omitted += seen.len().saturating_sub(MAX_POLYGONS);
        seen.truncate(MAX_POLYGONS);
        let layer = |polygon: &Polygon| (!is_terrain(polygon), polygon.class == Class::Wall);
        seen.sort_by(|a, b| layer(a.0).cmp(&layer(b.0)).then(a.1.max.z.total_cmp(&b.1.max.z)));
        for (polygon, bounds) in seen {
            let class = match polygon.class {
                // The walls of a lower storey would look like walls of this one.
                Class::Wall if bounds.max.z < self.view.min.z => continue,
                Class::Wall if !is_terrain(polygon) => "wall",
                Class::Walkable if is_terrain(polygon) => "walkable",
                Class::Walkable => "floor",
                Class::Water => "water",
                _ => "steep",
            };
            self.drawn.push(html! { polygon class=(class) points=(self.points(&polygon.corners)) {} });
        }
    }

    /// Draws a line in a CSS colour, with a ring at its start. The title shows under the pointer.
    pub fn path(&mut self, points: &[Vec3], colour: &str, title: &str) {
        let Some((x, y)) = points.first().map(|&first| self.pixel(first)) else { return };
        self.drawn.push(html! {
            g stroke=(colour) stroke-width="2" stroke-linejoin="round" {
                title { (title) }
                polyline fill="none" points=(self.points(points)) {}
                circle cx=(x.round()) cy=(y.round()) r="3" fill="#fff" {}
            }
        });
    }

    /// Draws a red spot with a label of up to three characters, or a dot for none. The title shows under the pointer.
    pub fn mark(&mut self, point: Vec3, label: &str, title: &str) {
        let (x, y) = self.pixel(point);
        self.drawn.push(mark(x, y, label, title, None));
    }

    /// A [`mark`](Self::mark) in a CSS colour. It stands aside from one that is there already.
    pub fn coloured_mark(&mut self, point: Vec3, label: &str, title: &str, colour: &str) {
        let (mut x, y) = self.pixel(point);
        if self.marked.iter().any(|&(u, v)| (u - x).abs() < 10.0 && (v - y).abs() < 10.0) {
            x += 18.0;
        }
        self.marked.push((x, y));
        self.drawn.push(mark(x, y, label, title, Some(colour)));
    }

    /// The picture, with its axes in metres and its key, as HTML for a page.
    pub fn finish(self) -> Markup {
        let Aabb { min, max } = self.view;
        let colours = ["#e1ead6", "#e9e2d3", "#f2cf9b", "#39424b", "#b9d9f0"];
        html! {
            svg role="img" aria-label="Plan" viewBox={ "-52 -8 940 " (HEIGHT + 30.0) } {
                svg width=(WIDTH) height=(HEIGHT) { @for shape in &self.drawn { (shape) "\n" } }
                rect width=(WIDTH) height=(HEIGHT) fill="none" stroke="#889" {}
                @for x in round_numbers(min.x.into(), max.x.into(), 12) {
                    text x=(self.pixel(Vec3::X * x as f32).0.round()) y=(HEIGHT + 16.0) text-anchor="middle" { (x) }
                }
                @for y in round_numbers(min.y.into(), max.y.into(), 8) {
                    text x="-6" y=(self.pixel(Vec3::Y * y as f32).1.round() + 4.0) text-anchor="end" { (y) }
                }
            }
            (key(colours.into_iter().zip(["walkable terrain", "walkable floor", "too steep", "wall", "water"])))
            @if self.omitted > 0 { p { "The " (self.omitted) " smallest polygons are not drawn." } }
        }
    }
}

pub(crate) fn mark(x: f32, y: f32, label: &str, title: &str, colour: Option<&str>) -> Markup {
    html! {
        g.mark transform=(format!("translate({x:.0} {y:.0})")) {
            title { (title) }
            circle style=[colour.map(|colour| format!("fill:{colour}"))] r=(if label.is_empty() { 4 } else { 10 }) {}
            text y="4" { (label) }
        }
    }
}
