//! Shortcut: sub-steps in the air that can meet nothing are not tested. Only their additions are made, in order.

use super::Tuned;
use super::culling::bodies_in_reach;
use crate::fast::Shortcut;
use crate::level::{CellGeometry, LoadedBlock, Placed};
use crate::math::fast::{Ray, Span};
use crate::math::{
    BLOCK_SIZE, CELL_SIZE, CellId, Footprint, Plane, Position, Quat, Sphere, Vec3, floor, greatest, least,
};
use crate::observe::Obstacle;
use crate::sweep::placed_mesh::PlacedMesh;
use crate::sweep::probe::Pose;
use crate::sweep::travel::Plan;
use crate::sweep::{Occupants, Strategy, Sweep, Traits};
use crate::verdict::Verdict;

/// How far it looks at once: in sub-steps, whose roundings add up, and in metres over the map.
const MOST_SUB_STEPS: f32 = 2048.0;
const MOST_METRES: f32 = 48.0;
/// For the tests' own ε and rounding, which coordinates up to `RANGE` keep within it.
const MARGIN: f32 = 0.005;
const RANGE: f32 = 4096.0;

impl<'a, O: Occupants> Sweep<'a, O, Tuned> {
    /// Takes the next sub-steps that are surely empty, and returns how many. If none, it says when to ask again.
    #[inline(never)]
    pub(super) fn cross_empty_space(&mut self, plan: &Plan, done: u32, [from, to]: [Quat; 2]) -> u32 {
        let (found, left) = (&self.found, plan.count - done);
        let is_free = found.sliding_normal.is_none() & found.collision_normal.is_none() & (found.stationary == 0);
        // A shorter sub-step might not count as progress (S10.1).
        let is_plain = is_free & self.probe.pose.has_cell & (plan.each.length_squared() > 4e-6);
        let ahead = least(least(left as f32, MOST_SUB_STEPS), greatest(MOST_METRES / plan.each.level().length(), 1.0));
        let first = (is_plain && self.strategy.0.has(Shortcut::EmptySpace))
            .then(|| self.first_hazard(plan.each, done, ahead, to));
        let (first, is_alone) = first.flatten().unwrap_or((Span { enter: 0.0, exit: 1.0 }, false));
        // The last whole number before the hazard.
        let count = (first.enter as u32)
            .saturating_sub(u32::from((first.enter as u32) as f32 == first.enter))
            .min(ahead as u32);
        self.cache.busy_until = done + if first.is_empty() { 0 } else { (first.exit as u32).max(1) };
        if count == 0 {
            return 0;
        }
        Shortcut::EmptySpace.count_use();

        let share = |number: u32| number as f32 / plan.count as f32;
        if count > 1 {
            let origin = &mut self.probe.pose.position.origin;
            *origin = (1..count).fold(*origin, |origin, _| origin + plan.each);
            self.turn_probe(from, to, share(done + count - 1));
            self.accept();
            self.probe = self.accepted;
        }
        // The last finds its cells, as an insert that meets nothing does.
        self.turn_probe(from, to, share(done + count));
        self.probe.shift(if count == left { plan.last } else { plan.each });
        if is_alone {
            self.scratch.cells.set_one(self.probe.cell());
            self.cache.listed = None;
        } else {
            let containing = Tuned::list_cells(self);
            self.enter(containing);
        }
        self.validate(Verdict::Ok);
        count
    }

    /// A ball that holds the spheres for so many sub-steps, however far they turn.
    #[inline(always)]
    fn ray(&self, each: Vec3, count: f32, to: Quat) -> Option<Ray> {
        let (pose, mover) = (&self.accepted.pose, self.mover);
        let ([foot, head, _], origin) = (pose.arms, pose.position.origin);
        let mut radius =
            (head - foot).length() / 2.0 + greatest(mover.foot.radius, mover.head.unwrap_or(mover.foot).radius);
        if !to.has_bits_of(pose.position.rotation) {
            let turned = Pose::new(mover, Position { rotation: to, ..pose.position }, true).arms;
            radius += greatest((turned[0] - foot).length(), (turned[1] - head).length());
        }
        let Vec3 { x, y, z } = origin.abs() + each.abs() * count;
        let size = greatest(greatest(x, y), z);
        let drift = count * size * f32::EPSILON;
        let margin = if Shortcut::EmptySpace.has_planted_fault() { -0.05 } else { MARGIN + drift };
        (size + radius < RANGE).then(|| Ray::new(origin + (foot + head) * 0.5, each, 1.004 * radius + margin))
    }

