//! Reading and writing traces.

use std::io::Write;

use flate2::{Compression, write::GzEncoder};
use surefoot::{CellId, Plane, Vec3};
use surefoot_lab::Error;
use surefoot_lab::trace::{TraceLine, TraceReader};

fn text(ticks: u32) -> String {
    (0..ticks).map(line).collect()
}

fn line(tick: u32) -> String {
    let keys = concat!(
        r#""body":1,"cell":"0xA9B40019","position":[0.1,2.0,0.33333334],"heading":0.0,"#,
        r#""velocity":[0.0,0.0,0.0],"contact":true,"on_walkable":false,"sliding":false,"#,
        r#""contact_plane":[0.0,0.0,1.0,-94.0],"sliding_normal":null"#,
    );
    format!("{{\"tick\":{tick},{keys}}}\n")
}

/// Each line is read, and then written again.
fn read(bytes: &[u8]) -> Vec<Result<String, Error>> {
    let write = |line: TraceLine| serde_json::to_string(&line).unwrap() + "\n";
    TraceReader::new(bytes, "t")
        .map_or_else(|error| vec![Err(error)], |lines| lines.map(|line| line.map(write)).collect())
}

#[test]
fn a_line_has_the_keys_of_the_format_and_the_shortest_numbers() {
    let read = TraceReader::new(line(0).as_bytes(), "t").unwrap().next().unwrap().unwrap();
    assert_eq!((read.cell, read.position), (CellId(0xA9B4_0019), Vec3::new(0.1, 2.0, 1.0 / 3.0)));
    assert_eq!(read.contact_plane, Some(Plane::from([0.0, 0.0, 1.0, -94.0])));
    assert_eq!(serde_json::to_string(&read).unwrap() + "\n", line(0));
}

#[test]
fn marks_blank_lines_and_unknown_keys_change_nothing() {
    let saved = format!("\u{FEFF}{}", text(2).replace("}\n", ",\"more\":[{}]}\r\n \r\n"));
    let utf16: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [saved.trim_end().as_bytes(), &utf16] {
        assert_eq!(read(bytes).into_iter().map(Result::unwrap).collect::<Vec<_>>(), [line(0), line(1)]);
    }
}

#[test]
fn every_reference_trace_reads() {
    let groups = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../conformance/traces")).unwrap();
    let files = groups.filter_map(|group| group.unwrap().path().read_dir().ok()).flatten();
    let lengths = files.map(|file| TraceReader::open(file.unwrap().path()).unwrap().map(Result::unwrap).count());
    assert!(lengths.filter(|&length| length > 0).count() >= 483);
}

#[test]
fn a_bad_line_is_named_and_ends_the_reading() {
    let items = read(format!("{}\n{{\"tick\":0}}\n{}", text(1), text(1)).as_bytes());
    assert_eq!(items.len(), 2);
    assert_eq!(items[1].as_ref().unwrap_err().to_string(), "t:3:10: missing field `body`");
}

#[test]
fn a_trace_cut_off_anywhere_gives_its_whole_lines_and_then_says_so() {
    let plain = text(3).into_bytes();
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(&plain).unwrap();
    let gzip = encoder.finish().unwrap();
    let plain_cuts = (1..plain.len()).map(|end| &plain[..end]).filter(|cut| !cut.trim_ascii_end().ends_with(b"}"));
    for cut in plain_cuts.chain((2..gzip.len()).map(|end| &gzip[..end])) {
        let mut items = read(cut);
        let last = items.pop().unwrap();
        assert!(
            matches!(&last, Err(Error::CutOff { place, .. }) if place.line_number() == Some(items.len() + 1)),
            "{last:?}"
        );
        assert!(items.into_iter().zip(0..).all(|(item, tick)| item.unwrap() == line(tick)));
    }
    assert_eq!(read(&gzip[..gzip.len() - 4]).len(), 4);
}
