//! Facts to sentences.

use surefoot::observe::{Bend, Correction, EdgeResponse, Fact, Mode, Obstacle, Refusal, Stage, Touch, Verdict};
use surefoot::{Plane, Position, Vec3, World};

use super::story::{Line, Passage};
use super::words::{self, place};
use crate::support::prose::vector;

pub(super) fn narrate(facts: &[Fact], world: &World) -> Vec<Passage> {
    let passages = vec![Passage::default()];
    let (settlings, stood, probe, gap, is_sounding, written) = Default::default();
    let mut narrator = Narrator { world, passages, settlings, stood, probe, gap, is_sounding, written };
    facts.iter().for_each(|fact| narrator.tell(fact));
    narrator.passages.retain(|passage| !passage.lines.is_empty());
    narrator.passages
}

struct Narrator<'a> {
    world: &'a World,
    /// Never empty.
    passages: Vec<Passage>,
    /// For each open settling, whether it is a step up.
    settlings: Vec<bool>,
    stood: Position,
    probe: Position,
    /// The probe's height over the terrain, as last tested.
    gap: f32,
    /// Whether the last shape met was only asked if it is ground.
    is_sounding: bool,
    /// The contact plane last told of, while telling of it again would add nothing.
    written: Option<Plane>,
}

impl Narrator<'_> {
    fn passage(&mut self) -> &mut Passage {
        self.passages.last_mut().expect("there is always a passage")
    }

    fn say(&mut self, rule: &'static str, text: impl Into<String>) {
        self.say_of(rule, text.into(), &[]);
    }

    fn say_of(&mut self, rule: &'static str, text: String, corners: &[Vec3]) {
        let nesting = self.settlings.len();
        let passage = self.passage();
        let depth = nesting + usize::from(passage.sub_step.is_some() && !passage.lines.is_empty());
        match passage.lines.last_mut() {
            Some(last) if last.text == text && last.depth == depth => last.times += 1,
            _ => passage.lines.push(Line { depth, text, rule, corners: corners.to_vec(), times: 1 }),
        }
    }

    fn tell(&mut self, fact: &Fact) {
        if let Fact::SubStep { .. }
        | Fact::SettlingBegan { .. }
        | Fact::Edge { .. }
        | Fact::Landing { .. }
        | Fact::Objection { verdict: Verdict::Slid | Verdict::Collided, .. } = fact
        {
            self.written = None;
        }
        match fact {
            Fact::StepBegan { dt, body, .. } => {
                self.stood = body.position;
                self.say("B4.1", format!("A step of {dt:.3} s begins at {}.", words::state(body, self.world)));
            }
            Fact::Aimed { target, .. } => {
                self.say("B4.2", format!("It asks to move by {}.", vector(self.stood.offset_to(target))));
            }
            Fact::Stage { stage, probe, .. } => {
                self.probe = *probe;
                match stage {
                    Stage::Bent | Stage::BeforeInsert => self.passage().probe = Some(*probe),
                    Stage::End => self.passages.push(Passage::default()),
                    _ => {}
                }
            }
            Fact::SubStep { number, of, request, bent, bend, lift, .. } => {
                self.passages.push(Passage { sub_step: Some(*number), ..Passage::default() });
                self.say("S3.4", format!("Sub-step {number} of {of}: {}.", vector(*request)));
                self.bend(*request, *bent, *bend, *lift);
            }
            Fact::Terrain { gap, .. } => (self.gap, self.is_sounding) = (*gap, false),
            Fact::Tree { obstacle, part, mode, foot, head, .. } => {
                for (limb, touch) in [("foot", foot), ("head", head)] {
                    touch.iter().for_each(|touch| self.touch(limb, touch, *obstacle, *part, *mode));
                }
            }
            Fact::Round { obstacle, cylinder, mode, head, .. } => {
                let (rule, shape) = if *cylinder { ("H10", "cylinder") } else { ("H9", "sphere") };
                let (limb, owner) = (if *head { "head" } else { "foot" }, words::obstacle(*obstacle, self.world));
                self.is_sounding = *mode == Mode::Sounding;
                self.say(rule, format!("The {limb} {} a {shape} of {owner}.", verb(*mode, false).1));
            }
            Fact::Objection { obstacle, verdict, .. } => self.objection(*obstacle, *verdict),
            Fact::SettlingBegan { drop, allowance, rising, .. } => {
                let limit = words::slope(Vec3::new(0.0, 0.0, *allowance));
                let (rule, way) = if *rising { ("S7.4", "up") } else { ("S7.3", "down") };
                let last = self.passage().lines.last();
                let is_again = !rising && last.is_some_and(|line| line.text.starts_with("The step down is refused"));
                let (rule, a) = if is_again { ("S7.2", "a further") } else { (rule, "a") };
                self.say(rule, format!("It tries {a} step {way} of at most {drop:.3} m, onto at most {limit}."));
                self.settlings.push(*rising);
            }
            Fact::SettlingEnded { refusal, .. } => {
                let way = if self.settlings.last() == Some(&true) { "up" } else { "down" };
                match refusal {
                    None => self.say("S7.1", format!("The step {way} holds, at z = {:.3}.", self.probe.origin.z)),
                    Some(refusal) => self.say("S7.1", format!("The step {way} is refused: {}.", why(*refusal))),
                }
                self.settlings.pop();
            }
            Fact::Landing { held: true, .. } => self.say("S6.2", "The landing holds."),
            Fact::Landing { .. } => self.say("S6.2", "The landing does not hold, so this is a collision."),
            Fact::Edge { response, .. } => match response {
                EdgeResponse::CliffSlide => self.say("S9.2", "The ground ahead is too steep: it slides along it."),
                EdgeResponse::PrecipiceSlide => self.say("S9.3", "No ground ahead: it slides along the rim."),
                EdgeResponse::LookBack => self.say("S9.4", "No ground ahead: it seeks the rim from where it stood."),
                _ => self.say("S9.1", "No ground ahead: it leaves the ground."),
            },
            // The state at the start has told of what is carried over, and every sub-step drops the normal.
            Fact::ContactPlane { rule: "S2.2", .. } | Fact::SlidingNormal { rule: "S2.2" | "S3.4", .. } => {}
            Fact::ContactPlane { plane, rule: "H3.3", .. } if self.written == Some(*plane) => {}
            Fact::ContactPlane { plane, rule, .. } => {
                self.written = Some(*plane);
                let source = match *rule {
                    "H3.3" => " from the terrain",
                    "S10.2" => " put back as last known",
                    "S10.4" => " made up, to free a wedged body",
                    _ => "",
                };
                let surface = words::surface(plane.normal, self.world);
                self.say(rule, format!("Contact plane{source}: {surface}, normal {}.", vector(plane.normal)));
            }
            Fact::CollisionNormal { normal, rule, .. } => self.normal("Collision", *normal, rule),
            Fact::SlidingNormal { normal, rule, .. } => self.normal("Sliding", *normal, rule),
            Fact::Validated { verdict, progress, stationary, .. } => self.validated(*verdict, *progress, *stationary),
            Fact::Swept { result: None, .. } => self.say("S2.4", "The sweep fails, and the body keeps its old state."),
            Fact::Placed { requested, result, .. } => {
                let result =
                    result.map_or("finds no room, or no cell".to_owned(), |at| format!("ends at {}", place(&at)));
                self.say("S11", format!("A placement at {} {result}.", place(requested)));
            }
            Fact::Velocity { from, to, rule, .. } => {
                self.say(rule, format!("The velocity changes from {} to {}.", vector(*from), vector(*to)));
            }
            Fact::Corrected { correction, received, distance, .. } => {
                let ((rule, response), at) = (response_to(*correction), place(received));
                self.say(rule, format!("The server says {at}, {distance:.3} m away: {response}."));
            }
            Fact::Stalled { waypoints, failures, .. } => {
                self.say(
                    "R4.8",
                    format!("It has stalled, and is to be snapped. {}", words::queue(*waypoints, *failures)),
                );
            }
            Fact::StepEnded { body, waypoints, failures, .. } => {
                self.say("B6", format!("The step ends at {}.", words::state(body, self.world)));
                if (*waypoints, *failures) != (0, 0) {
                    self.say("R4.7", words::queue(*waypoints, *failures));
                }
            }
            _ => {}
        }
    }

    fn bend(&mut self, request: Vec3, bent: Vec3, bend: Bend, lift: Option<f32>) {
        let how = match bend {
            Bend::Pressing => "along the wall that it presses on",
            Bend::IntoPlane => "up along the ground",
            Bend::AwayFromPlane => "down onto the ground",
            Bend::AlongCrease => "along the line where the ground meets the wall that it presses on",
            Bend::NoCrease => "to nothing, since the ground and the sliding normal give no line to follow",
            _ => "",
        };
        if vector(bent) != vector(request) {
            self.say("S4.2", format!("It is bent {how}: {}.", vector(bent)));
        }
        if let Some(lift) = lift.filter(|lift| lift.abs() >= 0.0005) {
            self.say("S4.3", format!("The body is lifted {lift:.3} m out of the contact plane."));
        }
    }

    fn touch(&mut self, limb: &str, touch: &Touch, obstacle: Obstacle, part: u32, mode: Mode) {
        let ((rule, verb), surface) = (verb(mode, touch.graze), words::surface(touch.normal, self.world));
        let polygon = words::polygon(touch.polygon, part, obstacle, self.world);
        self.is_sounding = mode == Mode::Sounding;
        self.say_of(rule, format!("The {limb} {verb} {polygon}, {surface}."), &touch.corners);
    }

    fn objection(&mut self, obstacle: Obstacle, verdict: Verdict) {
        let name = words::obstacle(obstacle, self.world);
        match verdict {
            // For a sounding, to collide is to find ground (S8.2).
            _ if self.is_sounding => {}
            Verdict::Adjusted if matches!(obstacle, Obstacle::Terrain(_)) => {
                self.say("H3.3", format!("The foot is {:.3} m under {name}, and is lifted onto it.", -self.gap));
            }
            Verdict::Slid => self.say("H8.1", format!("It slides along {name}, and tries again.")),
            Verdict::Collided => self.say("S1.4", format!("That position is refused by {name}.")),
            _ => {}
        }
    }

    fn normal(&mut self, which: &str, normal: Option<Vec3>, rule: &'static str) {
        self.say(rule, format!("{which} normal: {}.", normal.map_or("dropped".to_owned(), vector)));
    }

    fn validated(&mut self, verdict: Verdict, progress: bool, stationary: u8) {
        let count = if stationary == 0 { String::new() } else { format!(" The stationary count is {stationary}.") };
        if verdict == Verdict::Ok {
            self.passage().kept = Some(self.probe);
            let gain = if progress { "" } else { ", with no progress" };
            self.say("S10.1", format!("The sub-step is kept{gain}, at {}.{count}", place(&self.probe)));
        } else {
            let cause = if verdict == Verdict::Collided { "it collided" } else { "its tries ran out" };
            self.say("S10.2", format!("The sub-step is thrown away: {cause}.{count}"));
        }
    }
}

