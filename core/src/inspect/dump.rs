//! A simulation's whole state as text, part by part.

use std::collections::BTreeMap;
use std::fmt::{self, Debug, Write};

use crate::ecs::entity::Entity;
use crate::error::short_name;
use crate::simulation::Simulation;

/// The depth of a part that belongs to no scene.
const SHARED: usize = usize::MAX;

/// Which part of the state. Parts sort with the most telling first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Part {
    /// Components, then the game's other state, then the engine's.
    rank: u8,
    depth: usize,
    pub entity: Option<Entity>,
    pub name: &'static str,
}

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Dump {
    text: String,
    /// Each with where its text ends.
    parts: Vec<(Part, usize)>,
}

impl Dump {
    pub fn of(simulation: &Simulation) -> Self {
        Self::with_parts(simulation, true)
    }

    /// Without `per_entity`, it leaves out the components and the collisions.
    pub fn with_parts(simulation: &Simulation, per_entity: bool) -> Self {
        let state = simulation.state();
        let mut dump = Self::default();
        let global = &state.global;
        let mut add = |rank: u8, depth: usize, entity: Option<Entity>, name: &'static str, value: &dyn Debug| {
            let _ = write!(dump.text, "{value:?}");
            dump.parts.push((Part { rank, depth, entity, name }, dump.text.len()));
        };
        for (depth, entry) in state.stack.iter().enumerate() {
            if per_entity {
                entry.world.components().for_each(|(entity, name, value)| add(0, depth, Some(entity), name, value));
                add(2, depth, None, "the collisions", &entry.collisions);
            }
            entry.world.resources().entries().for_each(|(name, value)| add(1, depth, None, name, value));
            entry.world.event_queues().for_each(|(name, queue)| add(1, depth, None, name, queue));
            add(1, depth, None, "the scene", &entry.scene);
            if !entry.maps.is_empty() {
                add(1, depth, None, "the changed maps", &entry.maps);
            }
            add(2, depth, None, "the number of entities", &entry.world.len());
            add(2, depth, None, "the clock", &entry.time);
            add(2, depth, None, "the camera", &entry.camera);
            add(2, depth, None, "the particles", &entry.particles);
            add(2, depth, None, "the UI", &entry.ui);
            if !entry.seats.is_empty() {
                add(2, depth, None, "the seats", &entry.seats);
            }
            add(2, depth, None, "the layers that are sorted by y", &entry.y_sorted);
        }
        global.shared.entries().for_each(|(name, value)| add(1, SHARED, None, name, value));
        let engine: [(&'static str, &dyn Debug); 9] = [
            ("the particles' random numbers", &global.cosmetic_rng),
            ("the screen", &global.screen),
            ("the random numbers", &global.rng),
            ("the input", &global.input),
            ("the audio", &global.audio),
            ("the effects", &global.effects),
            ("the theme", &global.theme),
            ("the scene changes", &global.scenes),
            ("the saves", &global.saves),
        ];
        engine.into_iter().for_each(|(name, value)| add(2, SHARED, None, name, value));
        dump
    }

    pub fn get(&self, part: Part) -> Option<&str> {
        self.entries().find(|(other, _)| *other == part).map(|(_, text)| text)
    }

    /// The most telling part that differs.
    pub fn first_difference(&self, other: &Self) -> Option<Part> {
        if self == other {
            return None;
        }
        let [ours, theirs]: [BTreeMap<Part, &str>; 2] = [self, other].map(|dump| dump.entries().collect());
        let by_value = ours.keys().chain(theirs.keys()).filter(|part| ours.get(part) != theirs.get(part)).min();
        // With the same values, it is the order of the entities that differs.
        let by_order = || self.parts.iter().zip(&other.parts).find(|(a, b)| a.0 != b.0).map(|(a, _)| &a.0);
        by_value.or_else(by_order).copied()
    }

    /// This dump's parts, with the texts that are given under their names. One that is given none is left out.
    pub fn with_texts<'a>(&self, texts: impl Iterator<Item = (&'a str, &'a str)>) -> Self {
        let texts: BTreeMap<&str, &str> = texts.collect();
        let mut dump = Self::default();
        for (part, text) in self.parts.iter().filter_map(|&(part, _)| Some((part, texts.get(&*part.to_string())?))) {
            dump.text += text;
            dump.parts.push((part, dump.text.len()));
        }
        dump
    }

    pub fn entries(&self) -> impl Iterator<Item = (Part, &str)> {
        self.parts
            .iter()
            .scan(0, |start: &mut usize, &(part, end)| Some((part, &self.text[std::mem::replace(start, end)..end])))
    }
}

/// One line for each part. They are sorted, so that `diff` shows no more than what differs.
impl fmt::Display for Dump {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut entries: Vec<(Part, &str)> = self.entries().collect();
        entries.sort_by_key(|&(part, _)| (part.depth, part));
        entries.into_iter().try_for_each(|(part, text)| writeln!(f, "{part} = {text}"))
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.depth != SHARED {
            write!(f, "scene {}: ", self.depth)?;
        }
        if let Some(entity) = self.entity {
            write!(f, "{entity:?} ")?;
        }
        f.write_str(&short_name(self.name))
    }
}
