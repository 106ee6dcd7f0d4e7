//! A scenario as the peers are given it.

use std::collections::BTreeMap;

use serde_json::{Value, from_value, json};
use surefoot::{Assets, BlockId, BodyRef, Rule, Rules, Vec3, World};
use surefoot_lab::Run;
use surefoot_lab::scenario::Scenario;

use crate::Result;
use crate::scenery::{self, Point, Solid, y_up};

/// An upright capsule round a body's spheres. `shim.cpp` has the same layout.
#[repr(C)]
pub struct Walker {
    pub feet: Point,
    pub radius: f32,
    /// From the centre to that of either cap.
    pub half_segment: f32,
    pub centre_height: f32,
    pub step_up: f32,
    pub step_down: f32,
}

pub struct Course {
    /// The block in whose space everything is, so that the peers' floats stay small.
    pub origin: BlockId,
    pub solids: Vec<Solid>,
    pub walkers: Vec<Walker>,
    /// For each tick, the level velocity that each walker asks for.
    pub ticks: Vec<Vec<Point>>,
    pub dt: f32,
    pub gravity: f32,
    /// In radians.
    pub max_slope: f32,
}

impl Course {
    /// Runs the scenario once, to learn where its bodies start, what they ask for and which blocks they come near.
    pub fn rehearse(scenario: &Scenario, assets: &dyn Assets) -> Result<Self> {
        let rules = Rules::default();
        let mut run = Run::new(scenario, assets, rules.clone())?;
        let origin = run.world().bodies().next().ok_or("no body was placed")?.position().cell.block();
        let walkers = run.world().bodies().map(|body| walker(body, origin)).collect::<Result<_>>()?;
        let (mut ticks, mut drives, mut blocks) = (Vec::new(), BTreeMap::new(), BTreeMap::new());
        let json: Value = serde_json::from_str(&scenario.to_json())?;
        for tick in 1..=scenario.ticks() {
            for event in json["events"].as_array().into_iter().flatten().filter(|event| event["tick"] == tick) {
                if event["do"] == "drive" {
                    let (body, velocity): (u32, Vec3) = from_value(json!([event["body"], event["velocity"]]))?;
                    drives.insert(body, velocity);
                } else if event["do"] != "set_heading" {
                    return Err(format!("tick {tick}: the peers follow only `drive` and `set_heading`").into());
                }
            }
            run.next_tick_by(|world, dt| {
                let wanted = |body: BodyRef| {
                    let drive = drives.get(&body.object()).map_or(Vec3::ZERO, |&drive| drive * body.scale());
                    y_up(body.position().frame().rotation.rotate(drive).level())
                };
                ticks.push(world.bodies().map(wanted).collect());
                blocks.extend(world.blocks().map(|block| (block.id(), block.clone())));
                world.step(dt)
            })?;
        }
        Ok(Self {
            origin,
            solids: blocks.values().flat_map(|block| scenery::of_block(block, origin, &rules)).collect(),
            walkers,
            ticks,
            dt: scenario.dt() as f32,
            gravity: rules.get(Rule::Gravity) as f32,
            max_slope: libm::acos(rules.get(Rule::FloorLimit)) as f32,
        })
    }

    pub fn moves(&self) -> usize {
        self.walkers.len() * self.ticks.len()
    }

    /// Where our bodies stand, in the walkers' order.
    pub fn feet_in(&self, world: &World) -> Vec<Point> {
        world.bodies().map(|body| feet(body, self.origin)).collect()
    }
}

fn feet(body: BodyRef, origin: BlockId) -> Point {
    y_up(body.position().frame().origin + origin.offset_to(body.position().cell.block()))
}

fn walker(body: BodyRef, origin: BlockId) -> Result<Walker> {
    let (def, scale) = (body.model().def(), body.scale());
    let foot = def.spheres.first().ok_or_else(|| format!("body {} has no sphere", body.object()))?;
    let head = def.spheres.get(1).unwrap_or(foot);
    Ok(Walker {
        feet: feet(body, origin),
        radius: foot.radius * scale,
        half_segment: (head.centre.z - foot.centre.z).abs() / 2.0 * scale,
        centre_height: head.centre.z.midpoint(foot.centre.z) * scale,
        step_up: def.step_up * scale,
        step_down: def.step_down * scale,
    })
}
