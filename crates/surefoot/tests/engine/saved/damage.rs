//! An edited snapshot is refused, or is a world that can be used.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

use serde_json::json;
use surefoot::{Command, Keys};

use super::*;
use crate::support::FIELD;

fn fixture() -> Value {
    serde_json::from_str(&read("version-1.json")).unwrap()
}

#[test]
fn each_broken_promise_is_refused_with_its_cause() {
    let edits = [
        ("/local_player", json!(99), "the local player is no body"),
        ("/generations/0", json!(9), "its handle is not that of its slot"),
        ("/clock/dt", json!(-1), "the clock's step must be"),
        ("/occupants/0/1/0", json!(500), "the cells' occupants and the bodies' cells disagree"),
        ("/blocks/0/1/item", json!(0), "there is no landblock at geometry item 0"),
        ("/bodies/0/body/state/scale", json!(0), "a scale must be"),
        ("/bodies/0/body/state/velocity/0", json!(3e38), "`velocity` holds 3.000e38"),
        ("/bodies/0/body/state/position/rotation/0", json!(5), "not of unit length"),
        ("/bodies/0/body/state/position/cell", json!("0x10100200"), "it stands in no loaded cell"),
        ("/bodies/0/body/state/owner/object", json!(2), "another body has its object id"),
        ("/bodies/5/body/parts", json!([]), "its parts are not those of its model"),
        ("/bodies/5/body/children", json!([]), "its holder does not hold it"),
        ("/bodies/6/body/grip", json!(null), "it lists a body that it does not hold"),
    ];
    for (place, value, cause) in edits {
        let mut saved = fixture();
        *saved.pointer_mut(&format!("/world{place}")).unwrap() = value;
        let error = restore(&saved).map(drop).expect_err(place);
        assert!(error.contains(cause), "{place}: {error}");
    }
}

#[test]
fn a_size_that_a_short_snapshot_claims_is_refused_past_its_limit() {
    let whole = fixture();
    let items = whole["world"]["geometry"].as_array().unwrap();
    let find = |kind: &str, list: &str| {
        items.iter().find(|item| item[kind][list].get(0).is_some()).unwrap_or_else(|| panic!("no {list}")).clone()
    };
    let refusal = |list: &str, more: Vec<Value>| {
        let mut saved = whole.clone();
        saved["world"][list].as_array_mut().unwrap().extend(more);
        restore(&saved).map(drop).unwrap_err()
    };
    assert!(refusal("generations", vec![json!(1); 500_001]).ends_with("slots for bodies than the limit of 500000"));

    let empty = json!({"block": {"id": 1, "rooms": [], "keepers": [], "buildings": [], "objects": []}});
    assert!(refusal("geometry", vec![empty; 100_001]).ends_with("landblocks than the limit of 100000"));

    let mut sparse = find("block", "rooms");
    let mut room = sparse["block"]["rooms"][0].clone();
    room["index"] = json!(0xFFFD);
    sparse["block"]["rooms"].as_array_mut().unwrap().push(room);
    assert!(refusal("geometry", vec![sparse; 8]).ends_with("among interior cells than the limit of 500000"));

    let (mut model, mut block) = (find("model", "parts"), find("block", "objects"));
    model["model"]["parts"] = json!(vec![&model["model"]["parts"][0]; 2001]);
    block["block"]["objects"][0]["model"] = json!({"item": items.len()});
    block["block"]["objects"] = json!(vec![&block["block"]["objects"][0]; 2000]);
    assert!(refusal("geometry", vec![model, block]).ends_with("among fixed objects than the limit of 4000000"));
}

/// Other values for every value within this one, by JSON pointer.
fn edits(value: &Value, place: &str, all: &mut Vec<(String, Value)>) {
    let others = match value {
        Value::Null => vec![],
        Value::Bool(flag) => vec![json!(!flag)],
        Value::Number(n) if n.is_f64() => [0.0, -1.0, 1e-30, 9e4, 9e17, -9e17, 3e38].map(|x| json!(x)).to_vec(),
        Value::Number(_) => [0, 1, 3, 255, 65_535, u64::from(u32::MAX), 1 << 32 | 2].map(|n| json!(n)).to_vec(),
        Value::String(_) => ["0x00000000", "0x10100100", "0x1010FFFF", "0xFFFF0001", "in_world", "lost", "out"]
            .map(|text| json!(text))
            .to_vec(),
        Value::Array(list) => {
            list.iter().enumerate().for_each(|(index, inner)| edits(inner, &format!("{place}/{index}"), all));
            vec![json!([]), json!([&list[..], &list[..]].concat())]
        }
        Value::Object(fields) => {
            fields.iter().for_each(|(key, inner)| edits(inner, &format!("{place}/{key}"), all));
            vec![Value::Null]
        }
    };
    all.extend(others.into_iter().filter(|other| other != value).map(|other| (place.to_owned(), other)));
}

fn use_thoroughly(mut world: World) {
    let ids: Vec<_> = world.bodies().map(|body| body.id()).collect();
    world.advance(0.3).unwrap();
    for command in [Command::Keys(Keys::FORWARD), Command::StopAll, Command::Release] {
        world.step(0.04).unwrap();
        ids.iter().for_each(|&id| drop(world.command(id, command)));
    }
    if let Some(block) = world.block(FIELD).cloned() {
        world.drop_block(FIELD);
        world.load_block(block);
    }
    assert!(world.bodies().all(|body| body.position().origin.is_finite() && body.velocity().is_finite()));
    ids.into_iter().for_each(|id| world.remove(id).unwrap());
}

/// Each field is edited in the first element that has it, and one edit in three is tried. `SUREFOOT_CASES` tries all.
#[test]
fn no_edit_of_one_value_leads_to_a_panic_or_a_nan() {
    let (mut saved, mut all, mut seen) = (fixture(), Vec::new(), BTreeSet::new());
    edits(&saved, "", &mut all);
    if std::env::var_os("SUREFOOT_CASES").is_none() {
        all.retain(|(place, value)| seen.insert((place.replace(char::is_numeric, ""), value.to_string())));
        all = all.into_iter().step_by(3).collect();
    }
    let (mut accepted, mut failures) = (0, Vec::new());
    for (place, value) in &all {
        let original = std::mem::replace(saved.pointer_mut(place).unwrap(), value.clone());
        match catch_unwind(AssertUnwindSafe(|| restore(&saved).map(use_thoroughly))) {
            Ok(result) => accepted += usize::from(result.is_ok()),
            Err(_) => failures.push(format!("{place} = {value}")),
        }
        *saved.pointer_mut(place).unwrap() = original;
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(accepted > 100 && all.len() - accepted > 100, "{accepted} of {} were accepted", all.len());
}
