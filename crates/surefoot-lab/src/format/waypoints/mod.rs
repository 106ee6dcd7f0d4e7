//! The route files that bot users trade: VTank's `.nav` and metaf's `.af` (`spec/route-files.md`).
//!
//! ```
//! use surefoot::{CellId, Position};
//! use surefoot_lab::waypoints::{RouteFile, Waypoint};
//!
//! let text = "NAV: home once\n\tpnt 33.6 42.1 0.39 ~~ the well\n";
//! let mut file = RouteFile::from_reader(text.as_bytes(), "home.af")?;
//! let corner = Position::new(CellId(0xA9B4_0019), [84.0, 0.0, 96.0]);
//! file.routes_mut()[0].waypoints_mut().push(Waypoint::point(&corner));
//! assert_eq!(file.to_bytes(file.format())?, format!("{text}\tpnt 33.6 42.05 0.4\n").as_bytes());
//! # Ok::<(), surefoot_lab::Error>(())
//! ```

mod af;
mod coordinates;
mod file;
mod jump;
mod nav;
mod route;
mod text;
mod waypoint;

pub use coordinates::Coordinates;
pub use file::{Format, RouteFile};
pub use jump::Jump;
pub use route::{Kind, Route};
pub use waypoint::{Action, Spell, Target, Waypoint};
