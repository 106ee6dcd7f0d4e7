//! What follows the `#` of a link to the site. It never reaches the host.

use anyhow::{Context, Result, bail};
use surefoot::Position;

use crate::camera::{Camera, Mode};
use crate::examples::{self, Example};
use crate::opening::{Opening, Then, position};

const VIEWS: [(Mode, &str); 3] = [(Mode::Follow, "follow"), (Mode::Free, "free"), (Mode::Above, "above")];

pub fn write(example: Option<&str>, place: Option<Position>, tick: Option<u32>, camera: &Camera) -> String {
    let view = VIEWS.iter().find(|(mode, _)| *mode == camera.mode).map(|(_, name)| name.to_string());
    let pairs = [
        ("example", example.map(str::to_owned)),
        ("place", place.map(|at| at.to_string())),
        ("tick", tick.map(|tick| tick.to_string())),
        ("view", view),
        ("camera", Some(camera.orbit.to_string())),
        ("look", camera.anchor.map(|at| at.to_string())),
        ("cutaway", Some(u8::from(camera.cutaway).to_string())),
    ];
    let pairs = pairs.into_iter().filter_map(|(key, value)| Some((key, value?)));
    form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish().replace("%2C", ",")
}

/// Keys that are not known are left for later versions.
pub fn read(fragment: &str) -> Result<Opening> {
    let pairs: Vec<_> = form_urlencoded::parse(fragment.trim_start_matches('#').as_bytes()).collect();
    let get = |wanted: &str| pairs.iter().find(|(key, _)| key.eq_ignore_ascii_case(wanted)).map(|(_, value)| &**value);
    let mut opening = get("example").map_or(Ok(&examples::ALL[0]), Example::named)?.opening()?;
    if let Some(place) = get("place") {
        (opening.place, opening.file) = (Some(place.parse().context("the link's place")?), None);
    }
    if let Some(tick) = get("tick") {
        (opening.tick, opening.then) = (Some(tick.parse().context("the link's tick")?), Then::Wait);
    }
    let mut camera = match get("view").map(|view| VIEWS.iter().find(|(_, name)| name.eq_ignore_ascii_case(view))) {
        Some(Some(&(mode, _))) => Camera::new(mode),
        Some(None) => bail!("the link's view must be follow, free or above"),
        None => opening.camera.unwrap_or_default(),
    };
    camera.orbit = get("camera").map_or(Ok(camera.orbit), str::parse).context("the link's camera")?;
    camera.cutaway = get("cutaway").map_or(camera.cutaway, |value| value != "0");
    if let Some(look) = get("look").filter(|_| camera.mode != Mode::Follow) {
        camera.anchor = Some(position(look.parse().context("the link's look")?));
    }
    Ok(Opening { camera: Some(camera), ..opening })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_gives_back_its_example_place_and_camera() {
        let at = position("0xA9B40147 [141.25 11 91] 0 0 0 1".parse().unwrap());
        let camera = Camera::looking_at(at, 9.0);
        let opening = read(&write(Some("survey"), Some(at), None, &camera)).unwrap();
        let back = opening.camera.unwrap();
        assert_eq!((opening.example.unwrap().0, opening.place), ("survey", Some(at.into())));
        assert_eq!((back.mode, back.orbit, back.anchor, back.cutaway), (Mode::Free, camera.orbit, Some(at), true));
    }

    #[test]
    fn a_bad_link_names_its_part() {
        for (link, cause) in
            [("#example=moon", "cellar"), ("tick=x", "tick"), ("camera=1,2", "camera"), ("view=", "view")]
        {
            assert!(format!("{:#}", read(link).err().unwrap()).contains(cause), "{link}");
        }
    }
}
