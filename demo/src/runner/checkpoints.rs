//! What is saved at a checkpoint, for the title to continue from.

use phosphor2d::prelude::*;

use super::level::Level;
use super::tuning::LIVES;

const SAVE: &str = "runner";

/// The id in the map of the object that an entity was made from.
#[derive(Clone, Debug)]
pub(super) struct ObjectId(pub u32);

/// How far a game had got when it began. As a resource, it also notes what has been taken since.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Progress {
    /// Where it is.
    #[serde(default)]
    pub level: Level,
    /// Where the hero starts, if not at the start.
    pub(super) checkpoint: Option<Vec2>,
    pub(super) score: Score,
    pub(super) lives: Lives,
    pub(super) seconds: f64,
    /// The map's objects that are gone: coins, crawlers and checkpoints.
    pub(super) taken: Vec<u32>,
}

impl Progress {
    pub(super) const NONE: Self = Self::start_of(Level::Surface);

    pub(crate) const fn start_of(level: Level) -> Self {
        Self { level, checkpoint: None, score: Score(0), lives: LIVES, seconds: 0.0, taken: Vec::new() }
    }

    /// That of the last checkpoint, unless the game has been won since.
    pub(crate) fn saved(cx: &mut Context) -> Option<Self> {
        crate::saved(cx, SAVE)
    }

    /// The same place after a lost game: with all lives, at the cost of the score.
    pub(crate) fn revived(self) -> Self {
        Self { score: Score(0), lives: LIVES, ..self }
    }
}

pub(super) fn remove_for_good(world: &mut World, entity: Entity) {
    let id = world.get::<ObjectId>(entity).map(|id| id.0);
    world.resource_mut::<Progress>().taken.extend(id);
    world.despawn(entity);
}

pub(super) fn save(cx: &mut Context, checkpoint: Vec2) -> Result {
    let now = Progress { checkpoint: Some(checkpoint), ..now(cx)? };
    cx.saves.store_value(SAVE, &now)
}

/// Saves at the start of the next level, and returns that.
pub(super) fn save_arrival(cx: &mut Context, level: Level) -> Result<Progress> {
    let Progress { score, seconds, .. } = now(cx)?;
    let arrival = Progress { score, seconds, ..Progress::start_of(level) };
    cx.saves.store_value(SAVE, &arrival)?;
    Ok(arrival)
}

fn now(cx: &Context) -> Result<Progress> {
    let begun: &Progress = cx.world.resource();
    let seconds = begun.seconds + cx.time.elapsed();
    Ok(Progress { score: *cx.world.single()?, lives: *cx.world.single()?, seconds, ..begun.clone() })
}

pub(super) fn forget(cx: &mut Context) -> Result {
    cx.saves.remove(SAVE)
}
