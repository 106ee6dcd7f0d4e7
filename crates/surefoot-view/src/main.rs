//! A 3D viewer for surefoot. It moves bodies only through the engine's public API, as any client would.

mod app;
mod camera;
mod clip;
mod controls;
mod flags;
mod gpu;
mod moment;
mod open;
mod overlays;
mod palette;
mod panels;
mod play;
mod render;
mod replay;
mod scene;
mod screenshot;
mod session;
mod window;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

fn run(args: flags::Args) -> Result<()> {
    let data = args.open_data()?;
    let app = app::App::new(args.open_session(&data)?, args.camera());
    match &args.screenshot {
        Some(path) => screenshot::save(app, path, args.size),
        None => window::open(app, args.size),
    }
}

fn main() -> ExitCode {
    match run(flags::Args::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}
