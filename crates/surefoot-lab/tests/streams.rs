//! Readers and writers serve as paths do.
#![allow(clippy::unwrap_used)]

use std::fs::{self, File};

use surefoot::World;
use surefoot_lab::capture::{Label, Recorder};
use surefoot_lab::{Playback, bisect};

#[test]
fn a_capture_goes_out_through_a_writer_and_comes_back_through_a_reader() {
    let (dats, folder) = (surefoot_dat::embedded(), tempfile::tempdir().unwrap());
    let (path, label) = (folder.path().join("written"), Label::new(dats.identity()));
    let (mut streamed, mut kept, mut saved) = (World::new(), World::new(), Vec::new());
    let stream = Recorder::to_writer(&mut streamed, File::create(&path).unwrap(), label).unwrap();
    let keeper = Recorder::keep_last(&mut kept, 1.0, label).unwrap();
    for _ in 0..3 {
        streamed.step(0.04).and(kept.step(0.04)).unwrap();
    }
    stream.finish().and(keeper.save_to(&mut saved)).unwrap();
    assert_eq!(fs::read(&path).unwrap(), saved);

    let open = || Playback::from_reader(std::io::Cursor::new(saved.clone()), "dropped.jsonl", &dats, &[]).unwrap();
    let mut playback = open();
    while playback.next_tick().unwrap() {}
    assert_eq!((playback.tick(), playback.world().hash(), playback.warnings().len()), (3, kept.hash(), 0));
    let refusal = bisect(open(), &["gravity=-5".parse().unwrap()], None).unwrap_err().to_string();
    assert!(refusal.starts_with("dropped.jsonl") && refusal.contains("must be a file"), "{refusal}");
}

#[cfg(feature = "mesh")]
#[test]
fn a_mesh_is_read_by_the_name_that_it_is_given() {
    use surefoot_lab::mesh::{MeshWorld, UpAxis};

    let floor = "v 0 0 0\nv 9 0 0\nv 9 9 0\nv 0 9 0\nf 1 2 3 4\n".as_bytes();
    assert!(MeshWorld::from_reader(floor, "Floor.OBJ", UpAxis::Z).is_ok());
    let refusal = MeshWorld::from_reader(floor, "floor.glb", UpAxis::Z).unwrap_err().to_string();
    assert!(refusal.starts_with("floor.glb") && refusal.contains("not binary glTF"), "{refusal}");
}
