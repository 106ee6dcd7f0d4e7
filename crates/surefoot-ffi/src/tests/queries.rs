use surefoot::{Probe, Swept, Vec3};

use super::*;
use crate::handle::read_world;
use crate::measure::{SfMeasures, sf_body_measure};
use crate::query::*;
use crate::status::bad_data;

#[test]
fn every_query_gives_what_it_gives_in_rust() {
    let scene = Scene::new();
    let (twin, Scene { world, me, other }) = (scene.twin(), &scene);
    let (eye, beyond, under) = (field(84.0, 7.0, 95.0), field(86.0, 13.0, 95.0), field(84.0, 5.0, 90.0));
    let (off_the_block, high_up) = (field(84.0, -30.0, 95.0), field(84.0, 30.0, 99.0));
    let query = |kind, from: Position, to: Position| SfQuery {
        kind,
        radius: 0.25,
        body: (*me).into(),
        from: from.into(),
        to: to.into(),
        depth: 3.0,
        ignores_creatures: 0,
    };
    let sight = SfQuery { ignores_creatures: 1, ..query(SF_QUERY_SPHERE, eye, beyond) };
    let sphere = |to, hits_creatures| {
        let mut probe = Probe::new(0.25);
        (probe.ignore, probe.hits_creatures) = (Some(*me), hits_creatures);
        world.sweep_sphere(probe, eye, to).unwrap()
    };
    let at = |position: Position| SfAnswer { position: position.into(), ..SfAnswer::default() };
    let hit = |it: Swept, body| SfAnswer { body, normal: it.normal.unwrap().into(), found: 1, ..at(it.position) };
    let floor = world.floor_under(eye, 3.0).unwrap().unwrap();
    let cases = [
        (query(SF_QUERY_SPHERE, eye, beyond), hit(sphere(beyond, true), (*other).into())),
        (query(SF_QUERY_SPHERE, eye, under), hit(sphere(under, true), 0)),
        (sight, at(sphere(beyond, false).position)),
        (
            query(SF_QUERY_SPHERE, eye, off_the_block),
            SfAnswer { left_world: 1, ..at(sphere(off_the_block, true).position) },
        ),
        (
            query(SF_QUERY_BODY, under, field(85.0, 10.0, 94.0)),
            hit(world.sweep_body(*me, field(85.0, 10.0, 94.0)).unwrap(), (*other).into()),
        ),
        (query(SF_QUERY_CAMERA, eye, under), at(world.sweep_camera(*me, eye, under).unwrap())),
        (
            query(SF_QUERY_FLOOR, eye, under),
            SfAnswer { normal: Vec3::Z.into(), found: 1, walkable: 1, ..at(floor.position) },
        ),
        (query(SF_QUERY_FLOOR, high_up, under), SfAnswer::default()),
        (query(SF_QUERY_CELL, high_up, under), SfAnswer { found: 1, ..at(world.find_cell(high_up).unwrap()) }),
        (query(SF_QUERY_CELL, off_the_block, under), SfAnswer::default()),
        (query(SF_QUERY_CELL, field(f32::NAN, 7.0, 95.0), under), SfAnswer::default()),
    ];
    assert_covers("SF_QUERY_", cases.iter().map(|case| case.0.kind));
    for (query, expected) in cases {
        let answer =
            got(|out| unsafe { sf_world_query(twin.0, &query, size_of::<SfQuery>(), out, size_of::<SfAnswer>()) });
        assert_eq!(answer, expected, "{query:?}");
    }

    for (radius, count) in [(f32::NAN, 0), (2.0, 1), (5.0, 2)] {
        let near =
            listed(|out, room, count| unsafe { sf_world_bodies_within(twin.0, &eye.into(), radius, out, room, count) });
        let expected: Vec<u64> = world.bodies_within(eye, radius).map(|body| body.id().into()).collect();
        assert_eq!((near.len(), near), (count, expected));
    }
    assert_eq!(twin.hash(), world.hash());
}

#[test]
fn queries_do_not_wait_for_one_that_is_under_way() {
    let scene = Scene::new();
    let (twin, me, (done, is_done)) = (scene.twin(), scene.me.into(), std::sync::mpsc::channel());
    let (world, query) = (twin.0, SfQuery { kind: SF_QUERY_CELL, ..SfQuery::default() });
    ok(read_world(world, |_| {
        std::thread::spawn(move || {
            got(|out| unsafe { sf_world_query(world, &query, size_of::<SfQuery>(), out, size_of::<SfAnswer>()) });
            got(|out| unsafe { sf_body_measure(world, me, out, size_of::<SfMeasures>()) });
            done.send(())
        });
        is_done.recv_timeout(std::time::Duration::from_secs(20)).map_err(bad_data)
    }));
}
