//! What the debugger looks at, and how a change in it is recognised.

use std::fmt::{self, Debug, Write};

use super::tree;
use crate::ecs::entity::Entity;
use crate::ecs::table::Table;
use crate::error::short_name;
use crate::simulation::scene_state::SceneState;
use crate::simulation::state::State;

/// The most that is shown, and compared, of one component or resource.
const MAX_TEXT_BYTES: usize = 256 << 10;

/// An entity, or else its scene with the resources.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Subject {
    pub depth: usize,
    /// Tells the scene from others that have stood at its depth.
    born: u64,
    pub entity: Option<Entity>,
}

impl Subject {
    pub(super) fn of(state: &State, depth: usize, entity: Option<Entity>) -> Self {
        Self { depth, born: state.stack[depth].born, entity }
    }

    /// Its scene, while it exists.
    pub(super) fn scene<'a>(&self, state: &'a State) -> Option<&'a SceneState> {
        let scene = state.stack.get(self.depth).filter(|scene| scene.born == self.born)?;
        self.entity.is_none_or(|entity| scene.world.contains(entity)).then_some(scene)
    }

    /// The name and the text of each of its parts.
    pub(super) fn texts(&self, state: &State) -> Vec<(String, String)> {
        self.parts(state).into_iter().map(|(name, value)| (name, text_of(value))).collect()
    }

    fn parts<'a>(&self, state: &'a State) -> Vec<(String, &'a dyn Debug)> {
        let Some(scene) = self.scene(state) else { return Vec::new() };
        let named = |(name, value): (&str, &'a dyn Debug)| (short_name(name), value);
        if let Some(location) = self.entity.and_then(|entity| scene.world.location(entity)) {
            return components(&scene.world.tables()[location.table as usize], location.row as usize);
        }
        let global = &state.global;
        let shared = global.shared.entries().map(named).map(|(name, value)| (format!("shared {name}"), value));
        let engine: [(&str, &dyn Debug); 5] = [
            ("clock", &scene.time),
            ("camera", &scene.camera),
            ("input", &global.input),
            ("random numbers", &global.rng),
            ("saves", &global.saves),
        ];
        let own = [("scene", &scene.scene as &dyn Debug)].into_iter().chain(scene.world.resources().entries());
        own.map(named).chain(shared).chain(engine.map(named)).collect()
    }
}

/// Those of one row, by name: the game's own first, since they say what a thing is.
pub(super) fn components(table: &Table, row: usize) -> Vec<(String, &dyn Debug)> {
    let mut components: Vec<(&str, &dyn Debug)> = table.components(row).collect();
    components
        .sort_by_cached_key(|(name, _)| (name.starts_with(concat!(env!("CARGO_CRATE_NAME"), "::")), short_name(name)));
    components.into_iter().map(|(name, value)| (short_name(name), value)).collect()
}

fn text_of(value: &dyn Debug) -> String {
    struct Limited(String);

    impl Write for Limited {
        fn write_str(&mut self, piece: &str) -> fmt::Result {
            if self.0.len() + piece.len() > MAX_TEXT_BYTES { Err(fmt::Error) } else { self.0.write_str(piece) }
        }
    }

    let mut text = Limited(String::new());
    if write!(text, "{value:?}").is_err() {
        text.0.push('…');
    }
    text.0
}

#[derive(Clone, Debug)]
pub(crate) enum Goal {
    /// Of the value at the end of this path, which starts with a part's name.
    Change(Vec<String>),
    Spawn,
    Despawn,
}

/// A search for the nearest tick in which something happened to a subject.
#[derive(Clone, Debug)]
pub(crate) struct Search {
    pub subject: Subject,
    pub goal: Goal,
    /// The ticks after this one are searched, or going backwards, those up to it.
    pub from: u64,
    pub backwards: bool,
}

impl Search {
    /// What is compared from tick to tick.
    pub fn read(&self, state: &State) -> Option<String> {
        let Goal::Change(path) = &self.goal else { return self.subject.scene(state).map(|_| String::new()) };
        let (_, part) = self.subject.parts(state).into_iter().find(|(name, _)| Some(name) == path.first())?;
        tree::descend(&text_of(part), &path[1..]).map(str::to_owned)
    }

    pub fn is_met_by(&self, before: Option<&str>, after: Option<&str>) -> bool {
        match self.goal {
            Goal::Change(_) => before != after,
            Goal::Spawn => before.is_none() && after.is_some(),
            Goal::Despawn => before.is_some() && after.is_none(),
        }
    }

    pub fn words_for_no_result(&self) -> &'static str {
        match (&self.goal, self.backwards) {
            (Goal::Change(_), true) => "It did not change before this tick.",
            (Goal::Change(_), false) => "It does not change after this tick.",
            (Goal::Spawn, _) => "It was there from the start.",
            (Goal::Despawn, _) => "It is there to the end.",
        }
    }
}
