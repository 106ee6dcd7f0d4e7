//! The closed lists of names in a scenario, and what each is to the engine.

use surefoot::{Kind, MotionCommand, PkStatus, StateFlags};

pub(super) type Words<T> = &'static [(&'static str, T)];

pub(super) const KINDS: Words<Kind> =
    &[("player", Kind::Player), ("creature", Kind::Creature), ("object", Kind::Object)];

pub(super) const PK_STATUSES: Words<PkStatus> = &[
    ("none", PkStatus::None),
    ("pk", PkStatus::Pk),
    ("pk_lite", PkStatus::PkLite),
    ("impenetrable", PkStatus::Impenetrable),
];

pub(super) const FLAGS: Words<StateFlags> = &[
    ("static", StateFlags::STATIC),
    ("ethereal", StateFlags::ETHEREAL),
    ("report_collisions", StateFlags::REPORT_COLLISIONS),
    ("ignore_collisions", StateFlags::IGNORE_COLLISIONS),
    ("missile", StateFlags::MISSILE),
    ("align_path", StateFlags::ALIGN_PATH),
    ("path_clipped", StateFlags::PATH_CLIPPED),
    ("gravity", StateFlags::GRAVITY),
    ("hidden", StateFlags::HIDDEN),
    ("inelastic", StateFlags::INELASTIC),
    ("edge_slide", StateFlags::EDGE_SLIDE),
    ("sledding", StateFlags::SLEDDING),
    ("frozen", StateFlags::FROZEN),
];

pub(super) const STYLES: Words<MotionCommand> =
    &[("non_combat", MotionCommand::NON_COMBAT), ("hand_combat", MotionCommand(0x8000_003C))];

pub(super) const COMMANDS: Words<MotionCommand> = &[
    ("walk_forward", MotionCommand::WALK_FORWARD),
    ("walk_backward", MotionCommand::WALK_BACKWARD),
    ("sidestep_left", MotionCommand::SIDESTEP_LEFT),
    ("sidestep_right", MotionCommand::SIDESTEP_RIGHT),
    ("turn_left", MotionCommand::TURN_LEFT),
    ("turn_right", MotionCommand::TURN_RIGHT),
    ("ready", MotionCommand::READY),
    ("run_forward", MotionCommand::RUN_FORWARD),
    ("falling", MotionCommand::FALLING),
    ("dead", MotionCommand::DEAD),
    ("on", MotionCommand::ON),
    ("off", MotionCommand::OFF),
];

/// Those of the commands that a key gives.
pub(super) const RAW_COMMANDS: Words<MotionCommand> = COMMANDS.split_at(6).0;

pub(super) fn name_of<T: PartialEq>(value: &T, words: Words<T>) -> Option<&'static str> {
    words.iter().find(|(_, named)| named == value).map(|&(name, _)| name)
}
