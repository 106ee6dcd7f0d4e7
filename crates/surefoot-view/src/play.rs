//! A player under the user's keys, with blocks streamed in and the last half minute on tape.

use std::collections::{BTreeSet, VecDeque};

use anyhow::{Context, Result, bail};
use surefoot::{Assets, BlockId, BodyDef, BodyId, Command, Keys, Kind, Location, Position, World};
use surefoot_lab::capture::Recorder;
use surefoot_lab::{Space, Spot};

use crate::file::File;
use crate::level::Geometry;
use crate::mesh::HUMAN;
use crate::moment::{Moment, TRAIL};
use crate::options::Options;

const PLAYER: u32 = 0x5000_0001;
const SECONDS_KEPT: f64 = 30.0;

pub struct Play {
    world: World,
    me: BodyId,
    /// The blocks near the player that are loaded, or are known to be absent or damaged.
    known: BTreeSet<BlockId>,
    recorder: Recorder,
    trail: VecDeque<Position>,
}

impl Play {
    pub fn start(geometry: &Geometry, options: &Options, start: Location) -> Result<Self> {
        let mut world = World::new();
        world.set_rules(options.rules());
        let at = arrive(&mut world, geometry, start)?;
        let def = BodyDef::load(geometry, Kind::Player, HUMAN)?.for_object(PLAYER).with_skills(options.skills());
        let me = world.spawn(def.at(at)).context("cannot start there")?;
        world.set_local_player(Some(me))?;
        let recorder = Recorder::keep_last(&mut world, SECONDS_KEPT, geometry.label())?;
        let known = at.cell.block().neighbourhood(1).collect();
        let mut play = Self { world, me, known, recorder, trail: VecDeque::new() };
        // A body that has only been placed has yet to find its floor.
        play.frame(Keys::empty(), 0.1)?;
        Ok(play)
    }

    pub fn set_options(&mut self, options: &Options) -> Result<()> {
        self.world.set_rules(options.rules());
        Ok(self.world.command(self.me, Command::SetSkills(Some(options.skills())))?)
    }

    /// The blocks round the player that are yet to be fetched. Each is named once.
    pub fn take_wanted(&mut self) -> Vec<BlockId> {
        let here = self.moment().focus.cell.block();
        let is_near = |block| here.neighbourhood(2).any(|near| near == block);
        self.world.retain_blocks(is_near);
        self.known.retain(|&block| is_near(block));
        here.neighbourhood(1).filter(|&block| self.known.insert(block)).collect()
    }

    pub fn want_again(&mut self, blocks: &[BlockId]) {
        self.known.retain(|block| !blocks.contains(block));
    }

    /// A damaged block is reported, but does not keep the others out.
    pub fn load(&mut self, assets: &dyn Assets, blocks: &[BlockId]) -> Result<()> {
        let results: Vec<_> = blocks.iter().map(|&block| self.world.load_around(assets, block, 0)).collect();
        Ok(results.into_iter().collect::<Result<_, _>>()?)
    }

    /// Lets real time pass with these keys down.
    pub fn frame(&mut self, keys: Keys, seconds: f64) -> Result<()> {
        let before = self.world.body(self.me)?.position();
        match self.world.command(self.me, Command::Keys(keys)) {
            Ok(()) | Err(surefoot::Error::Refused(_)) => {}
            Err(error) => return Err(error.into()),
        }
        if self.world.advance(seconds)? && self.trail.back().is_none_or(|last| last.origin != before.origin) {
            self.trail.push_back(before);
            self.trail.drain(..self.trail.len().saturating_sub(TRAIL));
        }
        self.world.drain_events().for_each(drop);
        Ok(())
    }

    /// Teleports the player, unless there is no room for it there.
    pub fn go_to(&mut self, assets: &dyn Assets, location: Location) -> Result<()> {
        let mut trial = self.world.clone();
        let at = arrive(&mut trial, assets, location)?;
        let body = trial.body(self.me)?;
        trial
            .spawn(BodyDef::new(body.kind(), body.model().clone()).for_object(PLAYER).at(at))
            .context("cannot go there")?;
        arrive(&mut self.world, assets, location)?;
        self.world.command(self.me, Command::Teleport(at))?;
        self.trail.clear();
        Ok(())
    }

