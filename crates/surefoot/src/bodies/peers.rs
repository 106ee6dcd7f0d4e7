//! The other bodies, as one body's motion sees them.

use super::Body;
use crate::math::BodyId;
use crate::motion::{Peers, Sighting, Tracker};

/// Every slot but one.
pub(crate) struct Others<'a> {
    before: &'a mut [Option<Box<Body>>],
    after: &'a mut [Option<Box<Body>>],
}

impl<'a> Others<'a> {
    #[inline]
    pub(super) fn split(bodies: &'a mut [Option<Box<Body>>], slot: u32) -> (&'a mut Body, Self) {
        let (before, rest) = bodies.split_at_mut(slot as usize);
        let [Some(body), after @ ..] = rest else { unreachable!("a slot in use holds a body") };
        (body, Self { before, after })
    }

    fn place_after(&self, id: BodyId) -> usize {
        (id.slot as usize).wrapping_sub(self.before.len() + 1)
    }
}

impl Peers for Others<'_> {
    fn sight(&self, id: BodyId) -> Option<Sighting> {
        let body = self.before.get(id.slot as usize).or(self.after.get(self.place_after(id)))?.as_ref();
        body.filter(|body| body.id == id).map(|body| Sighting {
            position: body.state.position,
            radius: body.model.def().radius * body.state.scale,
            height: body.model.def().height * body.state.scale,
            holder: body.grip.map(|grip| grip.holder),
        })
    }

    fn tracker(&mut self, id: BodyId) -> Option<&mut Tracker> {
        let place = self.place_after(id);
        let body = self.before.get_mut(id.slot as usize).or(self.after.get_mut(place))?.as_mut();
        body.filter(|body| body.id == id).map(|body| body.motion_mut().tracker.get_or_insert_default())
    }
}
