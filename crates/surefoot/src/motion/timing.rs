//! What a motion table would do, without playing it.

use super::Motion;
use super::playback::{Playback, TablePlayer};
use super::sequence::{Playing, Sequence};
use super::table::MotionTable;
use crate::level::{AnimationFrame, Hook, HookDirection};
use crate::math::{EPSILON, Vec3};
use crate::message::{MotionCommand, Slot};

/// How long a motion takes, and what happens when.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MotionTiming {
    /// Until an action is done, or until a stance or a looping motion has been reached.
    pub seconds: f32,
    /// The hooks that fire, each with its seconds from the start. A body acts on one at the end of that tick.
    pub hooks: Vec<(f32, Hook)>,
}

impl Motion {
    pub fn timing(&self, motion: Slot) -> Option<MotionTiming> {
        let playing = self.playback.as_ref()?;
        self.table.as_ref()?.timing(playing.style, Slot::new(playing.substate, playing.speed), motion)
    }
}

impl MotionTable {
    /// The timing of a motion that is played in a stance, from a looping state such as `READY` (M6, M8).
    ///
    /// `None` if the table has no such stance, state or motion.
    #[doc(alias("GetAnimationLength", "GetAttackFrames"))]
    pub fn timing(&self, style: MotionCommand, from: Slot, motion: Slot) -> Option<MotionTiming> {
        let mut sequence = Sequence::default();
        let (mut state, _) = Playback::start(self, &mut sequence)?;
        let mut player = TablePlayer { table: self, state: &mut state, sequence: &mut sequence, depth: 0 };
        player.play(style, 1.0)?;
        player.play(from.command, from.speed)?;
        player.sequence.remove_links(usize::MAX);
        let count = player.play(motion.command, motion.speed)?;
        let mut timing = MotionTiming::default();
        for clip in sequence.clips.iter().take(count as usize) {
            let (frames, frame_time) = (self.frames_of(clip), 1.0 / clip.rate.abs());
            let unwanted = if clip.rate < 0.0 { HookDirection::Forwards } else { HookDirection::Backwards };
            // A frame's hooks fire as it is left for the next, so the last one's never do (M8.6).
            for passed in 1..frames.len() {
                let frame = &frames[if clip.rate < 0.0 { frames.len() - passed } else { passed - 1 }];
                let fired = frame.hooks.iter().filter(|(when, _)| *when != unwanted);
                timing.hooks.extend(fired.map(|&(_, hook)| (timing.seconds + passed as f32 * frame_time, hook)));
            }
            timing.seconds += frames.len() as f32 * frame_time;
        }
        Some(timing)
    }

    fn frames_of(&self, clip: &Playing) -> &[AnimationFrame] {
        let animation = clip.animation.and_then(|key| self.def().animations.get(&key));
        animation.map_or(&[], |animation| &animation.frames()[usize::from(clip.low)..=usize::from(clip.high)])
    }

    /// The mean velocity and spin of a looping motion or a modifier at speed 1, in the body's axes.
    pub(crate) fn pace(&self, style: MotionCommand, command: MotionCommand) -> (Vec3, Vec3) {
        let record = self.cycle(style, command).or_else(|| self.cycle(self.default_style(), command));
        let mut sequence = Sequence::default();
        sequence.add(self, record.or_else(|| self.modifier(style, command)), 1.0);
        let looping = sequence.clips.last().filter(|clip| clip.rate.abs() > EPSILON);
        let root = looping.map_or(Vec3::ZERO, |clip| {
            let frames = self.frames_of(clip);
            let whole = frames.iter().filter_map(|frame| frame.root).fold(Vec3::ZERO, |sum, root| sum + root.origin);
            whole * (clip.rate / frames.len() as f32)
        });
        (root + sequence.velocity, sequence.omega)
    }
}
