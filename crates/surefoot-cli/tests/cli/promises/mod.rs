//! The flags and JSON keys in `api/` are promised for good. With `SUREFOOT_PROMISE` set, new ones are recorded.

mod flags;
mod keys;

use std::collections::BTreeSet;
use std::fs;

use crate::support::repository;

/// The record with the new lines in it. A line that has gone is a break, and a new one must be meant.
fn updated(record: &str, listing: BTreeSet<String>, may_add: bool) -> Result<String, String> {
    let record: BTreeSet<String> = record.lines().map(String::from).collect();
    let text = |lines: Vec<&String>| lines.into_iter().map(|line| format!("{line}\n")).collect::<String>();
    match (text(record.difference(&listing).collect()), text(listing.difference(&record).collect())) {
        (gone, _) if !gone.is_empty() => Err(format!("promises these, which have gone or changed:\n{gone}")),
        (_, new) if !new.is_empty() && !may_add => {
            Err(format!("lacks these; set SUREFOOT_PROMISE to add them:\n{new}"))
        }
        _ => Ok(text(listing.iter().collect())),
    }
}

fn compare(name: &str, listing: impl IntoIterator<Item = String>) {
    let (path, may_add) = (repository().join(name), std::env::var_os("SUREFOOT_PROMISE").is_some());
    let record = updated(&fs::read_to_string(&path).unwrap(), listing.into_iter().collect(), may_add);
    let record = record.unwrap_or_else(|fault| panic!("{name} {fault}"));
    if may_add {
        fs::write(path, record).unwrap();
    }
}

#[test]
fn a_line_may_be_added_to_a_record_but_never_taken_out() {
    let with = |lines: &str, may_add| updated("a\r\nb\r\n", lines.split(' ').map(String::from).collect(), may_add).ok();
    assert_eq!([with("b", false), with("b", true), with("c b a", false)], [None, None, None]);
    assert_eq!([with("b a", false), with("c b a", true)].map(Option::unwrap), ["a\nb\n", "a\nb\nc\n"]);
}
