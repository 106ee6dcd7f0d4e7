//! What a server tells others on hearing a player's report.

use surefoot::{ClientReport, InterpretedMotion, MotionCommand, Movement, Position, PositionUpdate, RawMotion};
use surefoot::{ServerUpdate, Stamps, Update, Vec3};

/// Turns one player's reports into the updates that every client near it gets, its own included.
///
/// ```
/// use surefoot::{CellId, ClientReport, Echo, Position, Stamps};
/// use surefoot_wire::{Message, Relay};
///
/// let mut relay = Relay::new(0x5000_0001, Stamps::default(), 1.0);
/// let position = Position::new(CellId(0xA9B4_0019), [84.0, 7.0, 94.0]);
/// let updates = relay.updates(&ClientReport::Position { position, contact: true, echo: Echo::default() });
/// let to_send: Vec<Message> = updates.iter().filter_map(Message::from_update).collect();
/// assert_eq!((to_send[0].position(), relay.stamps.position), (Some(position), 1));
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Relay {
    /// The game's id of the player.
    pub object: u32,
    /// Its newest stamps. Advance them here when the server sends an update of its own.
    pub stamps: Stamps,
    /// Its [run rate](surefoot::Skills::run_rate).
    pub run_rate: f32,
    /// The stance of its last report, which a jump's update repeats.
    pub style: MotionCommand,
    /// The keys of its last report. A jump's update stops the player, so they are sent again after it.
    pub keys: RawMotion,
    /// Whether it has jumped, and its keys have yet to be sent again.
    pub has_jumped: bool,
}

fn advance(stamp: &mut u16) -> u16 {
    *stamp = stamp.wrapping_add(1);
    *stamp
}

impl Relay {
    /// For a player that was created with these stamps.
    pub fn new(object: u32, stamps: Stamps, run_rate: f32) -> Self {
        Self {
            object,
            stamps,
            run_rate,
            style: MotionCommand::NON_COMBAT,
            keys: RawMotion::default(),
            has_jumped: false,
        }
    }

    /// The updates for a report, in the order to send them. It takes the report's word: checking a move is for
    /// a [`Referee`](surefoot::referee::Referee).
    ///
    /// A report that would pass on a NaN, an absurd number or an unknown command gives none, and changes nothing.
    pub fn updates(&mut self, report: &ClientReport) -> Vec<ServerUpdate> {
        let mut advanced = self.clone();
        let updates = advanced.translate(report);
        if updates.iter().any(|update| update.check().is_err()) {
            return Vec::new();
        }
        *self = advanced;
        let (object, instance) = (self.object, self.stamps.instance);
        updates.into_iter().map(|update| ServerUpdate { object, instance, update }).collect()
    }

    fn translate(&mut self, report: &ClientReport) -> Vec<Update> {
        match *report {
            ClientReport::Position { position, contact, .. } => {
                let motion = self.keys.interpreted(self.run_rate);
                let is_moving =
                    motion.forward.command != MotionCommand::READY || motion.sidestep.or(motion.turn).is_some();
                let resumed = (std::mem::take(&mut self.has_jumped) && is_moving).then(|| self.play(motion, false));
                resumed.into_iter().chain([self.place(position, contact)]).collect()
            }
            ClientReport::Movement { ref motion, position, contact, standing_long_jump, .. } => {
                (self.style, self.keys, self.has_jumped) = (motion.commands.style, motion.clone(), false);
                self.keys.commands.actions.clear();
                vec![self.play(motion.interpreted(self.run_rate), standing_long_jump), self.place(position, contact)]
            }
            ClientReport::Jump { velocity, position, .. } => {
                // The empty state keeps the jump from being flattened (R3.1).
                let mut still = InterpretedMotion::default();
                (still.style, self.has_jumped) = (self.style, true);
                let (stamp, velocity) = (advance(&mut self.stamps.vector), position.rotation.rotate(velocity));
                vec![self.play(still, false), Update::Vector { stamp, velocity, omega: Vec3::ZERO }]
            }
            _ => Vec::new(),
        }
    }

    fn place(&mut self, position: Position, contact: bool) -> Update {
        let mut update = PositionUpdate::after(self.stamps, position);
        (update.contact, self.stamps.position) = (contact, update.stamp);
        Update::Position(update)
    }

    fn play(&mut self, motion: InterpretedMotion, standing_long_jump: bool) -> Update {
        Update::Movement {
            stamp: advance(&mut self.stamps.movement),
            server_control: self.stamps.server_control,
            autonomous: true,
            style: None,
            movement: Movement::State { motion, stick_to: None, standing_long_jump },
        }
    }
}
