//! The recorded game as a server with a referee would have heard it.

use surefoot::referee::{Judgement, Referee, Verdict};
use surefoot::{BodyId, ClientReport, Command, Movement, Placing, Position, Update};
use surefoot_wire::Message;

use super::player::report_in;
use super::{Importer, MOST_SKILL};
use crate::Error;

/// Metres that a player may gain on its run when the server takes it somewhere, as in a charge.
const CHARGE: f32 = 15.0;

/// What the referee said of one report.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ruling {
    /// The packet's time in seconds.
    pub time: f64,
    /// The [kind](Message::kind) of the message.
    pub kind: &'static str,
    /// The client's position.
    pub reported: Position,
    /// `None` for a report that was repeated or came too late, or when there is no player.
    pub judgement: Option<Judgement>,
}

impl Ruling {
    /// The judgement's, or else unknown.
    pub fn verdict(&self) -> Verdict {
        self.judgement.map_or(Verdict::Unknown, |judgement| judgement.verdict)
    }
}

pub(super) struct Judging {
    pub jump_skill: f32,
    referee: Option<Referee>,
    /// The body, with its teleport and forced-position stamps, for which the referee was made.
    made_for: Option<(BodyId, u16, u16)>,
    rulings: Vec<Ruling>,
}

impl Importer<'_> {
    /// Has a [`Referee`] judge the client's reports, in place of playing its keys and comparing.
    ///
    /// A skill that is not known is taken to be the greatest. The recorded server put no cheat back, so judging starts
    /// anew from where each cheat says that it is.
    pub fn with_referee(mut self, jump_skill: Option<f32>) -> Result<Self, Error> {
        let jump_skill = jump_skill.unwrap_or(MOST_SKILL);
        if !(0.0..=MOST_SKILL).contains(&jump_skill) {
            return Err(Error::in_run("the jump skill", format!("{jump_skill} is not from 0 to {MOST_SKILL}")));
        }
        self.judging = Some(Judging { jump_skill, referee: None, made_for: None, rulings: Vec::new() });
        Ok(self)
    }

    /// Takes what the referee has said since the last call: one ruling for each report.
    pub fn take_rulings(&mut self) -> Vec<Ruling> {
        self.judging.as_mut().map(|judging| std::mem::take(&mut judging.rulings)).unwrap_or_default()
    }

    /// Whether the run skill was given, or the server has told the run rate.
    pub fn knows_run_skill(&self) -> bool {
        self.options.run_skill.is_some() || self.player.knows_rate
    }

    /// Starts a new referee whenever the server has put the player somewhere.
    pub(super) fn follow_server(&mut self, time: f64, message: &Message) -> Result<(), Error> {
        let player = self.world.local_player().and_then(|id| self.world.body(id).ok());
        let (Some(judging), Some(player)) = (&mut self.judging, player) else { return Ok(()) };
        let (stamps, failed) = (player.stamps(), |cause| Error::in_run("the referee", cause));
        let now = Some((player.id(), stamps.teleport, stamps.force_position));
        if std::mem::replace(&mut judging.made_for, now) != now {
            judging.referee = Some(Referee::new(&self.world, player.id(), stamps, time).map_err(failed)?);
        }
        let is_order = |update: &Update| matches!(update, Update::Movement { movement: Movement::MoveTo { .. }, .. });
        match &mut judging.referee {
            Some(referee)
                if message.object() == self.player.object
                    && message.updates().iter().any(|it| is_order(&it.update)) =>
            {
                referee.allow(CHARGE, time).map_err(failed)
            }
            _ => Ok(()),
        }
    }

    pub(super) fn judge(&mut self, time: f64, message: &Message) -> Result<(), Error> {
        let Some((sequence, report, position, echo)) = report_in(message) else { return Ok(()) };
        let is_new = sequence >= self.player.last_sequence;
        self.player.last_sequence = self.player.last_sequence.max(sequence);
        if self.world.local_player().is_none() {
            self.find_player(position, echo)?;
        }
        if let ClientReport::Movement { motion, .. } = &report {
            self.learn_run_rate(motion);
            self.give_skills();
        }
        self.follow_server(time, message)?;
        let stamps = self.world.local_player().and_then(|id| self.world.body(id).ok()).map(|body| body.stamps());
        let Some(judging) = &mut self.judging else { return Ok(()) };
        let referee = judging.referee.as_mut().filter(|_| is_new && stamps.is_some());
        let judgement = referee.map(|referee| referee.judge(&mut self.world, &report, time));
        let judgement = judgement.transpose().map_err(|cause| Error::in_run("the referee", cause))?;
        judging.rulings.push(Ruling { time, kind: message.kind(), reported: position, judgement });

        let is_current =
            stamps.is_some_and(|it| (it.teleport, it.force_position) == (echo.teleport, echo.force_position));
        if is_current && judgement.is_some_and(|judgement| judgement.verdict != Verdict::Honest) {
            judging.made_for = None;
            self.centre_on(&position)?;
            self.command(Command::Place(position, Placing::default()));
            if let ClientReport::Jump { velocity, .. } = report {
                self.command(Command::SetVelocity(position.rotation.rotate(velocity)));
            }
            self.follow_server(time, message)?;
        }
        Ok(())
    }
}
