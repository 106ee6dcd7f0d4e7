//! What is one click away. All are in the built-in world, or bring their own.

use anyhow::{Context, Result};

use crate::camera::{Camera, Mode};
use crate::file::File;
use crate::level::Level;
use crate::mesh::MeshFiles;
use crate::opening::{Opening, Then, position};
use crate::orbit::Orbit;

macro_rules! built_in {
    ($folder:literal, $name:literal) => {
        File::new($name, include_str!(concat!("../../../", $folder, "/", $name)))
    };
}

pub struct Example {
    /// In a link, and for `--example`.
    pub name: &'static str,
    pub title: &'static str,
    pub about: &'static str,
    make: fn() -> Result<Opening>,
}

pub static ALL: [Example; 6] = [
    Example {
        name: "town",
        title: "Town",
        about: "This is what bodies collide with. Walk with the keys, or click a place to find a route there. \
                Drop in your own level or capture at any time.",
        make: || {
            let mut camera = Camera::default();
            camera.orbit = Orbit { turn: 0.0, pitch: 12.0, distance: 7.0 };
            Ok(Opening { camera: Some(camera), ..Opening::default() })
        },
    },
    Example {
        name: "cellar",
        title: "Cellar",
        about: "The body climbs the cellar ramp askew, and the ceiling, in red, stops its head. \
                Click a rule's number to read the rule.",
        make: || {
            let camera = Camera::following(Orbit { turn: 35.0, pitch: 30.0, distance: 5.5 });
            Ok(scenario(built_in!("conformance/cases/buildings", "cellar-ramp-askew.json"), camera))
        },
    },
    Example {
        name: "roof",
        title: "Roof slide",
        about: "The body falls onto a roof of 55°, which is too steep to stand on. It slides down and drops off.",
        make: || {
            let camera = Camera::following(Orbit { turn: -60.0, pitch: 12.0, distance: 13.0 });
            Ok(scenario(built_in!("conformance/cases/airborne", "roof-55-slide.json"), camera))
        },
    },
    Example {
        name: "blip",
        title: "Remote blip",
        about: "The server puts another player behind a wall. The client glides it there until the wall holds it up, \
                and then snaps it through.",
        make: || {
            let camera = Camera::following(Orbit { turn: 75.0, pitch: 35.0, distance: 8.0 });
            Ok(Opening {
                body: Some(2),
                ..scenario(built_in!("conformance/cases/remote", "blocked-by-wall.json"), camera)
            })
        },
    },
    Example {
        name: "survey",
        title: "Crypt survey",
        about: "A builder's level with six faults. The survey sends a real body through it to find them.",
        make: || {
            let file = built_in!("crates/surefoot-lab/tests/survey", "crypt.obj");
            let level =
                Level { mesh: Some(MeshFiles { file, buffers: Vec::new(), is_z_up: false }), ..Level::default() };
            let mut camera = Camera::new(Mode::Above);
            camera.anchor = Some("0x80800100 [6 7 0]".parse().map(position)?);
            Ok(Opening { level: Some(level), camera: Some(camera), then: Then::Survey, ..Opening::default() })
        },
    },
    Example {
        name: "route",
        title: "Route with a jump",
        about: "The ledge is too high to step onto, so the route jumps. Click any other place to go there.",
        make: || {
            let goal = "0x8A020143 [76 -46 -11]".parse().map(position)?;
            let camera = Camera::following(Orbit { turn: 0.0, pitch: 40.0, distance: 10.0 });
            let place = Some("0x8A02013F [66 -55 -12]".parse()?);
            Ok(Opening { place, camera: Some(camera), then: Then::Route(goal), ..Opening::default() })
        },
    },
];

fn scenario(file: File, camera: Camera) -> Opening {
    Opening { file: Some(file), camera: Some(camera), then: Then::Play, ..Opening::default() }
}

impl Example {
    pub fn named(name: &str) -> Result<&'static Self> {
        let names = || ALL.each_ref().map(|example| example.name).join(", ");
        let found = ALL.iter().find(|example| example.name.eq_ignore_ascii_case(name));
        found.with_context(|| format!("there is no example `{name:.40}`; there are {}", names()))
    }

    pub fn opening(&self) -> Result<Opening> {
        let opening = (self.make)()?;
        let (level, example) = (opening.level.clone().or(Some(Level::default())), Some((self.name, self.about)));
        Ok(Opening { level, example, ..opening })
    }
}