/// What a limb does to a shape, and the rule for a polygon.
fn verb(mode: Mode, graze: bool) -> (&'static str, &'static str) {
    let meets = if graze { "grazes" } else { "hits" };
    match mode {
        Mode::PushOut => ("H7.9", "is pushed out of"),
        Mode::Overlap => ("H7.2", "would overlap"),
        Mode::Sounding => ("S8.2", "has support below from"),
        Mode::Settling => ("H7.4", "comes to rest on"),
        Mode::Landing => ("H7.5", "comes down on"),
        Mode::Grounded => ("H7.6", meets),
        Mode::Clipped => ("H7.8", meets),
        _ => ("H7.7", meets),
    }
}

fn why(refusal: Refusal) -> &'static str {
    match refusal {
        Refusal::NoContactPlane => "there is nothing to rest on",
        Refusal::TooSteep => "the ground there is too steep",
        Refusal::Unsupported => "too little of the foot is over the ground",
        Refusal::NoClearance => "the body does not fit there",
        _ => "something objected to the lift",
    }
}

fn response_to(correction: Correction) -> (&'static str, &'static str) {
    match correction {
        Correction::Teleport => ("R2", "the body is teleported"),
        Correction::ForcePosition => ("R2.1", "the local player is put back"),
        Correction::Airborne => ("R2.3", "it is ignored, since the sender was in the air"),
        Correction::Interpolate => ("R4.2", "it is queued to be walked to"),
        Correction::Far => ("R2.3", "the body is far from the player, and snaps there"),
        Correction::Constrain => ("R2.6", "the local player's leash is renewed"),
        _ => ("R2", "it is applied"),
    }
}
