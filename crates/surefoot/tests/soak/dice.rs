//! Random values of the engine's plain types.

use surefoot::{Action, InterpretedMotion, MotionCommand, MoveFlags, MoveParams, Placing, Slot, StateFlags, Vec3};

/// Rolls of 16 bits, from a seed or from a fuzzer's bytes.
pub struct Dice<'a>(pub Box<dyn FnMut() -> u16 + 'a>);

impl Dice<'_> {
    pub fn below(&mut self, end: usize) -> usize {
        usize::from(self.0()) % end
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == count - 1
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn maybe<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.one_in(2).then(|| make(self))
    }

    pub fn between(&mut self, least: f32, greatest: f32) -> f32 {
        least + (greatest - least) * (f32::from(self.0()) / 65_535.0)
    }

    /// Mostly between the two, and now and then at or past one of the engine's limits.
    pub fn number(&mut self, least: f32, greatest: f32) -> f32 {
        const ODD: [f32; 12] = [0.0, -0.0, 1e-40, 1e-20, 0.01, -1.0, 1e3, -1e3, 1e5, f32::MAX, f32::INFINITY, f32::NAN];
        if self.one_in(100) { self.pick(&ODD) } else { self.between(least, greatest) }
    }

    pub fn vector(&mut self, reach: f32) -> Vec3 {
        Vec3::new(self.number(-reach, reach), self.number(-reach, reach), self.number(-reach, reach))
    }

    /// Mostly the next one.
    pub fn stamp(&mut self, last: u16) -> u16 {
        if self.one_in(10) { self.0() } else { last.wrapping_add(1) }
    }

    pub fn flags(&mut self) -> StateFlags {
        use StateFlags as F;
        let missile = F::MISSILE | F::PATH_CLIPPED | F::ALIGN_PATH;
        let odd = [F::ETHEREAL, missile, F::GRAVITY, F::HIDDEN, F::SLEDDING, F::FROZEN, F::STATIC, F::EDGE_SLIDE];
        match self.below(8) {
            0..=3 => F::default(),
            4..=6 => F::default() ^ self.pick(&odd),
            _ => F::from_bits_retain(u32::from(self.0()) << 16 | u32::from(self.0())),
        }
    }

    pub fn motion(&mut self) -> MotionCommand {
        let index = match self.below(4) {
            0 | 1 => self.pick(&[0x03, 0x05, 0x06, 0x07, 0x0B, 0x0C, 0x0D, 0x0E, 0x0F, 0x10]),
            2 => self.below(0x60) as u16,
            _ => self.below(0x1A0) as u16,
        };
        MotionCommand::from_index(index).unwrap_or(MotionCommand(index.into()))
    }

    pub fn style(&mut self) -> MotionCommand {
        MotionCommand(0x8000_0000 | self.pick(&[0x3D, 0x3D, 0x3D, 0x3C, 0x3E, 0x46]))
    }

    pub fn slot(&mut self) -> Slot {
        Slot::new(self.motion(), self.number(-1.0, 3.0))
    }

    pub fn interpreted(&mut self) -> InterpretedMotion {
        let mut motion = InterpretedMotion::default();
        (motion.style, motion.forward) = (self.style(), self.slot());
        (motion.sidestep, motion.turn) = (self.maybe(Self::slot), self.maybe(Self::slot));
        for _ in 0..self.pick(&[0, 0, 0, 1, 2, 31]) {
            let Slot { command, speed, .. } = self.slot();
            motion.actions.push(Action { command, speed, stamp: self.0(), autonomous: self.one_in(2) });
        }
        motion
    }

    pub fn params(&mut self) -> MoveParams {
        let mut params = MoveParams::default();
        params.heading = self.number(0.0, 360.0);
        if self.one_in(2) {
            params.flags = MoveFlags::from_bits_retain(u32::from(self.0()) << 1 | self.below(2) as u32);
            (params.speed, params.stop_distance) = (self.number(0.2, 3.0), self.number(0.0, 3.0));
            (params.min_distance, params.fail_distance) = (self.number(0.0, 5.0), self.number(0.0, 30.0));
        }
        params
    }

    pub fn placing(&mut self) -> Placing {
        match self.below(6) {
            0 => Placing::exact(),
            1 => Placing::scattered(self.number(0.0, 8.0), self.below(6) as u8, self.0().into()),
            _ => Placing::default(),
        }
    }
}
