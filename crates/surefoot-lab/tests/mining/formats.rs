use std::fs;
use std::io::Write;

use flate2::{Compression, write::GzEncoder};
use surefoot::Rules;
use surefoot_lab::Run;
use surefoot_lab::mine::Signature::{Blocked, VelocityAnnihilation};
use surefoot_lab::mine::{Findings, Miner};
use surefoot_lab::scenario::Scenario;

use crate::support::{HEADER, Step, WALK, key, mine, openac, ours, outline, repository};

const HELD: Step = Step { advance: [0.0; 3], normal: Some([0.0, -1.0, 0.0]), ..WALK };

#[test]
fn a_running_world_gives_the_findings_of_its_reference_trace() {
    let (suite, dats) = (repository().join("conformance"), surefoot_dat::embedded());
    for name in ["buildings/cellar-ramp-askew", "indoor/wall-head-on-and-away", "airborne/jump-into-slope"] {
        let scenario = Scenario::read(suite.join(format!("cases/{name}.json"))).unwrap();
        let (mut run, mut miner) = (Run::new(&scenario, &dats, Rules::default()).unwrap(), Miner::new());
        miner.feed(0, run.world());
        while run.next_tick().unwrap() {
            miner.feed(run.tick(), run.world());
        }
        let (reference, warnings) = mine(fs::read(suite.join(format!("traces/{name}.jsonl.gz"))).unwrap());
        assert!(!reference.is_empty() && warnings.is_empty(), "{name}");
        assert_eq!(outline(&miner.finish()), outline(&reference), "{name}");
    }
}

#[test]
#[ignore = "needs ../shared/samples"]
fn the_last_record_of_the_ramp_sample_is_a_stopped_head_if_it_lasts() {
    let read = |name| fs::read_to_string(repository().join(format!("../shared/samples/resolve-cellar-{name}.jsonl")));
    let (ramp, lip) = (read("ramp").unwrap(), read("lip").unwrap());
    assert_eq!((mine(&ramp), mine(&lip)), Default::default());
    let found = mine(format!("{}\n", ramp.lines().last().unwrap()).repeat(15)).0;
    assert_eq!((outline(&found), key(&found, "head_stopped")), (vec![(Blocked, 1183, 15)], true.into()));
}

#[test]
fn a_file_that_is_cut_off_is_mined_up_to_its_last_whole_line() {
    for text in [ours(&[(20, HELD)]), openac(&[(20, HELD)])] {
        let (found, warnings) = mine(&text[..text.len() - 60]);
        assert_eq!(outline(&found), [(Blocked, 3, 19)]);
        assert!(warnings[0].contains("cut off"), "{warnings:?}");
        let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
        packer.write_all(text.as_bytes()).and_then(|()| packer.flush()).unwrap();
        let (found, warnings) = mine(packer.get_ref());
        assert_eq!((outline(&found), warnings.len()), (vec![(Blocked, 3, 20)], 1));
    }
}

#[test]
fn a_capture_without_its_closing_line_was_cut_off() {
    let whole = ours(&[(1, WALK)]);
    assert_eq!((mine(&whole).1.len(), mine(whole.replace("{\"end\":true}\n", "")).1.len()), (0, 1));
}

#[test]
fn a_byte_order_mark_crlf_and_blank_lines_change_nothing() {
    for text in [ours(&[(20, HELD)]), openac(&[(20, HELD)])] {
        assert_eq!(mine(format!("\u{FEFF}\r\n{}", text.replace('\n', "\r\n\r\n"))), mine(&text));
    }
}

#[test]
fn no_run_spans_two_sessions_or_two_bodies() {
    let fast = Step { velocity: [5.0, 0.0, 0.0], ..WALK };
    assert_eq!(mine(openac(&[(1, fast)]).repeat(2)).0, []);
    let twice = mine(openac(&[(1, fast), (1, WALK)]).repeat(2)).0;
    let sessions: Vec<_> =
        twice.iter().map(|finding| (finding.signature, key(std::slice::from_ref(finding), "session"))).collect();
    assert_eq!(sessions, [(VelocityAnnihilation, 1.into()), (VelocityAnnihilation, 2.into())]);

    let (held, other) = (openac(&[(15, HELD)]), openac(&[(15, WALK)]).replace("EntityId\":7", "EntityId\":8"));
    let mixed: String = held.lines().zip(other.lines()).map(|(a, b)| format!("{a}\n{b}\n")).collect();
    assert_eq!(outline(&mine(mixed).0), [(Blocked, 3, 15)]);
}

#[test]
fn bad_input_is_refused_with_its_line_and_cause() {
    let damaged = ours(&[(1, WALK)]).replacen("\"heading\":0,", "", 1);
    for (text, place, cause) in [
        ("", "x: ", "empty"),
        ("tick,x,y\n", "x:1:", "not a trace or a capture"),
        (&HEADER.replace('1', "2"), "x:1: ", "version is 2"),
        ("[\n{}\n]\n", "x:2:", "not a trace or a capture"),
        (&openac(&[]).replace('\n', "\r").replace("{\"bodyB", "{\"tick\":0,\"bodyB"), "x:1:", "CR alone"),
        (&ours(&[]).replace("\"heading\":0", "\"heading\":NaN"), "x:2:", "finite"),
        (&damaged, "x:2:", "missing field `heading`"),
    ] {
        let mined = Findings::new(text.as_bytes(), "x", &surefoot_dat::embedded(), &[])
            .and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let message = mined.unwrap_err().to_string();
        assert!(message.starts_with(place) && message.contains(cause), "{message}");
    }
}
