//! What follows the `#` of a link to the site. It never reaches the host.

use anyhow::{Context, Result, bail};
use surefoot::Presence;

use crate::app::App;
use crate::camera::{Camera, Mode};
use crate::examples::{self, Example};
use crate::opening::{Opening, Then, position};
use crate::session::Session;

const VIEWS: [(Mode, &str); 3] = [(Mode::Follow, "follow"), (Mode::Free, "free"), (Mode::Above, "above")];

pub fn write(app: &App) -> String {
    let (camera, moment) = (&app.camera, app.session.moment());
    let tick = match &app.session {
        Session::Replay(replay) if app.example.is_some() && app.chosen.is_none() => Some(replay.tick()),
        _ => None,
    };
    // A finding's run may end out of the world.
    let is_lost = moment.body.is_some_and(|body| body.presence() != Presence::InWorld);
    let place = (tick.is_none() && !is_lost && app.chosen.is_none()).then_some(moment.focus);
    let level = &app.stage.level;
    let view = VIEWS.iter().find(|(mode, _)| *mode == camera.mode).map(|(_, name)| name.to_string());
    let pairs = [
        ("example", app.example.map(str::to_owned)),
        ("level", (level.is_own() && app.example.is_none()).then(|| level.name().to_owned())),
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
pub fn follow(fragment: &str, app: &mut App) -> Result<()> {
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
    if let Some(level) = get("level") {
        app.awaited = Some(Opening { place: opening.place, camera: Some(camera), ..Opening::default() });
        app.say(format!("This link is to a place in {level:.60}. Open or drop that, and you will be taken there."));
    } else {
        app.open(Opening { camera: Some(camera), ..opening });
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::tests::{in_repository, opened, settled};

    fn followed(link: &str) -> Result<App> {
        let mut app = App::new(Default::default())?;
        follow(link, &mut app).map(|()| settled(app))
    }

    #[test]
    fn a_link_gives_back_its_example_place_and_camera() {
        let mut app = followed("example=town&place=0xA9B40147 [139 8 91]").unwrap();
        let at = app.session.moment().focus;
        app.camera = Camera::looking_at(position("0xA9B40147 [141.25 11 91] 0 0 0 1".parse().unwrap()), 9.0);
        let back = followed(&write(&app)).unwrap();
        assert!(back.example == Some("town") && back.session.moment().focus.distance_to(&at) < 0.01);
        let [old, new] = [app.camera, back.camera].map(|it| (it.mode, it.orbit, it.anchor, it.cutaway));
        assert_eq!(old, new);
    }

    #[test]
    fn a_link_into_the_users_own_level_waits_for_that_level() {
        let crypt = [in_repository("crates/surefoot-lab/tests/survey/crypt.obj")];
        let mut app = opened(followed("").unwrap(), &crypt);
        app.go_to("0x80800100 [15 5 -4]".parse().unwrap());
        let back = opened(followed(&write(&settled(app))).unwrap(), &crypt);
        assert!(back.session.moment().focus.origin.z < -3.9);
    }

    #[test]
    fn a_bad_link_names_its_part() {
        for (link, cause) in
            [("#example=moon", "cellar"), ("tick=x", "tick"), ("camera=1,2", "camera"), ("view=", "view")]
        {
            assert!(format!("{:#}", followed(link).err().unwrap()).contains(cause), "{link}");
        }
    }
}
