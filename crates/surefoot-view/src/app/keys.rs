//! Obeying the keys, and letting time pass.

use std::time::Duration;

use eframe::egui::{self, InputState, Key};
use surefoot::Keys;

use super::{App, Lane};
use crate::camera::Mode;
use crate::controls::{self, seconds, struck};
use crate::session::Session;

/// The free camera's speed, in its distances a second.
const FLYING_SPEED: f32 = 1.2;

impl App {
    pub fn update(&mut self, context: &egui::Context) {
        let input = self.controls.input(context);
        // A slow machine must not be slow at this too, nor a quick one lose its frame rate.
        self.work(Duration::from_secs_f32((seconds(&input) / 2.0).clamp(0.006, 0.05)));
        self.obey_camera(&input);
        if let Some(body) = self.session.moment().body.filter(|_| struck(&input, Key::L)) {
            context.copy_text(body.position().to_string());
        }
        let is_flying = self.camera.mode == Mode::Free;
        let keys = if is_flying { Keys::RUN } else { self.controls.keys(&input) };
        self.obey_session(&input, keys);
        self.fetch_blocks();

        let is_paused = match &self.session {
            Session::Replay(replay) => !replay.is_playing(),
            session => !session.has_player(),
        };
        let is_working = self.errands.iter().any(|errand| errand.lane != Lane::Dialog);
        if !is_paused || is_working || self.camera.is_moving() || !input.keys_down.is_empty() {
            context.request_repaint();
        } else if self.is_busy(Lane::Dialog) {
            context.request_repaint_after(Duration::from_millis(100));
        }
    }

    fn obey_camera(&mut self, input: &InputState) {
        let digits = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6];
        self.shown.iter_mut().zip(digits).for_each(|(is_on, key)| *is_on ^= struck(input, key));
        self.camera.cutaway ^= struck(input, Key::V);
        let moment = self.session.moment();
        for (mode, key, _) in controls::CAMERAS {
            if struck(input, key) {
                self.camera.set_mode(mode, moment.focus);
            }
        }
        if self.camera.mode == Mode::Free {
            let speed = FLYING_SPEED * self.camera.orbit.distance.clamp(4.0, f32::MAX);
            self.camera.shift(controls::flight(input) * (speed * seconds(input)), moment.world, moment.focus);
        }
    }

    fn obey_session(&mut self, input: &InputState, keys: Keys) {
        let is_waiting = self.is_busy(Lane::Move) || self.is_busy(Lane::Route);
        let wants_to_move = !(keys - Keys::RUN).is_empty();
        let mut leaves = struck(input, Key::Enter);
        match &mut self.session {
            Session::Play(play) => {
                let result = play.frame(keys, seconds(input).into());
                self.tell(result);
                if wants_to_move {
                    self.cancel(&[Lane::Route]);
                }
                if struck(input, Key::F9) {
                    self.save_capture();
                }
                leaves = false;
            }
            Session::Trip(trip) => {
                trip.frame(seconds(input).into());
                // If play cannot begin there, it is not tried again until the user has seen why.
                let has_failed = matches!(self.notice, Some(super::Notice::Failed(..)));
                leaves = !is_waiting && (wants_to_move || !trip.is_playing() && !has_failed);
            }
            Session::Replay(_) => self.obey_replay(input),
            Session::Still(..) => {}
        }
        if struck(input, Key::Home) && self.session.has_player() {
            self.go_home();
        } else if leaves {
            self.walk_from_here();
        }
        let forward = struck(input, Key::N);
        if forward || struck(input, Key::P) {
            self.next_finding(forward);
        }
    }

    fn obey_replay(&mut self, input: &InputState) {
        let Session::Replay(replay) = &mut self.session else { return };
        replay.frame(seconds(input).into());
        for event in &input.events {
            let &egui::Event::Key { key, pressed: true, repeat, modifiers, .. } = event else { continue };
            let stride = if modifiers.shift { 10 } else { 1 };
            match key {
                Key::Space if !repeat => replay.toggle(),
                Key::ArrowLeft => replay.step(-stride),
                Key::ArrowRight => replay.step(stride),
                Key::ArrowUp | Key::ArrowDown => replay.sub_step(key == Key::ArrowDown),
                Key::Home => replay.seek(0),
                Key::End => replay.seek(u32::MAX),
                _ => {}
            }
        }
    }

    /// The report's findings come before a file's own.
    fn next_finding(&mut self, forward: bool) {
        let count = self.report.as_ref().map_or(0, |report| report.findings.len());
        if count > 0 {
            let index = if forward { self.chosen.map_or(0, |it| it + 1) } else { self.chosen.unwrap_or(0) + count - 1 };
            self.choose(index % count);
        } else if let Session::Replay(replay) = &self.session
            && let Some(index) = replay.next_finding(forward)
        {
            self.go_to_mined(index);
        } else {
            self.say("There are no findings.");
        }
    }
}
