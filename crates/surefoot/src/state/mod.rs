//! One body's own data: flags, frame, velocity and planes (B1).

mod flags;
mod owner;

use serde::{Deserialize, Serialize};

pub use flags::StateFlags;
pub(crate) use owner::Owner;
pub use owner::{Kind, PkStatus, Skills};

use crate::math::{Position, Vec3};
use crate::observe::BodyState;
use crate::rules::{Rule, RuleBook};
use crate::sweep::{Contact, Seed, Traits};

/// The scales that a body may have.
pub(crate) const SCALES: std::ops::RangeInclusive<f32> = 0.01..=100.0;

/// Whether a body is in the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Presence {
    /// It is in a loaded cell.
    InWorld,
    /// Its position lies in no loaded cell. It is placed again when its landblock is loaded (B6.1).
    Lost,
    /// It has been taken out of the world, or was never put in (B8.10).
    Out,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct State {
    pub position: Position,
    pub presence: Presence,
    pub flags: StateFlags,
    pub active: bool,
    pub velocity: Vec3,
    /// Stored, not derived at each step (B4.9).
    pub acceleration: Vec3,
    pub omega: Vec3,
    pub achieved_velocity: Vec3,
    /// Root motion from the host, in the body's own axes.
    pub drive: Vec3,
    pub contact: Option<Contact>,
    pub on_walkable: bool,
    pub sliding_normal: Option<Vec3>,
    /// 0, 1 or 2 (B6.9).
    pub stationary: u8,
    /// It is waiting to turn solid (B9.3).
    pub check_ethereal: bool,
    /// It has been told of hitting the environment, and is not told again until it comes free (B7.4).
    pub environment_latch: bool,
    pub scale: f32,
    pub friction: f32,
    pub elasticity: f32,
    pub clock: f64,
    pub player_distance: f32,
    pub owner: Owner,
}

impl State {
    pub fn new(owner: Owner, now: f64) -> Self {
        Self {
            position: Position::default(),
            presence: Presence::Out,
            flags: StateFlags::default(),
            active: false,
            velocity: Vec3::ZERO,
            acceleration: Vec3::ZERO,
            omega: Vec3::ZERO,
            achieved_velocity: Vec3::ZERO,
            drive: Vec3::ZERO,
            contact: None,
            on_walkable: false,
            sliding_normal: None,
            stationary: 0,
            check_ethereal: false,
            environment_latch: false,
            scale: 1.0,
            friction: 0.95,
            elasticity: 0.05,
            clock: now,
            player_distance: f32::MAX,
            owner,
        }
    }

    #[inline]
    pub fn has(&self, flags: StateFlags) -> bool {
        self.flags.contains(flags)
    }

    #[inline]
    pub fn has_cell(&self) -> bool {
        self.presence == Presence::InWorld
    }

    #[inline]
    pub fn is_grounded(&self) -> bool {
        self.contact.is_some() && self.on_walkable
    }

    #[inline]
    pub fn is_driven(&self) -> bool {
        self.drive != Vec3::ZERO
    }

    /// B3.4. Time asleep is never simulated; but a driven body dozes off in every step, and is not asleep.
    #[inline]
    pub fn make_active(&mut self, now: f64) {
        if !self.active && !self.has(StateFlags::STATIC) {
            self.active = true;
            if !self.is_driven() {
                self.clock = now;
            }
        }
    }

    /// A sleeper that is given a drive starts from now.
    pub fn set_drive(&mut self, velocity: Vec3, now: f64) {
        if !self.active && !self.is_driven() {
            self.clock = now;
        }
        self.drive = velocity;
    }

    /// No body keeps more than a tenth of its speed in a bounce (B1.4).
    pub fn set_elasticity(&mut self, elasticity: f32) {
        self.elasticity = elasticity.clamp(0.0, 0.1);
    }

    /// Sets the velocity, within the speed cap, and wakes the body (B4.13).
    pub fn set_velocity(&mut self, velocity: Vec3, rules: &RuleBook, now: f64) {
        if !(velocity - self.velocity).is_negligible() {
            self.velocity = velocity;
            self.cap_speed(rules);
        }
        self.make_active(now);
    }

    /// B4.5. Returns the speed, squared.
    pub fn cap_speed(&mut self, rules: &RuleBook) -> f32 {
        let (squared, cap) = (self.velocity.dot_wide(self.velocity), rules.wide(Rule::SpeedCap));
        if squared <= cap * cap {
            return squared as f32;
        }
        self.velocity = Vec3::ZERO.plus_scaled(self.velocity, cap / squared.sqrt());
        (cap * cap) as f32
    }

    /// Gravity acts, except on a walker on walkable ground (B4.9).
    #[inline]
    pub fn refresh_acceleration(&mut self, rules: &RuleBook) {
        if self.is_grounded() && !self.has(StateFlags::SLEDDING) {
            (self.acceleration, self.omega) = (Vec3::ZERO, Vec3::ZERO);
        } else {
            self.acceleration = Vec3::up(if self.has(StateFlags::GRAVITY) { rules.get(Rule::Gravity) } else { 0.0 });
        }
    }

    /// What decides who collides with it.
    #[inline(always)]
    pub fn traits(&self) -> Traits {
        self.flags.traits() | self.owner.traits()
    }

    /// What it carries into a sweep (B5.3, B5.4).
    #[inline(always)]
    pub fn seed(&self) -> Seed {
        Seed {
            contact: self.contact,
            on_walkable: self.on_walkable,
            taking_off: Seed::takes_off(self.contact, self.velocity),
            sliding_normal: self.sliding_normal,
            stationary: self.stationary,
        }
    }

    pub fn describe(&self) -> BodyState {
        BodyState {
            position: self.position,
            velocity: self.velocity,
            acceleration: self.acceleration,
            contact_plane: self.contact.map(|contact| contact.plane),
            on_walkable: self.on_walkable,
            sliding_normal: self.sliding_normal,
            stationary: self.stationary,
            gravity: self.has(StateFlags::GRAVITY),
            active: self.active,
            lost: self.presence == Presence::Lost,
        }
    }
}
