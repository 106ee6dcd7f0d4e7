//! An animation between its frames. The step takes whole frames (M8.5), which a renderer must not show.

use super::Motion;
use super::sequence::{Animations, Playing};
use crate::level::Model;
use crate::math::{Frame, Quat};

impl Motion {
    /// The current clip, and its frame and the share of that frame some seconds ago, as far back as the clip goes.
    fn playhead(&self, ago: f32) -> Option<(&Playing, usize, f32)> {
        let clip = self.sequence.clips.first()?;
        let (low, length) = (f64::from(clip.low), f64::from(clip.high - clip.low) + 1.0);
        let into = self.sequence.counter - low - f64::from(clip.rate * ago);
        let into = if self.sequence.clips.len() == 1 { into.rem_euclid(length) } else { into.clamp(0.0, length) };
        let frame = (into as u16).min(clip.high - clip.low);
        Some((clip, usize::from(clip.low + frame), (into - f64::from(frame)) as f32))
    }

    /// The root motion of the part of a frame that had been played, but not yet taken, some seconds ago.
    pub fn untaken(&self, model: &Model, ago: f32) -> Frame {
        let Some((clip, frame, share)) = self.playhead(ago) else { return Frame::IDENTITY };
        let (animations, mut whole) = (Animations { model, table: self.table.as_deref() }, Frame::IDENTITY);
        self.sequence.add_frame(clip, animations.frames(clip.animation).get(frame), &mut whole);
        let share = if clip.rate < 0.0 { 1.0 - share } else { share };
        Frame { origin: whole.origin * share, rotation: Quat::IDENTITY.blend(whole.rotation, share) }
    }

    /// The two poses between which the body was some seconds ago, and how far it was from the first to the second.
    pub fn poses<'a>(&'a self, model: &'a Model, ago: f32) -> Option<([&'a [Frame]; 2], f32)> {
        let ((clip, frame, share), animations) =
            (self.playhead(ago)?, Animations { model, table: self.table.as_deref() });
        let pose = |clip: &Playing, frame: usize| Some(&animations.frames(clip.animation).get(frame)?.parts[..]);
        let next = match self.sequence.clips.get(1) {
            _ if frame < usize::from(clip.high) => pose(clip, frame + 1),
            None => pose(clip, clip.low.into()),
            Some(next) if clip.rate > 0.0 => pose(next, (if next.rate < 0.0 { next.high } else { next.low }).into()),
            Some(_) => pose(clip, frame),
        };
        Some(([pose(clip, frame)?, next?], share))
    }
}
