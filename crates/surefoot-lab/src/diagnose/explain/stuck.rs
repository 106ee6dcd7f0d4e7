//! States that outlast the tick that caused them: in the wrong cell, lost, or on an invented floor.

use surefoot::observe::Fact;
use surefoot::{BodyRef, CellId, Plane, Position, Presence, World};

use super::blame::{Blame, outside_placements};
use super::closing::{NO_FLOOR, TickEnding};
use super::story::{Cause, Outcome};
use super::words::{self, place};

/// Each is worded in the tick that it begins, when its cause is at hand.
#[derive(Clone, Debug, Default)]
pub(super) struct StuckStates {
    /// Whether the body was there at the end of the last tick heard.
    is_known: bool,
    /// The cell whose id it has though its foot is elsewhere, and how that came about.
    stray: Option<(CellId, String)>,
    loss: Option<TickEnding>,
    /// The floor that is not there, and where it came from.
    floor: Option<(Plane, String)>,
}

impl StuckStates {
    pub fn follow(&mut self, tick: u32, facts: &[Fact], blame: &Blame, body: Option<BodyRef>, world: &World) {
        let Some(body) = body else { return *self = Self::default() };
        let is_heard = std::mem::replace(&mut self.is_known, true) || !facts.is_empty();
        let when = if is_heard { format!("at tick {tick}") } else { format!("by tick {tick}, the first heard") };
        if body.presence() == Presence::Lost {
            if self.loss.is_none() || facts.iter().any(|fact| matches!(fact, Fact::Placed { .. })) {
                self.loss = Some(self.explain_loss(&when, facts, body.position(), world));
            }
            (self.stray, self.floor) = (None, None);
            return;
        }
        self.loss = None;
        let cell = body.position().cell;
        let known = self.stray.take().filter(|(known, _)| *known == cell);
        self.stray =
            has_strayed(body, world).then(|| known.unwrap_or_else(|| (cell, explain_stray(&when, facts, cell))));
        let known = self.floor.take();
        self.floor = body.contact_plane().filter(|_| body.is_on_invented_floor()).map(|plane| {
            let known = known.filter(|(known, _)| *known == plane);
            known.unwrap_or_else(|| (plane, explain_floor(&when, is_heard, facts, blame, world)))
        });
    }

    fn explain_loss(&self, when: &str, facts: &[Fact], at: Position, world: &World) -> TickEnding {
        let last_move = facts.iter().rfind(|fact| matches!(fact, Fact::Placed { .. } | Fact::Swept { .. }));
        let (cause, how) = match (last_move, &self.stray) {
            _ if world.block(at.cell.block()).is_none() => {
                (Cause::NoCell, format!("Landblock {} is not loaded.", at.cell.block()))
            }
            (Some(Fact::Swept { .. }), Some((_, how))) => {
                (Cause::WrongCell, format!("{how} From that cell, this move found none that holds its foot."))
            }
            (Some(Fact::Swept { .. }), None) if at.cell.is_outdoor() => {
                (Cause::NoCell, "Its foot passed out of the loaded landblocks (S5.2).".to_owned())
            }
            (Some(Fact::Swept { .. }), None) => {
                (Cause::NoCell, format!("Its foot passed out of {}, and into no loaded cell (S5.2).", at.cell))
            }
            (Some(_), _) => {
                (Cause::NoCell, format!("It was put where neither {} nor a cell seen from it is (S11.1).", at.cell))
            }
            (None, _) => (Cause::NoCell, "No move of it was heard.".to_owned()),
        };
        let what = format!("lost at {}: it is in no loaded cell, and takes no steps (B6.1).", place(&at));
        let why = format!(" It was lost {when}. {how} A teleport into a loaded cell brings it back.");
        TickEnding { why, cause: Some(cause), ..TickEnding::new(Outcome::Lost, what) }
    }

    /// A loss outranks all else that the tick held.
    pub fn amend(&self, mut ending: TickEnding) -> TickEnding {
        if let Some(loss) = &self.loss {
            return loss.clone();
        }
        if let Some((plane, origin)) = &self.floor {
            ending.why = ending.why.replace(NO_FLOOR, "");
            ending.cause = Some(Cause::InventedFloor);
            ending.stuck += &format!(
                " It hangs on an invented floor at z = {:.3}, with nothing under it. {origin} \
                 Each refused move puts it back (S10.2); a teleport frees the body.",
                -plane.d
            );
        }
        if let Some((_, how)) = &self.stray {
            ending.cause.get_or_insert(Cause::WrongCell);
            ending.stuck += &format!(" {how} A move from there can lose it.");
        }
        ending
    }
}

/// Whether it has an interior's id, though its foot is not in that cell.
fn has_strayed(body: BodyRef, world: &World) -> bool {
    let (at, is_free) = (body.position(), body.presence() == Presence::InWorld && body.holder().is_none());
    let Some(foot) = body.model().def().spheres.first().filter(|_| is_free && !at.cell.is_outdoor()) else {
        return false;
    };
    let foot = Position { origin: at.frame().place(foot.centre * body.scale()), ..at };
    world.find_cell(foot).is_none_or(|found| found.cell != at.cell)
}

fn explain_stray(when: &str, facts: &[Fact], cell: CellId) -> String {
    if outside_placements(facts).any(|fact| matches!(fact, Fact::SettlingBegan { rising: true, .. })) {
        format!("A step up {when} took its foot out of {cell}, yet it kept that cell's id (the quirk of S5.2).")
    } else {
        format!("Its foot left {cell} {when}, yet it kept that cell's id.")
    }
}

fn explain_floor(when: &str, is_heard: bool, facts: &[Fact], blame: &Blame, world: &World) -> String {
    if facts.iter().any(|fact| matches!(fact, Fact::ContactPlane { rule: "S10.4", .. })) {
        let wedge = blame.guilty.as_ref().map(|met| format!(" against {}", words::obstacle(met.obstacle, world)));
        format!("It was invented {when}, when the body was wedged{} (S10.4).", wedge.unwrap_or_default())
    } else if is_heard {
        format!("It is the plane of something that went from under the body {when}.")
    } else {
        format!("It was invented for a wedged body (S10.4), or left by something that has gone, {when}.")
    }
}
