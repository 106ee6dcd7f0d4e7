//! One module for each command.

pub mod bench;
pub mod bisect;
pub mod completions;
pub mod crosscheck;
pub mod demo;
pub mod diff;
pub mod explain;
pub mod extract;
pub mod import;
pub mod info;
pub mod locate;
pub mod messages;
pub mod mine;
pub mod nav;
pub mod referee;
pub mod replay;
pub mod report;
pub mod route;
pub mod run;
pub mod survey;
pub mod view;
