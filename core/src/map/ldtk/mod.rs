//! LDtk's projects. Each level becomes a map.

mod definitions;
mod entities;
mod fields;
mod level;
mod stacks;

use std::sync::Arc;

use glam::{Vec2, vec2};
use rustc_hash::{FxHashMap, FxHashSet};

use self::definitions::Project;
use super::level::{Level, Neighbour, Side};
use super::loader::{LoadedData, Loader, blame};
use crate::document::{Document, Node};
use crate::error::{Error, Result};
use crate::paths::resolve;

const MAX_LEVELS: usize = 1 << 16;

const SIDES: [(&str, Side); 11] = [
    ("n", Side::North),
    ("ne", Side::NorthEast),
    ("e", Side::East),
    ("se", Side::SouthEast),
    ("s", Side::South),
    ("sw", Side::SouthWest),
    ("w", Side::West),
    ("nw", Side::NorthWest),
    (">", Side::Above),
    ("<", Side::Below),
    ("o", Side::Overlapping),
];

/// A level as its project lists it.
struct Listed<'a> {
    saved: Node<'a>,
    /// Its map's.
    name: String,
    world: &'a str,
    position: Vec2,
    /// The path and the content of its own file.
    file: Option<(String, Document)>,
}

impl Listed<'_> {
    fn content(&self) -> Node<'_> {
        self.file.as_ref().map_or(self.saved, |(_, document)| document.root())
    }
}

pub(crate) fn load(path: &str, root: Node, loader: &mut Loader) -> Result<Vec<LoadedData>> {
    let listed = list_levels(path, root, loader)?;
    let mut project = Project::new(path, root)?;
    // Levels refer to each other, so all get their names before any is read.
    let mut ids = FxHashMap::default();
    for level in &listed {
        ids.extend(["iid", "uid"].map(|key| (level.saved.str(key), level.name.as_str().into())));
        let entities = level.content().items("layerInstances").flat_map(|layer| layer.items("entityInstances"));
        project
            .entities
            .extend(entities.zip(1..).map(|(entity, id)| (entity.str("iid"), (level.name.as_str().into(), id))));
    }
    let mut maps: Vec<LoadedData> = Vec::new();
    for level in &listed {
        let neighbours = level.saved.items("__neighbours").filter_map(|saved| {
            // Before LDtk 1.0, a level had only a number.
            let map = *ids.get(saved.get("levelIid").or(saved.get("levelUid"))?.text())?;
            Some(saved.choice("dir", &SIDES).map(|side| Neighbour { map, side }))
        });
        let name = level.saved.label("identifier")?;
        let place = Level {
            name: name.to_owned(),
            world: level.world.to_owned(),
            position: level.position,
            depth: level.saved.or("worldDepth", 0)?,
            neighbours: neighbours.collect::<Result<_>>()?,
        };
        let map =
            level::read(&level.name, level.content(), place, &mut project, loader).map_err(|error| {
                match &level.file {
                    Some((file, _)) => blame("level", file, path)(error),
                    None => error.context(format!("level \"{name}\"")),
                }
            })?;
        maps.push(LoadedData(map, vec![format!("{path}#{name}"), format!("{path}#{}", level.saved.label("iid")?)]));
    }
    // A game may put any tile that the project shows into any level.
    let tilesets: Arc<[_]> = project.tilesets.into_values().collect();
    maps.iter_mut().for_each(|LoadedData(map, _)| map.tilesets = Arc::clone(&tilesets));
    Ok(maps)
}

fn list_levels<'a>(path: &str, root: Node<'a>, loader: &mut Loader) -> Result<Vec<Listed<'a>>> {
    let mut listed: Vec<Listed> = Vec::new();
    let mut files = FxHashSet::default();
    // A project with one world is that world.
    for holder in [root].into_iter().chain(root.items("worlds")) {
        let world = holder.label("identifier")?;
        let prefix = if world.is_empty() { format!("{path}#") } else { format!("{path}#{world}/") };
        // Levels that are laid out in a line have no positions of their own.
        let line = [("LinearHorizontal", Vec2::X), ("LinearVertical", Vec2::Y)];
        let line = line.into_iter().find(|(layout, _)| *layout == holder.str("worldLayout"));
        let mut next = Vec2::ZERO;
        for saved in holder.items("levels") {
            if listed.len() == MAX_LEVELS {
                return Err(Error::new(format!("it has more than the limit of {MAX_LEVELS} levels")));
            }
            let position = if line.is_some() { next } else { saved.pair_or(["worldX", "worldY"], 0.0)? };
            next += line.map_or(Vec2::ZERO, |(_, way)| way) * vec2(saved.needed("pxWid")?, saved.needed("pxHei")?);
            let file = match saved.label("externalRelPath")? {
                "" => None,
                written => {
                    let file = resolve(path, written);
                    if !files.insert(file.clone()) {
                        return Err(saved.error(format!("two levels have the file {file}")));
                    }
                    let document = loader.document(&file).map_err(blame("level", &file, path))?;
                    Some((file, document))
                }
            };
            listed.push(Listed {
                saved,
                name: format!("{prefix}{}", saved.label("identifier")?),
                world,
                position,
                file,
            });
        }
    }
    if listed.is_empty() { Err(Error::new("the project has no levels")) } else { Ok(listed) }
}
