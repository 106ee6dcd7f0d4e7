//! The list of clips that a body plays, and the root motion that comes of it (M8, M9.1).

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{MotionRecord, MotionTable};
use crate::level::{Animation, AnimationFrame, Hook, HookDirection, Model};
use crate::math::{EPSILON, Frame, Vec3, floor, greatest, least};

/// How many clips may end in one advance. Retail has no bound, and a hostile frame rate would hang it (M8.8).
const MAX_PASSES: u32 = 1024;

/// Something that the animation passed, to be acted on later in the step (M9.1).
#[derive(Clone, Copy, Debug)]
pub(crate) enum Cue {
    AnimationDone,
    Hook(Hook),
}

/// Where a body's animations are kept. The sequence holds only their keys, so it copies cheaply.
#[derive(Clone, Copy)]
pub(super) struct Animations<'a> {
    pub model: &'a Model,
    pub table: Option<&'a MotionTable>,
}

impl<'a> Animations<'a> {
    pub fn get(self, key: Option<u32>) -> Option<&'a Arc<Animation>> {
        match key {
            Some(key) => self.table.and_then(|table| table.def().animations.get(&key)),
            None => self.model.def().default_animation.as_ref(),
        }
    }

    pub fn frames(self, key: Option<u32>) -> &'a [AnimationFrame] {
        self.get(key).map_or(&[], |animation| animation.frames())
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Playing {
    /// `None` is the model's default animation.
    pub(super) animation: Option<u32>,
    pub(super) low: u16,
    pub(super) high: u16,
    pub(super) rate: f32,
}

impl Playing {
    /// The frame counter at which it begins: its end, if it plays backwards (M8.2).
    fn start(&self) -> f64 {
        f64::from(if self.rate >= 0.0 { f32::from(self.low) } else { f32::from(self.high) + 1.0 - EPSILON })
    }
}

/// The first clip is the current one. The last is the loop, and the others are links (M8.1).
#[doc(alias = "CSequence")]
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Sequence {
    pub(super) clips: SmallVec<[Playing; 6]>,
    pub(super) counter: f64,
    pub(super) velocity: Vec3,
    pub(super) omega: Vec3,
}