    /// The first span of the next sub-steps in which something may object, or the cell list may take in a room; and
    /// whether until then the list is the probe's own cell alone.
    #[inline(always)]
    fn first_hazard(&self, each: Vec3, done: u32, ahead: f32, to: Quat) -> Option<(Span, bool)> {
        let (home, ray) = (self.probe.cell(), self.ray(each, ahead, to)?);
        // How far the foot's centre may be from the ball's.
        let arm = ray.radius - self.mover.foot.radius;
        let loaded = self.scene.level.loaded(home.block())?;
        let mut span = Span { enter: 0.0, exit: ahead };
        // Nothing, until the end.
        let mut first = Span { enter: ahead + 0.5, exit: 0.0 };
        if let Some(CellGeometry::Room(room)) = loaded.block.geometry(home) {
            // The inside of a room is convex.
            let is_inside = |time| room.surely_holds(Sphere::new(ray.from + each * time, ray.radius), arm);
            is_inside(1.0).then_some(())?;
            while span.exit > 1.0 && !is_inside(span.exit) {
                span.exit = greatest((span.exit / 2.0) as u32 as f32, 1.0);
                first.enter = span.exit + 0.5;
            }
            self.find_first_in(loaded, home, &ray, Span { enter: 1.0, ..span }, &mut first)?;
            return Some((first, true));
        }

        if home.inside().holds(ray.bounds(span).into()) {
            self.find_first_in(loaded, home, &ray, Span { enter: 1.0, ..span }, &mut first)?;
            return Some((first, true));
        }

        // The foot's centre must stay in the block, whose space it is in; unless it falls straight, and so has settled.
        if done < 2 || each.level() != Vec3::ZERO || !to.has_bits_of(self.accepted.pose.position.rotation) {
            let mut centre = ray;
            centre.radius = arm;
            for (normal, d) in [(Vec3::X, 0.0), (Vec3::Y, 0.0), (-Vec3::X, BLOCK_SIZE), (-Vec3::Y, BLOCK_SIZE)] {
                first.keep_first(centre.behind(span, Plane { normal, d }));
            }
        }
        (first.enter > 1.0).then_some(())?;
        (span.exit, first.exit) = (least(ahead, first.enter), 0.0);
        let (bounds, (west, south), (column, row)) = (ray.bounds(span), home.block().grid(), home.column_and_row());
        let cells = |low: f32, high: f32| floor(f64::from(low / CELL_SIZE))..floor(f64::from(high / CELL_SIZE)) + 1;
        let (columns, rows) = (cells(bounds.min.x, bounds.max.x), cells(bounds.min.y, bounds.max.y));
        (columns.contains(&column) && rows.contains(&row)).then_some(())?;

        for column in columns {
            for cell in rows.clone().filter_map(|row| CellId::at_grid(west + column, south + row)) {
                let there = ray.moved(cell.offset_to(home));
                let over = there.within(span, cell.inside().grown(MARGIN).column());
                if let Some(loaded) =
                    self.scene.level.loaded(cell.block()).filter(|_| !over.is_empty() && over.enter < first.enter + 1.0)
                {
                    // Another block's rooms are sought in this one's space (W9.4).
                    if cell.block() != home.block()
                        && let Some(building) = loaded.block.building(cell)
                    {
                        building.find_first(&loaded.block, &ray, span, &mut first);
                    }
                    // The cell that the probe has just left is still asked (S5.1).
                    let asked = Span { enter: greatest(over.enter, 1.0), exit: least(over.exit + 2.0, span.exit) };
                    self.find_first_in(loaded, cell, &there, asked, &mut first)?;
                }
            }
        }
        Some((first, false))
    }

    fn find_first_in(&self, loaded: &LoadedBlock, cell: CellId, ray: &Ray, span: Span, first: &mut Span) -> Option<()> {
        let (block, home) = (&*loaded.block, cell.block());
        let geometry = block.geometry(cell)?;
        (!self.mover.is_subject_to_barriers() || block.keeper(cell, geometry).is_none()).then_some(())?;
        let in_mesh = |placed: PlacedMesh, first: &mut Span| {
            let local = ray.moved(placed.block.offset_to(home)).localized(placed.transform, placed.scale);
            placed.mesh.find_first(&local, span, first);
        };
        match geometry {
            CellGeometry::Room(room) => {
                in_mesh(
                    PlacedMesh::fixture(Obstacle::Room(cell), cell, room.def.shape.walls(), &room.transform),
                    first,
                );
            }
            CellGeometry::Land { square, building } => {
                (!block.is_sea() || self.mover.traits.intersects(Traits::VIEWER | Traits::MISSILE)).then_some(())?;
                square.inspect(|square| square.find_first(cell.corner(), ray, span, first));
                building.inspect(|building| building.find_first(block, ray, span, first));
                if let Some((mesh, transform)) = building.and_then(|building| building.shell.as_ref()) {
                    in_mesh(PlacedMesh::fixture(Obstacle::Shell(cell), cell, mesh, transform), first);
                }
            }
        }

        let on_map = ray.moved(home.corner());
        let area = Footprint::from(on_map.bounds(span));
        let is_met =
            |footprint: Footprint| footprint.meets(area) && !on_map.within(span, footprint.column()).is_empty();
        let in_bounds = |object: &Placed, first: &mut Span| first.keep_first(on_map.within(span, object.bounds()));
        for entry in loaded.fixed(cell).iter().filter(|entry| is_met(entry.footprint)) {
            let object = self.scene.level.object(entry).placed();
            if object.model.has_mesh() {
                let name = Obstacle::Fixed(entry.block, entry.index);
                PlacedMesh::parts(name, &object, object.position.cell.block()).for_each(|part| in_mesh(part, first));
            } else {
                in_bounds(&object, first);
            }
        }
        let occupants = self.scene.occupants;
        for &slot in bodies_in_reach(occupants, self.mover, self.strategy.0, cell, area) {
            if is_met(occupants.footprint(slot))
                && Some(slot) != self.mover.slot
                && let Some(other) = occupants.occupant(slot)
                && !self.mover.passes_through(other.traits, Some(other.id))
            {
                in_bounds(&other.placed, first);
            }
        }
        Some(())
    }
}
