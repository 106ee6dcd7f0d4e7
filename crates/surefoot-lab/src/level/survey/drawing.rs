//! An architect's plan, in metres: it is cut over the floor, so doorways are open and roofs are gone. It zooms with no
//! script, and its marks and lines keep their size on any screen.

use std::collections::BTreeSet;

use maud::{Markup, html};
use surefoot::geometry::Aabb;
use surefoot::{Plane, Vec3};

use super::faces::cut;
use crate::level::plan::round_numbers;
use crate::level::polygons::{Class, Polygon};

/// How far over the floor the walls are cut, in metres.
const CUT: f32 = 1.0;
/// The most polygons and walls in one plan.
const MAX_SHAPES: usize = 20_000;

/// In the order of drawing.
pub(super) const KEY: [(&str, &str); 5] = [
    ("#e9e2d3", "floor"),
    ("#b9d9f0", "water"),
    ("#f2cf9b", "too steep"),
    ("#b4b9bd", "not reached"),
    ("#39424b", "wall"),
];

pub(super) const STYLE: &str = "body{overflow-wrap:anywhere}pre{white-space:pre-wrap}\
.plan label{display:inline-block;padding:8px 12px 8px 2px}\
.window{overflow:auto;max-height:85vh;border:1px solid #889}\
.sheet{position:relative;margin:auto;width:calc(var(--zoom,1)*min(100%,var(--aspect)*80vh))}\
.plan:has([value='2']:checked){--zoom:2}.plan:has([value='4']:checked){--zoom:4}\
.plan:has([value='8']:checked){--zoom:8}\
.sheet svg{display:block;width:100%}.sheet path{vector-effect:non-scaling-stroke;stroke-linejoin:round}\
.sheet>*:not(svg){position:absolute;transform:translate(-50%,-50%);white-space:nowrap}\
.sheet small{color:#48525c;background:#fffc;font-size:11px}\
.sheet span>*,.spot{display:inline-block;min-width:22px;border-radius:12px;border:1px solid #fff;color:#fff;\
font:bold 12px/22px system-ui,sans-serif;text-align:center;text-decoration:none}\
.finding{padding:8px 0;border-bottom:1px solid #dde}.finding:target{background:#fff6d5}";

pub(super) struct Drawing {
    view: Aabb,
    /// The outlines of each entry of the key.
    layers: [BTreeSet<String>; 5],
    omitted: usize,
    paths: Vec<Markup>,
    marks: Vec<(Vec3, Markup)>,
}

/// With y turned over, as SVG has it.
fn outline(points: &[Vec3]) -> String {
    let pairs: Vec<_> = points.iter().map(|point| format!("{:.2} {:.2}", point.x, -point.y)).collect();
    format!("M{}", pairs.join(" "))
}

impl Drawing {
    /// One that shows some points, if there are any.
    pub fn around(points: impl Iterator<Item = Vec3>) -> Option<Self> {
        let mut points = points.peekable();
        points.peek()?;
        let Aabb { min, max } = Aabb::around(points);
        let margin = Vec3::new(1.0, 1.0, 0.0) * (2.0 + 0.06 * (max - min).level().length());
        let (layers, omitted, paths, marks) = Default::default();
        Some(Self { view: Aabb { min: min - margin, max: max + margin }, layers, omitted, paths, marks })
    }

    fn add(&mut self, layer: usize, points: &[Vec3]) {
        let (Aabb { min, max }, view) = (Aabb::around(points.iter().copied()), self.view);
        if min.x > view.max.x || max.x < view.min.x || min.y > view.max.y || max.y < view.min.y {
            return;
        }
        if self.layers.iter().map(BTreeSet::len).sum::<usize>() < MAX_SHAPES {
            self.layers[layer].insert(outline(points));
        } else {
            self.omitted += 1;
        }
    }

    /// Draws a floor if it comes within some metres of the ground's height, and a wall where it is cut.
    pub fn polygon(&mut self, polygon: &Polygon, ground: f32, within: f32) {
        let Aabb { min, max } = Aabb::around(polygon.corners.iter().copied());
        match [Class::Walkable, Class::Water, Class::TooSteep].iter().position(|&class| class == polygon.class) {
            Some(layer) if min.z < ground + within && max.z > ground - within => self.add(layer, &polygon.corners),
            Some(_) => {}
            None => cut(polygon, Plane::through(Vec3::Z * (ground + CUT), Vec3::Z))
                .into_iter()
                .for_each(|it| self.add(4, &it)),
        }
    }

    /// Marks the square metre round a point as not reached.
    pub fn shade(&mut self, point: Vec3) {
        self.add(3, &[(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(|(x, y)| point + Vec3::new(x, y, 0.0)));
    }

    pub fn path(&mut self, points: &[Vec3], colour: &str) {
        if !points.is_empty() {
            self.paths.push(html! { path fill="none" stroke=(colour) stroke-width="1.5" d=(outline(points)) {} });
        }
    }

    pub fn mark(&mut self, point: Vec3, label: Markup) {
        self.marks.push((point, label));
    }

    pub fn finish(self) -> Markup {
        let (Aabb { min, max }, size) = (self.view, self.view.max - self.view.min);
        let left = |x: f32| format!("left:{:.2}%;", 100.0 * (x - min.x) / size.x);
        let top = |y: f32| format!("top:{:.2}%;", 100.0 * (max.y - y) / size.y);
        let numbers = |low: f32, high: f32| {
            let margin = 0.05 * (high - low);
            round_numbers((low + margin).into(), (high - margin).into(), 8).map(|number| number as f32)
        };
        let view = format!("{:.2} {:.2} {:.2} {:.2}", min.x, -max.y, size.x, size.y);
        let are_close = |a: Vec3, b: Vec3| (a - b).level().length() < 0.01 * size.x;
        html! { form.plan {
            "Zoom "
            @for zoom in [1, 2, 4, 8] {
                label { input type="radio" name="zoom" value=(zoom) checked[zoom == 1]; (zoom) "×" }
            }
            div.window tabindex="0" { div.sheet style=(format!("--aspect:{:.3}", size.x / size.y)) {
                svg role="img" aria-label="Plan" viewBox=(view) {
                    @for ((colour, _), layer) in KEY.iter().zip(&self.layers) {
                        @let outlines = layer.iter().map(String::as_str).collect::<String>();
                        path fill=(colour) stroke=(colour) stroke-width="1.5" d=(outlines) {}
                    }
                    @for path in &self.paths { (path) }
                }
                @for x in numbers(min.x, max.x) { small style={ (left(x)) "top:9px" } { (x) } }
                @for y in numbers(min.y, max.y) { small style={ (top(y)) "left:14px" } { (y) } }
                @for (index, (point, label)) in self.marks.iter().enumerate() {
                    // One that would hide another stands aside.
                    @let under = self.marks[..index].iter().filter(|it| are_close(it.0, *point)).count();
                    span style={ (left(point.x)) (top(point.y)) "margin-left:" (20 * under) "px" } { (label) }
                }
            } }
            @if self.omitted > 0 { p { "Shapes that are not drawn: " (self.omitted) "." } }
        } }
    }
}
