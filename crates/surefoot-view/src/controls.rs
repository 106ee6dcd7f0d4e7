//! The keyboard.

use eframe::egui::{self, Event, InputState, Key};
use surefoot::{Keys, Vec3};

use crate::camera::Mode;

/// A longer frame counts as this long.
const LONGEST_FRAME: f32 = 0.2;

const MOVES: [(Keys, &[Key]); 7] = [
    (Keys::FORWARD, &[Key::W, Key::ArrowUp]),
    (Keys::BACKWARD, &[Key::X, Key::S, Key::ArrowDown]),
    (Keys::TURN_LEFT, &[Key::A, Key::ArrowLeft]),
    (Keys::TURN_RIGHT, &[Key::D, Key::ArrowRight]),
    (Keys::SIDESTEP_LEFT, &[Key::Z]),
    (Keys::SIDESTEP_RIGHT, &[Key::C]),
    (Keys::JUMP, &[Key::Space]),
];

pub const CAMERAS: [(Mode, Key, &str); 3] =
    [(Mode::Follow, Key::R, "behind the body"), (Mode::Free, Key::F, "free"), (Mode::Above, Key::T, "from above")];

/// Turns the keyboard into the engine's keys.
#[derive(Default)]
pub struct Controls {
    /// The key on the screen that is being pressed.
    pub touched: Option<Key>,
    was_touched: Option<Key>,
    keeps_running: bool,
}

impl Controls {
    /// This frame's input, without what is meant for a box of text or for the browser.
    pub fn input(&mut self, context: &egui::Context) -> InputState {
        let mut input = context.input(Clone::clone);
        self.keeps_running &= input.focused;
        if context.text_edit_focused() || input.modifiers.command || input.modifiers.alt {
            input.keys_down.clear();
            input.events.clear();
        } else if let Some(widget) = context.memory(|memory| memory.focused()) {
            // Space and the arrows are the body's, not the last button's.
            context.memory_mut(|memory| memory.surrender_focus(widget));
        }
        let before = std::mem::replace(&mut self.was_touched, self.touched);
        if let Some(key) = self.touched.take() {
            input.keys_down.insert(key);
            input.events.extend((before != Some(key)).then_some(press(key)));
        }
        input
    }

    /// Whether no key on the screen was down in the last frame.
    pub fn is_idle(&self) -> bool {
        self.was_touched.is_none()
    }

    pub fn keys(&mut self, input: &InputState) -> Keys {
        let held = MOVES.iter().filter(|(_, keys)| keys.iter().any(|&key| is_down(input, key)));
        let mut keys: Keys = held.map(|&(flag, _)| flag).collect();
        self.keeps_running ^= struck(input, Key::Q);
        self.keeps_running &= !keys.intersects(Keys::FORWARD | Keys::BACKWARD);
        if self.keeps_running {
            keys |= Keys::FORWARD;
        }
        keys.set(Keys::RUN, !input.modifiers.shift);
        keys
    }
}

/// Which way the free camera is to go: right, ahead and up.
pub fn flight(input: &InputState) -> Vec3 {
    let along = |more, less| f32::from(is_down(input, more)) - f32::from(is_down(input, less));
    Vec3::new(along(Key::D, Key::A), along(Key::W, Key::S), along(Key::E, Key::Q))
}

pub fn seconds(input: &InputState) -> f32 {
    input.stable_dt.clamp(0.0, LONGEST_FRAME)
}

pub fn press(key: Key) -> Event {
    Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers: egui::Modifiers::NONE }
}

/// A tap can come and go within one slow frame.
fn is_down(input: &InputState, key: Key) -> bool {
    input.key_down(key) || input.key_pressed(key)
}

/// Whether a key went down in this frame, other than by repeating.
pub fn struck(input: &InputState, wanted: Key) -> bool {
    input
        .events
        .iter()
        .any(|event| matches!(event, Event::Key { key, pressed: true, repeat: false, .. } if *key == wanted))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn striking(key: Key) -> InputState {
        let mut input = InputState::default();
        input.events.push(press(key));
        input
    }

    #[test]
    fn a_tap_within_one_frame_counts_and_shift_walks() {
        let mut input = striking(Key::Z);
        assert_eq!(Controls::default().keys(&input), Keys::SIDESTEP_LEFT | Keys::RUN);
        input.modifiers.shift = true;
        assert_eq!(Controls::default().keys(&input), Keys::SIDESTEP_LEFT);
    }

    #[test]
    fn q_keeps_running_through_a_turn_until_the_player_backs_up() {
        let mut controls = Controls::default();
        let runs = [Key::Q, Key::A, Key::X, Key::A].map(|key| controls.keys(&striking(key)).contains(Keys::FORWARD));
        assert_eq!(runs, [true, true, false, false]);
    }
}
