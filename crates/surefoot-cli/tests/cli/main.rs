//! The command, run as a user runs it.

mod bench;
mod captures;
mod copies;
mod crosscheck;
mod demo;
mod explain;
mod extract;
mod import;
mod info;
mod locate;
mod mesh;
mod messages;
mod mine;
mod nav;
#[cfg(unix)]
mod paths;
// The viewer's flags, which are promised too, use it.
#[path = "../../../surefoot-view/src/orbit.rs"]
mod orbit;
mod promises;
mod readme;
mod referee;
mod report;
mod route;
mod run;
mod stuck;
mod support;
mod survey;
mod threads;
mod view;
