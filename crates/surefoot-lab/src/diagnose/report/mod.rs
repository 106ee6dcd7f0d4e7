//! One self-contained page about a run: paths over a plan, height, speed and contact over time, and findings.

mod chart;
mod gather;
mod page;
mod track;

use gather::Gathered;
use page::Page;

use crate::Error;
use crate::play::playback::Playback;
use crate::support::html;
use crate::support::prose::body_name;

/// Plays a file to its end, and returns an HTML page about these bodies, or about all if none is given.
///
/// The page loads nothing and runs nothing, and does not grow with the run's length: it follows the first 256 bodies,
/// lists the first 40 findings of each signature, and says how many more there were.
///
/// ```no_run
/// use surefoot_lab::{Playback, report};
///
/// let page = report(&mut Playback::open("stuck.jsonl.gz", &surefoot_dat::embedded(), &[])?, &[])?;
/// std::fs::write("stuck.html", page)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn report(playback: &mut Playback, bodies: &[u32]) -> Result<String, Error> {
    let mut gathered = Gathered::new(bodies.iter().copied());
    gathered.add_tick(playback.tick(), playback.world());
    while playback.next_tick()? {
        gathered.add_tick(playback.tick(), playback.world());
    }
    gathered.finish();
    if let Some(body) = gathered.missing().next() {
        return Err(playback.refusal(format_args!("body {} is never in the world", body_name(body))));
    }
    let title = std::path::Path::new(&playback.name).file_name().unwrap_or_default().to_string_lossy();
    Ok(html::page(&title, Page::new(&gathered, playback.world()).write(playback.warnings())))
}
