//! A player under the user's keys, with blocks streamed in and the last half minute on tape.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use surefoot::{Assets, BodyDef, BodyId, Command, Keys, Kind, Location, Position, Rules, Skills, World};
use surefoot_lab::capture::{Label, Recorder};
use surefoot_lab::{Space, Spot};

use crate::moment::{Moment, TRAIL};

const HUMAN: u32 = 0x0200_0001;
const PLAYER: u32 = 0x5000_0001;
const SECONDS_KEPT: f64 = 30.0;

pub struct Play<'a> {
    assets: &'a dyn Assets,
    world: World,
    me: BodyId,
    start: Location,
    recorder: Recorder,
    trail: VecDeque<Position>,
}

impl<'a> Play<'a> {
    pub fn start(assets: &'a dyn Assets, label: Label, rules: Rules, skills: Skills, start: Location) -> Result<Self> {
        let mut world = World::new();
        world.set_rules(rules);
        let at = arrive(&mut world, assets, start)?;
        let def = BodyDef::load(assets, Kind::Player, HUMAN)?.for_object(PLAYER).with_skills(skills);
        let me = world.spawn(def.at(at)).context("cannot start there")?;
        world.set_local_player(Some(me))?;
        let recorder = Recorder::keep_last(&mut world, SECONDS_KEPT, label)?;
        let mut play = Self { assets, world, me, start, recorder, trail: VecDeque::new() };
        // A body that has only been placed has yet to find its floor.
        play.frame(Keys::empty(), 0.1)?;
        Ok(play)
    }

    /// Lets real time pass with these keys down.
    pub fn frame(&mut self, keys: Keys, seconds: f64) -> Result<()> {
        let before = self.world.body(self.me)?.position();
        let here = before.cell.block();
        // A damaged neighbour is reported, but does not stop the game.
        let loaded = self.world.load_around(self.assets, here, 1);
        self.world.retain_blocks(|block| here.neighbourhood(2).any(|near| near == block));
        match self.world.command(self.me, Command::Keys(keys)) {
            Ok(()) | Err(surefoot::Error::Refused(_)) => {}
            Err(error) => return Err(error.into()),
        }
        if self.world.advance(seconds)? && self.trail.back().is_none_or(|last| last.origin != before.origin) {
            self.trail.push_back(before);
            self.trail.drain(..self.trail.len().saturating_sub(TRAIL));
        }
        self.world.drain_events().for_each(drop);
        loaded?;
        Ok(())
    }

    /// Teleports the player, unless there is no room for it there.
    pub fn go_to(&mut self, location: Location) -> Result<()> {
        let mut trial = self.world.clone();
        let at = arrive(&mut trial, self.assets, location)?;
        let body = trial.body(self.me)?;
        trial
            .spawn(BodyDef::new(body.kind(), body.model().clone()).for_object(PLAYER).at(at))
            .context("cannot go there")?;
        arrive(&mut self.world, self.assets, location)?;
        self.world.command(self.me, Command::Teleport(at))?;
        self.trail.clear();
        Ok(())
    }

    pub fn go_to_start(&mut self) -> Result<()> {
        self.go_to(self.start)
    }

    /// Saves the tape under the first name that is free in a folder.
    pub fn save(&self, folder: &Path) -> Result<PathBuf> {
        let mut names = (1..u32::MAX).map(|number| folder.join(format!("surefoot-{number}.capture.jsonl.gz")));
        let path = names.find(|path| !path.exists()).context("no name is free")?;
        self.recorder.save(&path)?;
        Ok(path)
    }

    pub fn moment(&self) -> Moment<'_> {
        let body = self.world.body(self.me).expect("the player is never removed");
        let (share, trail) = (self.world.blend_share(), self.trail.iter().copied().collect());
        Moment { world: &self.world, body: Some(body), share, focus: body.blended(share), trail }
    }
}

/// Loads the blocks round a location, and names the cell that holds it.
fn arrive(world: &mut World, assets: &dyn Assets, location: Location) -> Result<Position> {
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
    use surefoot::BlockId;
    use surefoot_lab::Playback;

    use super::*;

    pub const CELLAR: &str = "0xA9B40147 [141.3 11 90.96] 0 0 0 1";
    const FIELD: &str = "0xA9B40008 [10 170 94.01] 1 0 0 0";
    const RUN: Keys = Keys::FORWARD.union(Keys::RUN);

    pub fn play<'a>(assets: &'a dyn Assets, at: &str) -> Play<'a> {
        Play::start(assets, Label::default(), Rules::default(), Skills::new(100.0, 100.0), at.parse().unwrap()).unwrap()
    }

    #[test]
    fn a_run_is_spread_over_the_frames_between_ticks() {
        let dats = surefoot_dat::embedded();
        let mut play = play(&dats, FIELD);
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
        let dats = surefoot_dat::embedded();
        let mut play = play(&dats, CELLAR);
        let dungeon = dats.block(BlockId(0x8A02)).unwrap().unwrap();
        let room = dungeon.rooms().next().unwrap();
        let there = Position::new(dungeon.id().cell(room.index), room.frame.origin + surefoot::Vec3::Z * 0.1);
        play.go_to(there.into()).unwrap();
        play.frame(Keys::empty(), 0.1).unwrap();
        assert!(play.world.block(BlockId(0x8A02)).is_some() && play.world.block(BlockId(0xA9B4)).is_none());
    }

    #[test]
    fn a_place_outside_the_world_is_refused_and_the_player_stays() {
        let dats = surefoot_dat::embedded();
        let mut play = play(&dats, CELLAR);
        let error = play.go_to("10.0S 10.0W".parse().unwrap()).unwrap_err();
        assert!(error.to_string().contains("no landblock"), "{error}");
        assert_eq!(play.moment().focus.cell.0, 0xA9B4_0147);
    }

    #[test]
    fn a_saved_capture_holds_the_last_half_minute_and_replaces_nothing() {
        let (dats, folder) =
            (surefoot_dat::embedded(), std::env::temp_dir().join(format!("surefoot-view-{}", std::process::id())));
        std::fs::create_dir(&folder).unwrap();
        let mut play = play(&dats, FIELD);
        (0..1200).for_each(|_| play.frame(RUN | Keys::TURN_LEFT, 0.05).unwrap());
        let path = play.save(&folder).unwrap();
        assert_ne!(play.save(&folder).unwrap(), path);

        let mut playback = Playback::open(path, &dats, &[]).unwrap();
        let began = playback.world().time();
        while playback.next_tick().unwrap() {}
        assert!((30.0..40.0).contains(&(playback.world().time() - began)));
        assert_eq!(playback.world().hash(), play.world.hash());
        drop(playback);
        std::fs::remove_dir_all(folder).unwrap();
    }
}
