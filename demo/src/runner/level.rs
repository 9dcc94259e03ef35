//! Turns the map into a world.

use phosphor2d::Glow;
use phosphor2d::map::{MapObject, ObjectShape};
use phosphor2d::prelude::*;

use super::checkpoints::{ObjectId, Progress};
use super::hero::Hero;
use super::lifts::{self, Lift};
use super::slabs::{self, Slab};
use super::touches::Thing;
use super::tuning::Tuning;
use super::{cave, crates, crawlers, hero, layers, springs, storm, tuning};

/// The levels, in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Level {
    /// Under the open sky.
    #[default]
    Surface,
    /// In the dark.
    Cave,
    /// In the storm.
    Summit,
}

impl Level {
    /// Its file.
    pub fn map(self) -> &'static str {
        match self {
            Self::Surface => "runner/level.tmx",
            Self::Cave => "runner/cave.tmx",
            Self::Summit => "runner/summit.tmx",
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Surface => "THE VALLEY",
            Self::Cave => "THE CAVES",
            Self::Summit => "THE SUMMIT",
        }
    }

    pub(super) fn next(self) -> Option<Self> {
        match self {
            Self::Surface => Some(Self::Cave),
            Self::Cave => Some(Self::Summit),
            Self::Summit => None,
        }
    }
}

pub(super) fn spawn(cx: &mut Context, progress: &Progress) -> Result {
    let file = progress.level.map();
    let map = cx.assets.map(file)?;
    if progress.level != Level::Cave {
        spawn_hills(cx.world, map.bounds().max.y);
    }
    let ground = MapColliders::new(file, "ground").outlines().layer(layers::GROUND);
    cx.world.spawn((Transform::IDENTITY, MapView::new(file).except("spikes"), ground));
    let spikes = MapColliders::new(file, "spikes").layer(layers::DANGER);
    cx.world.spawn((Transform::IDENTITY, MapView::new(file).only("spikes"), spikes, Thing::Spikes));
    for object in map.objects().iter().filter(|object| !progress.taken.contains(&object.id)) {
        let entity = spawn_object(cx, object, progress)?;
        cx.world.insert(entity, ObjectId(object.id));
    }
    cx.camera.zoom = tuning::ZOOM;
    cx.camera.lag = 0.15;
    cx.camera.lead = vec2(36.0, 4.0);
    cx.camera.bounds = Some(map.bounds());
    match progress.level {
        Level::Surface => {}
        Level::Cave => cave::darken(cx)?,
        Level::Summit => storm::gather(cx),
    }
    if progress.level != Level::Surface {
        make_things_glow(cx)?;
    }
    Ok(())
}

/// So that nothing that matters is lost in the dark.
fn make_things_glow(cx: &mut Context) -> Result {
    cx.assets.set_normal_map("runner/tiles.png", "runner/tiles_normals.png")?;
    cx.assets.set_glow_map("runner/tiles.png", "runner/tiles_glow.png")?;
    for (entity, thing) in cx.world.read::<(Entity, &Thing)>() {
        cx.commands.insert(entity, Glow(if *thing == Thing::Crawler { 0.5 } else { 0.9 }));
    }
    for entity in cx.world.read::<Entity>().with::<Hero>().chain(cx.world.read::<Entity>().with::<Slab>()) {
        cx.commands.insert(entity, Glow(0.55));
    }
    Ok(())
}

/// They are placed for a camera at the foot of a level of this height.
fn spawn_hills(world: &mut World, height: f32) {
    for (image, y, parallax) in
        [("runner/hills_far.png", 147.8, vec2(0.1, 0.05)), ("runner/hills_near.png", 147.6, vec2(0.25, 0.1))]
    {
        let hills = ScrollingBackground::new(image, Vec2::ZERO).repeat(true, false).scale(1.0 / tuning::ZOOM);
        world.spawn((hills.parallax(parallax).at(vec2(0.0, (y + parallax.y * height).round())),));
    }
}

fn spawn_object(cx: &mut Context, object: &MapObject, progress: &Progress) -> Result<Entity> {
    let tuning = Tuning::of(cx)?;
    let file = progress.level.map();
    let at = object.bounds.center();
    let trigger = Collider::rect(object.size).sensor().layer(layers::PRIZE).mask(layers::HERO);
    let mut animated = |thing: Thing, image: &str, size: UVec2, frames: u32| {
        let look = Animation::new(Clip::strip(image, size, 0..frames, 0.11));
        cx.world.spawn((Transform::at(at), look.sprite(), look, trigger, thing))
    };
    Ok(match object.class.as_str() {
        "coin" => animated(Thing::Coin, "runner/coin.png", uvec2(12, 12), 6),
        "goal" => animated(Thing::Goal, "runner/goal.png", uvec2(32, 48), 4),
        "checkpoint" => cx.world.spawn((Transform::at(at), trigger, Thing::Checkpoint)),
        "crawler" => crawlers::spawn(cx.world, object.bounds),
        "crate" => crates::spawn(cx.world, &tuning, at),
        "slab" => slabs::spawn(cx.world, object.bounds),
        "spring" => springs::spawn(cx.world, at),
        "torch" => cave::spawn_torch(cx.world, at)?,
        "lamp" => cave::spawn_lamp(cx.world, object.bounds)?,
        "glow" => cave::spawn_glow(cx.world, object),
        "lift" => match &object.shape {
            ObjectShape::Polyline(way) if let [from, to] = way[..] => {
                let opposite = object.properties.bool("opposite").unwrap_or(false);
                lifts::spawn(cx.world, &tuning, Lift { from, to, opposite })
            }
            _ => return Err(Error::new(format!("{file}: lift {} must be a line with two points", object.id))),
        },
        "start" => {
            let hero = hero::spawn(cx.world, progress.checkpoint.unwrap_or(at));
            cx.camera.follow(hero);
            hero
        }
        other => return Err(Error::new(format!("{file}: object {} has the unknown class {other:?}", object.id))),
    })
}
