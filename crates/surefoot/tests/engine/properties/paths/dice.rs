//! Seeded choices, for cases that are built as they are played.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use surefoot::{Quat, Vec3};

pub struct Dice(TestRng);

/// Runs every case, and then names those that failed.
pub fn for_each_seed(cases: u64, test: impl Fn(&mut Dice)) {
    let setting = |name, usual: u64| std::env::var(name).map_or(usual, |text| text.parse().expect(name));
    let first = setting("SUREFOOT_SEED", 0);
    let fails = |seed: &u64| {
        let mut dice = Dice::new(*seed);
        catch_unwind(AssertUnwindSafe(|| test(&mut dice))).is_err()
    };
    let failed: Vec<_> = (first..first + setting("SUREFOOT_CASES", cases)).filter(fails).collect();
    assert!(failed.is_empty(), "failed with SUREFOOT_SEED at {failed:?}");
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4)))
    }

    pub fn below(&mut self, end: usize) -> usize {
        self.0.next_u32() as usize % end
    }

    pub fn within(&mut self, range: Range<f32>) -> f32 {
        range.start + (range.end - range.start) * (self.below(1 << 24) as f32 / (1 << 24) as f32)
    }

    pub fn chance(&mut self, share: f32) -> bool {
        self.within(0.0..1.0) < share
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    pub fn level(&mut self, reach: f32) -> Vec3 {
        Vec3::new(self.within(-reach..reach), self.within(-reach..reach), 0.0)
    }

    pub fn vector(&mut self, reach: f32) -> Vec3 {
        Vec3 { z: self.within(-reach..reach), ..self.level(reach) }
    }

    /// Often square to the axes, where ties are met.
    pub fn heading(&mut self) -> f32 {
        if self.chance(0.4) { 45.0 * self.below(8) as f32 } else { self.within(0.0..360.0) }
    }

    /// Mostly upright.
    pub fn rotation(&mut self) -> Quat {
        let (turn, most) = (Quat::from_heading(self.heading()), self.pick(&[0.0, 0.0, 0.0, 0.001, 0.1, 1.0]));
        let tilt = (most > 0.0).then(|| self.level(most));
        tilt.and_then(|tilt| Quat::new(turn.w, tilt.x, tilt.y, turn.z).normalized()).unwrap_or(turn)
    }
}