    /// The tape.
    pub fn capture(&self) -> Result<File> {
        let mut text = Vec::new();
        self.recorder.save_to(&mut text)?;
        Ok(File::new("surefoot.capture.jsonl.gz", text))
    }

    pub fn moment(&self) -> Moment<'_> {
        let body = self.world.body(self.me).expect("the player is never removed");
        let (share, trail) = (self.world.blend_share(), self.trail.iter().copied().collect());
        Moment { world: &self.world, body: Some(body), share, focus: body.blended(share), trail }
    }
}

/// Loads the blocks round a location, and names the cell that holds it.
pub fn arrive(world: &mut World, assets: &dyn Assets, location: Location) -> Result<Position> {
    let Spot { position, space, .. } = Spot::find(assets, location)?;
    match space {
        Space::NoBlock => bail!("this world has no landblock {}", position.cell.block()),
        Space::NoCell => bail!("no cell holds {position}"),
        _ => world.load_around(assets, position.cell.block(), 1)?,
    };
    Ok(position)
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::level::Level;
    use crate::replay::playback;

    pub const CELLAR: &str = "0xA9B40147 [141.3 11 90.96] 0 0 0 1";
    const FIELD: &str = "0xA9B40008 [10 170 94.01] 1 0 0 0";
    const RUN: Keys = Keys::FORWARD.union(Keys::RUN);

    pub fn built_in() -> Geometry {
        Level::default().open(None).unwrap()
    }

    pub fn play(at: &str) -> Play {
        Play::start(&built_in(), &Options::default(), at.parse().unwrap()).unwrap()
    }

    #[test]
    fn a_run_is_spread_over_the_frames_between_ticks() {
        let mut play = play(FIELD);
        let mut frame = || {
            play.frame(RUN, 1.0 / 144.0).unwrap();
            play.moment().focus
        };
        let places: Vec<_> = (0..288).map(|_| frame()).collect();
        let steps: Vec<_> = places[200..].windows(2).map(|pair| pair[0].distance_to(&pair[1])).collect();
        // The run's own pace varies with its animation. Unblended, four frames in five would not move at all.
        let mean = steps.iter().sum::<f32>() / steps.len() as f32;
        assert!(mean > 0.02 && steps.iter().all(|step| (0.4..1.25).contains(&(step / mean))), "{steps:?}");
    }

    #[test]
    fn blocks_that_are_left_far_behind_are_dropped() {
        let mut play = play(CELLAR);
        play.go_to(&built_in(), "0x8A020100 [10 -60 -12]".parse().unwrap()).unwrap();
        play.frame(Keys::empty(), 0.1).unwrap();
        assert_eq!((play.take_wanted().len(), play.take_wanted().len()), (9, 0));
        assert!(play.world.block(BlockId(0x8A02)).is_some() && play.world.block(BlockId(0xA9B4)).is_none());
    }

    #[test]
    fn a_place_outside_the_world_is_refused_and_the_player_stays() {
        let mut play = play(CELLAR);
        let error = play.go_to(&built_in(), "10.0S 10.0W".parse().unwrap()).unwrap_err();
        assert!(error.to_string().contains("no landblock"), "{error}");
        assert_eq!(play.moment().focus.cell.0, 0xA9B4_0147);
    }

    #[test]
    fn a_capture_holds_the_last_half_minute_with_its_changes_of_skill_and_rule() {
        let (geometry, mut play) = (built_in(), play(FIELD));
        for frame in 0..1200 {
            play.frame(RUN | Keys::TURN_LEFT, 0.05).unwrap();
            if frame == 1000 {
                let changes = [(surefoot::Rule::Gravity, -3.0)].into();
                play.set_options(&Options { run_skill: 300, changes, ..Options::default() }).unwrap();
            }
        }
        let mut playback = playback(&play.capture().unwrap(), &geometry, &[]).unwrap();
        let began = playback.world().time();
        while playback.next_tick().unwrap() {}
        assert!((30.0..40.0).contains(&(playback.world().time() - began)));
        assert_eq!(playback.world().hash(), play.world.hash());
    }
}
