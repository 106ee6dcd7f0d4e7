//! The keyboard.

use eframe::egui::{Event, InputState, Key};
use surefoot::Keys;

const MOVES: [(Keys, &[Key]); 7] = [
    (Keys::FORWARD, &[Key::W, Key::ArrowUp]),
    (Keys::BACKWARD, &[Key::X, Key::S, Key::ArrowDown]),
    (Keys::TURN_LEFT, &[Key::A, Key::ArrowLeft]),
    (Keys::TURN_RIGHT, &[Key::D, Key::ArrowRight]),
    (Keys::SIDESTEP_LEFT, &[Key::Z]),
    (Keys::SIDESTEP_RIGHT, &[Key::C]),
    (Keys::JUMP, &[Key::Space]),
];

pub const PLAY_HELP: &[(&str, &str)] = &[
    ("W  X", "forward, back"),
    ("A  D", "turn"),
    ("Z  C", "sidestep"),
    ("Shift", "walk"),
    ("Q", "keep running"),
    ("Space", "hold to charge a jump"),
    ("Home", "back to the start"),
    ("F9", "save the last 30 seconds"),
];

pub const REPLAY_HELP: &[(&str, &str)] = &[
    ("Space", "play, pause"),
    ("Left  Right", "tick; 10 with Shift"),
    ("Up  Down", "sub-step"),
    ("P  N", "previous, next finding"),
    ("Home  End", "first, last tick"),
];

pub const CAMERA_HELP: &[(&str, &str)] = &[("Drag, wheel", "orbit, zoom"), ("R", "camera behind the body")];

/// Turns the keyboard into the engine's keys.
#[derive(Default)]
pub struct Controls {
    keeps_running: bool,
}

impl Controls {
    pub fn keys(&mut self, input: &InputState) -> Keys {
        // A tap can come and go within one slow frame.
        let is_down = |&key: &Key| input.key_down(key) || input.key_pressed(key);
        let held = MOVES.iter().filter(|(_, keys)| !input.modifiers.command && keys.iter().any(is_down));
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
        input.events.push(Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: input.modifiers,
        });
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
