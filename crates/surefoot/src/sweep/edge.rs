//! What a walker does when it finds no ground ahead (S9).

use std::ops::ControlFlow::{Break, Continue};

use super::insert::Retry;
use super::probe::Limb;
use super::{Footing, Occupants, Strategy, Sweep, Traits};
use crate::math::{Sphere, Vec3};
use crate::observe::{EdgeResponse, Fact};
use crate::verdict::Verdict;

impl<O: Occupants, S: Strategy> Sweep<'_, O, S> {
    /// S9.1, on the state that the failed descent left.
    #[doc(alias("edge_slide", "EdgeSlide"))]
    pub(super) fn meet_edge(&mut self, drop: f32) -> Retry {
        let below = self.found.contact.map(|contact| contact.plane.normal);
        let response = match below {
            _ if self.footing != Footing::Walkable || !self.mover.is(Traits::EDGE_SLIDES) => EdgeResponse::WalkOff,
            Some(normal) if normal.z < self.allowance => EdgeResponse::CliffSlide,
            _ if self.support.is_some() => EdgeResponse::PrecipiceSlide,
            Some(_) => EdgeResponse::WalkOff,
            None => EdgeResponse::LookBack,
        };
        self.note(|_| Fact::Edge { response });
        if response == EdgeResponse::LookBack {
            self.look_back(drop);
        }
        self.restore();
        self.drop_contact();
        let attempt = match (response, below) {
            (EdgeResponse::WalkOff, _) => {
                self.support = None;
                return Break(Verdict::Ok);
            }
            (EdgeResponse::CliffSlide, Some(steep)) => {
                self.support = None;
                Continue(self.slide_along_cliff(steep))
            }
            _ => match self.slide_along_precipice(response == EdgeResponse::LookBack) {
                Verdict::Collided => Break(Verdict::Collided),
                verdict => Continue(verdict),
            },
        };
        self.found.edge = Some(response);
        attempt
    }

    /// Keeps the part of the move that runs along the edge of ground too steep to walk (S9.2).
    #[doc(alias("cliff_slide", "CliffSlide"))]
    fn slide_along_cliff(&mut self, steep: Vec3) -> Verdict {
        let meeting = steep.cross(self.found.last_known.map_or(Vec3::Z, |ground| ground.plane.normal));
        let Some(across) = Vec3::new(-meeting.y, meeting.x, 0.0).normalized() else { return Verdict::Ok };
        let outward = across.dot(self.travel_of(Limb::Foot));
        // Quirk: at the foot of a cliff this doubles the inward part, so that the sub-step ends up refused.
        let (distance, normal) = if outward > 0.0 { (-outward, -across) } else { (outward, across) };
        self.probe.shift(across * distance);
        self.record(normal, "S9.2");
        Verdict::Adjusted
    }

    /// S9.4: settles where the body stood, for the support record that this leaves.
    fn look_back(&mut self, drop: f32) {
        // Quirk: no block offset.
        self.probe.shift(self.accepted.foot() - self.probe.foot());
        self.settle(drop);
    }

    /// S9.3. After looking back, the record's sphere is where the body stood, so the probe's takes its place.
    #[doc(alias("precipice_slide", "PrecipiceSlide"))]
    fn slide_along_precipice(&mut self, looked_back: bool) -> Verdict {
        let Some(support) = self.support.take() else { return Verdict::Collided };
        let Sphere { centre, .. } = if looked_back { self.local_foot(&support.placed) } else { support.sphere };
        let Some(inward) = support.polygon.crossed_edge(centre, support.up) else { return Verdict::Collided };
        let normal = support.placed.transform.axes.rotate(inward);
        self.slide(Limb::Foot, if normal.dot(self.travel_of(Limb::Foot)) > 0.0 { -normal } else { normal })
    }
}