impl Sequence {
    /// A new body plays its model's default animation, if there is one (M8.11).
    pub fn of_new(model: &Model) -> Self {
        let whole = |frames: usize| Playing { animation: None, low: 0, high: frames as u16 - 1, rate: 30.0 };
        let clips = model.def().default_animation.iter().map(|animation| whole(animation.frames().len())).collect();
        Self { clips, ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.clips.is_empty()
    }

    /// M6.2 and M8.2. The last record added decides the velocity, even while earlier links play.
    pub fn add(&mut self, table: &MotionTable, record: Option<&MotionRecord>, speed: f32) {
        let Some(record) = record else { return };
        (self.velocity, self.omega) = (record.velocity * speed, record.omega * speed);
        for clip in &record.clips {
            let Some(animation) = table.def().animations.get(&clip.animation) else { continue };
            let last = animation.frames().len() as u16 - 1;
            let [low, high] = [clip.low, clip.high].map(|frame| u16::try_from(frame).map_or(last, |f| f.min(last)));
            let playing =
                Playing { animation: Some(clip.animation), low, high: high.max(low), rate: clip.rate * speed };
            if self.clips.is_empty() {
                self.counter = playing.start();
            }
            self.clips.push(playing);
        }
    }

    /// Adds a record's velocity and spin to the sequence's; a negative speed takes them away.
    pub fn overlay(&mut self, record: &MotionRecord, speed: f32) {
        self.velocity += record.velocity * speed;
        self.omega += record.omega * speed;
    }

    pub fn scale_loop_rate(&mut self, factor: f32) {
        if let Some(looping) = self.clips.last_mut() {
            looping.rate *= factor;
        }
    }

    /// M6.2: a change of command cuts a loop short, but lets a link finish.
    pub fn open(&mut self) {
        (self.velocity, self.omega) = (Vec3::ZERO, Vec3::ZERO);
        self.clips.pop();
    }

    /// Removes the last few transition clips before the loop (M8.3).
    pub fn remove_links(&mut self, count: usize) {
        let links = self.clips.len().saturating_sub(1);
        self.clips.drain(links.saturating_sub(count)..links);
        if links > 0 && count >= links {
            self.counter = self.clips[0].start();
        }
    }

    /// The parts' frames in the current frame of animation (M8.10).
    pub(super) fn pose<'a>(&self, animations: Animations<'a>) -> Option<&'a [Frame]> {
        Some(&animations.frames(self.clips.first()?.animation).get(self.counter as usize)?.parts)
    }

    /// Plays on through as many clips as the time covers (M8.4 to M8.9).
    pub(super) fn advance(&mut self, animations: Animations, time: f32, offset: &mut Frame, cues: &mut Vec<Cue>) {
        if self.clips.is_empty() {
            return self.drift(offset, time);
        }
        let (mut current, mut time) = (0, time);
        for _ in 0..MAX_PASSES {
            let clip = self.clips[current];
            let Some(left) = self.play(&clip, animations.frames(clip.animation), time, offset, cues) else { break };
            if self.clips.len() > 1 {
                cues.push(Cue::AnimationDone);
            }
            if clip.rate < 0.0 {
                self.add_frame(&clip, animations.frames(clip.animation).get(usize::from(clip.low)), offset);
            }
            current = (current + 1).min(self.clips.len() - 1);
            let next = self.clips[current];
            self.counter = next.start();
            if next.rate > 0.0 {
                self.add_frame(&next, animations.frames(next.animation).get(usize::from(next.low)), offset);
            }
            time = left as f32;
        }
        if current > 0 {
            self.clips.drain(..current);
        }
    }

    /// M8.6. Returns the time left if the clip is over.
    ///
    /// Also in `fast`, for a clip that is not.
    fn play(
        &mut self,
        clip: &Playing,
        frames: &[AnimationFrame],
        time: f32,
        offset: &mut Frame,
        cues: &mut Vec<Cue>,
    ) -> Option<f64> {
        // An f32 product, whose rounding decides in which step a frame falls (M8.4).
        let (moved, before) = (clip.rate * time, floor(self.counter));
        if moved == 0.0 {
            if time > EPSILON {
                self.drift(offset, time);
            }
            return None;
        }
        let (low, high) = (f64::from(clip.low), f64::from(clip.high));
        self.counter += f64::from(moved);
        let beyond = match moved > 0.0 {
            true if self.counter >= high + 1.0 => Some((greatest(0.0, self.counter - high - 1.0), high)),
            false if self.counter < low => Some((least(0.0, self.counter - low), low)),
            _ => None,
        };
        self.counter = beyond.map_or(self.counter, |(_, end)| end);

        let (step, direction) = if moved > 0.0 { (1, HookDirection::Forwards) } else { (-1, HookDirection::Backwards) };
        let passed = (i64::from(floor(self.counter)) - i64::from(before)) * step;
        for frame in (0..passed).map_while(|k| frames.get(usize::try_from(i64::from(before) + k * step).ok()?)) {
            self.add_frame(clip, Some(frame), offset);
            let fired = frame.hooks.iter().filter(|(when, _)| [HookDirection::Both, direction].contains(when));
            cues.extend(fired.map(|&(_, hook)| Cue::Hook(hook)));
        }
        beyond.map(|(frames, _)| if clip.rate.abs() > EPSILON { frames / f64::from(clip.rate) } else { 0.0 })
    }

    /// A frame's worth of motion (M8.5).
    pub(super) fn add_frame(&self, clip: &Playing, frame: Option<&AnimationFrame>, offset: &mut Frame) {
        if let Some(root) = frame.and_then(|frame| frame.root.as_ref()) {
            *offset = if clip.rate < 0.0 { offset.uncompose(root) } else { offset.compose(root) };
        }
        if clip.rate.abs() > EPSILON {
            self.drift(offset, 1.0 / clip.rate.abs());
        }
    }

    fn drift(&self, offset: &mut Frame, time: f32) {
        offset.origin += self.velocity * time;
        if self.omega != Vec3::ZERO {
            offset.rotation = offset.rotation.spun(offset.rotation.rotate(self.omega * time));
        }
    }
}
