//! The funnel algorithm: pulling a way through a row of links taut.

use surefoot::{Position, Vec3};

use crate::math::{Point, cross, seen_from};

/// The corners of the shortest line from `start` that passes between each pair, left and right. The last pair is a
/// point, and is the last corner.
pub(crate) fn pull_taut(start: Position, pairs: &[[Point; 2]]) -> Vec<Point> {
    let level = |point: Point| seen_from(start.cell.block(), point).level();
    let (mut corners, mut apex, mut next) = (Vec::new(), start.origin.level(), 0);
    // Each side of the funnel, as a direction from the apex, with the pair that it comes from.
    let mut sides: Option<[(Vec3, usize); 2]> = None;
    while let Some(pair) = pairs.get(next) {
        let ends = pair.map(|end| (level(end) - apex, next));
        let ([(left, _), (right, _)], mut corner) = (ends, None);
        match &mut sides {
            // A pair on which the apex lies holds nothing back.
            None if cross(left, right).abs() < 1e-4 && left.dot(right) < 1e-4 => {}
            None => sides = Some(ends),
            Some(sides) => {
                for (side, inward) in [(0, -1.0), (1, 1.0)] {
                    let (end, own, other) = (ends[side].0, sides[side].0, sides[1 - side].0);
                    let is_behind = cross(own, end) == 0.0 && own.dot(end) <= 0.0;
                    if is_behind {
                        corner = Some((sides[side].1, side));
                    } else if inward * cross(own, end) >= 0.0 && inward * cross(other, end) > 0.0 {
                        corner = Some((sides[1 - side].1, 1 - side));
                    } else if inward * cross(own, end) >= 0.0 {
                        sides[side] = ends[side];
                    }
                    if corner.is_some() {
                        break;
                    }
                }
            }
        }
        if let Some((pair, side)) = corner {
            corners.push(pairs[pair][side]);
            (apex, next, sides) = (level(pairs[pair][side]), pair, None);
        }
        next += 1;
    }
    corners.extend(pairs.last().map(|pair| pair[0]).filter(|last| corners.last() != Some(last)));
    corners
}
