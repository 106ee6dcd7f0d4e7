//! The command, run as a user runs it.

mod bench;
mod demo;
mod info;
mod locate;
mod readme;
mod run;
mod support;
