//! Tools round the [`surefoot`] engine: run a scenario, record a world and play it again, find out why a body is
//! stuck, try a move before making it, and test a level.
//!
//! ```
//! use surefoot_lab::capture::{Label, Recorder};
//! use surefoot_lab::scenario::Scenario;
//! use surefoot_lab::{Playback, Run, explain, replay};
//!
//! let text = r#"
//!     dt = 0.04
//!     ticks = 25
//!     bodies = [{ id = 1, setup = "0x02000001", cell = "0xA9B40019", position = [84, 7, 94] }]
//!     events = [{ tick = 1, body = 1, do = "drive", velocity = [0, 4, 0] }]"#;
//! let (scenario, dats) = (Scenario::parse(text, "walk.toml")?, surefoot_dat::embedded());
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("walk.jsonl.gz");
//!
//! // Run it, and record the world as a host would.
//! let mut run = Run::new(&scenario, &dats, surefoot::Rules::default())?;
//! let recorder = Recorder::to_file(run.world_mut(), &path, Label::new(dats.identity()))?;
//! while run.next_tick()? {}
//! recorder.finish()?;
//!
//! // The capture runs again to the same bits, and any tick of it can be explained.
//! assert!(replay(Playback::open(&path, &dats, &[])?)?.difference().is_none());
//! let story = explain::story(&mut Playback::open(&path, &dats, &[])?, 1, 10)?;
//! assert_eq!(story.description, "moved 0.160 m, with nothing in its way.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # What is where
//!
//! | To | Use |
//! | --- | --- |
//! | read a scenario, and run it | [`scenario::Scenario`], [`Run`] |
//! | record a world | [`capture::Recorder`] |
//! | play a capture or a scenario, perhaps under other rules | [`Playback`], [`Setting`] |
//! | check that a capture runs the same, or find the rule that matters | [`replay`], [`bisect`] |
//! | read a trace, or compare two | [`trace::TraceReader`], [`diff`] |
//! | find faults, and learn their causes | [`mine`], [`explain`], [`report`] |
//! | run again the sweeps that another engine logged | [`crosscheck`] |
//! | cut a capture down for a bug report | [`extract`] |
//! | play a game again from its packets | [`import`] |
//! | try a move on a fork of the world | [`trial::Trial`] |
//! | load a level from glTF or OBJ | `mesh::MeshWorld` |
//! | search a level for traps and leaks | [`survey::Survey`] |
//! | read or write a bot's route, as `.nav` or `.af` | [`waypoints::RouteFile`] |
//! | find a route, or walk and repair a bot's | [`route::Traveller`] |
//! | look a location up, or draw the geometry | [`Spot`], [`polygons`] |
//!
//! Results print as the `surefoot` command prints them, and those that it gives as JSON serialize as that JSON. The
//! keys are stable; the wording is not.
//!
//! # What it never does
//!
//! It never prints, reads the clock or opens a socket, and it reaches into the engine only by its public API. What
//! stops the work is an [`Error`]. What does not is a [`Warning`], which waits in the `warnings` method of the thing
//! that met it.
//!
//! # Features
//!
//! | Feature | Default | Gives |
//! | --- | --- | --- |
//! | `mesh` | on | the module `mesh` |
//! | `rayon` | off | surveys on every core, and the engine's threads |

// The layers, from the bottom. Each uses only those before it.
mod support;

mod format;

mod play;

mod level;

mod diagnose;

pub use diagnose::bisect::{Bisection, bisect};
pub use diagnose::diff::{Comparison, diff};
pub use diagnose::extract::{Extracted, extract};
pub use diagnose::replay::{Replay, replay};
pub use diagnose::report::report;
pub use diagnose::{crosscheck, explain, mine};
pub use format::line_difference::{Difference, Tolerances};
pub use format::{capture, scenario, trace, waypoints};
#[cfg(feature = "mesh")]
pub use level::mesh;
pub use level::spot::{Space, Spot};
pub use level::{polygons, route, survey, trial};
pub use play::import;
pub use play::playback::Playback;
pub use play::scenario_run::Run;
pub use play::setting::Setting;
pub use support::error::{Error, Place};
pub use support::files::OutputFile;
pub use support::warning::Warning;
