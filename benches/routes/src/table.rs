//! The best time of each thing that is measured.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};
use std::hint::black_box;
use std::time::Instant;

#[derive(Clone, Copy)]
pub enum Side {
    Ours,
    Theirs,
}

/// Seconds for each side, by section and row.
#[derive(Default)]
pub struct Table(BTreeMap<&'static str, BTreeMap<String, [Option<f64>; 2]>>);

impl Table {
    /// Keeps the mean time of so many calls if it is the best yet, and returns the last call's result.
    pub fn time<T>(
        &mut self,
        section: &'static str,
        row: &str,
        side: Side,
        calls: u32,
        mut call: impl FnMut() -> T,
    ) -> T {
        let began = Instant::now();
        (1..calls).for_each(|_| drop(black_box(call())));
        let result = black_box(call());
        let seconds = began.elapsed().as_secs_f64() / f64::from(calls);
        let best = &mut self.0.entry(section).or_default().entry(row.into()).or_default()[side as usize];
        *best = Some(best.filter(|&best| best < seconds).unwrap_or(seconds));
        result
    }
}

impl Display for Table {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        for (section, rows) in &self.0 {
            write!(out, "\n{section:<32} {:>12}", "surefoot")?;
            if rows.values().any(|[_, theirs]| theirs.is_some()) {
                write!(out, " {:>12} {:>8}", "Recast", "ratio")?;
            }
            writeln!(out)?;
            let mean = [0, 1].map(|side| {
                rows.values().map(|times| times[side]).sum::<Option<f64>>().map(|sum| sum / rows.len() as f64)
            });
            let rows = rows.iter().map(|(name, &times)| (name.as_str(), times));
            for (name, [ours, theirs]) in rows.clone().chain((rows.len() > 2).then_some(("mean", mean))) {
                write!(out, "  {name:<30} {:>12}", ours.map(with_unit).unwrap_or_default())?;
                if let Some((ours, theirs)) = ours.zip(theirs) {
                    write!(out, " {:>12} {:>7.2}x", with_unit(theirs), ours / theirs)?;
                }
                writeln!(out)?;
            }
        }
        Ok(())
    }
}

fn with_unit(seconds: f64) -> String {
    if seconds < 1e-3 { format!("{:.1} µs", seconds * 1e6) } else { format!("{:.2} ms", seconds * 1e3) }
}
