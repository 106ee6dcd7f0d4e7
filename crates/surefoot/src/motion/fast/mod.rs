//! Shortcut: most steps begin and end within one clip, whose animation is kept at hand.

use std::sync::Arc;

use super::sequence::{Animations, Playing};
use super::{Cue, Motion};
use crate::fast::{Shortcut, Shortcuts};
use crate::level::{Animation, HookDirection, Model};
use crate::math::{EPSILON, Frame, Quat, Vec3, greatest};

/// The most frames that a step passes by this way.
const FRAMES: usize = 4;

#[derive(Clone, Debug, Default)]
pub(super) struct ClipCache {
    key: Option<u32>,
    /// It has no root motion and no hooks.
    is_still: bool,
    /// None if any frame's root turns.
    animation: Option<Arc<Animation>>,
    is_known: bool,
    /// The spin of one frame, and the offset's rotation after each count of frames.
    spin: Vec3,
    turns: [Quat; FRAMES],
}

impl ClipCache {
    #[cold]
    fn fill(&mut self, animations: Animations, key: Option<u32>) {
        let animation = animations.get(key);
        let frames = animation.map_or(&[][..], |animation| animation.frames());
        let turns = frames.iter().filter_map(|frame| frame.root).any(|root| root.rotation != Quat::IDENTITY);
        self.is_still = frames.iter().all(|frame| frame.root.is_none() && frame.hooks.is_empty());
        (self.key, self.is_known, self.animation) = (key, true, animation.filter(|_| !turns).cloned());
    }

    #[inline(always)]
    fn turns(&mut self, spin: Vec3) -> &[Quat; FRAMES] {
        if <[f32; 3]>::from(spin).map(f32::to_bits) != <[f32; 3]>::from(self.spin).map(f32::to_bits) {
            let mut rotation = Quat::IDENTITY;
            for turn in &mut self.turns {
                rotation = rotation.spun(rotation.rotate(spin));
                *turn = rotation;
            }
            self.spin = spin;
        }
        &self.turns
    }
}

impl Motion {
    /// The current clip and the counter after a time, unless the clip stands still or comes to its end.
    #[inline(always)]
    fn counter_after(&self, time: f32) -> Option<(Playing, f64)> {
        let (clip, counter) = (*self.sequence.clips.first()?, self.sequence.counter);
        let moved = clip.rate * time;
        let after = counter + f64::from(moved);
        let is_within = |at: f64| (at >= f64::from(clip.low)) & (at < f64::from(clip.high) + 1.0);
        ((clip.rate.abs() > EPSILON) & (moved != 0.0) & is_within(counter) & is_within(after)).then_some((clip, after))
    }

    /// Whether its clip moves nothing, and it has nothing to do in the step's tail but to report to its watchers.
    #[inline(always)]
    pub fn is_idle(&self) -> bool {
        (self.cache.is_still & self.order.is_none() & self.sticky.is_none() & self.has_interpreter)
            && matches!(self.sequence.clips[..], [clip] if clip.animation == self.cache.key)
            && self.sequence.velocity == Vec3::ZERO
            && (self.sequence.omega == Vec3::ZERO || Shortcut::Idle.has_planted_fault())
            && !self.has_ready_motion()
    }

    /// Plays on for a body that is idle, round its loop too (M8.7). Returns false, having played nothing, if it cannot.
    #[inline(always)]
    pub fn play_idly(&mut self, time: f32, step_time: f64) -> bool {
        let &[clip] = &self.sequence.clips[..] else { return false };
        let (mut after, end) = (self.sequence.counter + f64::from(clip.rate * time), f64::from(clip.high) + 1.0);
        if after >= end {
            let left = (greatest(0.0, after - f64::from(clip.high) - 1.0) / f64::from(clip.rate)) as f32;
            after = f64::from(clip.low) + f64::from(clip.rate * left);
        }
        let is_quiet = (clip.rate > EPSILON)
            & (clip.rate * time > 0.0)
            & (after < end)
            & self.tracker.as_ref().is_none_or(|tracker| !tracker.is_due(step_time));
        if is_quiet {
            self.sequence.counter = after;
        }
        is_quiet
    }

    /// [`animate`](Self::animate) from no offset. Returns false, having played nothing, if it is not so simple.
    #[inline(always)]
    pub fn play_within_clip(
        &mut self,
        shortcuts: Shortcuts,
        model: &Model,
        time: f32,
        offset: &mut Frame,
        cues: &mut Vec<Cue>,
    ) -> bool {
        let Some((clip, after)) = self.counter_after(time) else { return false };
        let Self { cache, sequence, table, .. } = self;
        if !cache.is_known || cache.key != clip.animation {
            cache.fill(Animations { model, table: table.as_deref() }, clip.animation);
        }
        // Both lie between 0 and 65,536.
        let (from, to) = (sequence.counter as i32 as usize, after as i32 as usize);
        let (count, frame_time) = (from.abs_diff(to), 1.0 / clip.rate.abs());
        if !shortcuts.has(Shortcut::Animation) || count > FRAMES || (clip.rate < 0.0 && !cache.is_still) {
            return false;
        }
        let turns = if sequence.omega == Vec3::ZERO { None } else { Some(*cache.turns(sequence.omega * frame_time)) };
        let passed = from.min(to)..from.max(to);
        let Some(frames) = cache.animation.as_ref().map(|all| all.frames()).filter(|all| passed.end < all.len()) else {
            return false;
        };
        for (number, frame) in frames[passed].iter().enumerate() {
            if let Some(root) = &frame.root {
                // No sum from a positive zero is negative zero, so the identity's zeros would change nothing.
                offset.origin += if turns.is_some() { offset.rotation.rotate(root.origin) } else { root.origin };
            }
            offset.origin += sequence.velocity * frame_time;
            if let Some(turns) = &turns {
                offset.rotation = turns[if Shortcut::Animation.has_planted_fault() { 0 } else { number }];
            }
            for &(_, hook) in frame.hooks.iter().filter(|(when, _)| *when != HookDirection::Backwards) {
                cues.push(Cue::Hook(hook));
            }
        }
        Shortcut::Animation.count_use();
        sequence.counter = after;
        true
    }
}
