//! What the levels of a project share: its tilesets, its layers' settings and the names of its entities.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Affine2, BVec2, UVec2, Vec2, vec2};
use rustc_hash::FxHashMap;

use crate::color::Color;
use crate::document::Node;
use crate::error::{Error, Result};
use crate::hash::StateHasher;
use crate::image::Image;
use crate::map::level::MapId;
use crate::map::loader::{Loader, blame};
use crate::map::properties::{Properties, Property};
use crate::map::tile::{Picture, Stacked, TileKind};
use crate::map::tileset::Tileset;
use crate::math::rect::Region;
use crate::paths::resolve;

const MAX_VALUES: usize = 4096;

pub(super) struct Project<'a> {
    pub path: &'a str,
    pub default_cell: u32,
    /// By their `iid`: each one's level, and its id there.
    pub entities: FxHashMap<&'a str, (MapId, u32)>,
    /// How much of the limit on cells its levels have used.
    pub cells: u64,
    /// These four are by their `uid`.
    saved_tilesets: FxHashMap<u32, Node<'a>>,
    saved_layers: FxHashMap<u32, Node<'a>>,
    /// Those that a level has asked for.
    pub tilesets: BTreeMap<u32, Arc<Tileset>>,
    layers: FxHashMap<u32, LayerSettings>,
}

#[derive(Clone)]
pub(super) struct LayerSettings {
    pub parallax: Vec2,
    pub is_scaled_by_parallax: bool,
    /// Where a tile that is not of the cell's size lies in it, as a share of both.
    pub pivot: Vec2,
    /// The plain cell of each of an IntGrid's values, in order.
    pub values: Arc<[TileKind]>,
}

impl<'a> Project<'a> {
    pub fn new(path: &'a str, root: Node<'a>) -> Result<Self> {
        let definitions = root.needed_child("defs")?;
        let by_uid =
            |list: &str| definitions.items(list).map(|saved| Ok((saved.needed("uid")?, saved))).collect::<Result<_>>();
        let (entities, tilesets, layers) = Default::default();
        Ok(Self {
            path,
            default_cell: root.or("defaultGridSize", 16)?,
            entities,
            cells: 0,
            saved_tilesets: by_uid("tilesets")?,
            saved_layers: by_uid("layers")?,
            tilesets,
            layers,
        })
    }

    /// The path of a tileset's image. LDtk's own icons have none.
    pub fn image_of(&self, uid: u32) -> Result<Option<String>> {
        let saved = self.saved_tilesets.get(&uid).ok_or_else(|| Error::new(format!("no tileset has the uid {uid}")))?;
        Ok(Some(saved.label("relPath")?)
            .filter(|written| !written.is_empty())
            .map(|written| resolve(self.path, written)))
    }

    /// Its image is loaded on first use, so a tileset that no level shows need not have one.
    pub fn tileset(&mut self, uid: u32, loader: &mut Loader) -> Result<Arc<Tileset>> {
        if let Some(known) = self.tilesets.get(&uid) {
            return Ok(Arc::clone(known));
        }
        let image = self.image_of(uid)?;
        let saved = self.saved_tilesets[&uid];
        let sheet =
            image.map(|image| loader.picture(&image, None, BVec2::FALSE).map_err(blame("image", &image, self.path)));
        let mut tileset = Tileset {
            name: saved.label("identifier")?.into(),
            // Apart from those that a game adds.
            serial: usize::from(u16::MAX) + uid as usize % (1 << 30),
            sheet: sheet.transpose()?,
            tile: UVec2::splat(saved.needed::<u16>("tileGridSize")?.into()),
            spacing: saved.or("spacing", 0)?,
            margin: saved.or("padding", 0)?,
            ..Tileset::default()
        };
        let mut properties: BTreeMap<u32, Vec<(String, Property)>> = BTreeMap::new();
        for tag in saved.items("enumTags") {
            let name = tag.label("enumValueId")?;
            for id in tag.child("tileIds").into_iter().flat_map(Node::each_number) {
                properties.entry(id?).or_default().push((name.to_owned(), Property::Bool(true)));
            }
        }
        for (id, tags) in &properties {
            tileset.notes.entry(*id).or_default().class.clone_from(&tags[0].0);
        }
        for data in saved.items("customData") {
            let text = Property::String(data.str("data").to_owned());
            properties.entry(data.needed("tileId")?).or_default().push(("data".to_owned(), text));
        }
        properties
            .into_iter()
            .for_each(|(id, own)| tileset.notes.entry(id).or_default().properties = Properties::new(own));
        Ok(Arc::clone(self.tilesets.entry(uid).or_insert(Arc::new(tileset))))
    }

    pub fn layer(&mut self, uid: u32, loader: &mut Loader) -> Result<LayerSettings> {
        if let Some(known) = self.layers.get(&uid) {
            return Ok(known.clone());
        }
        let saved = *self.saved_layers.get(&uid).ok_or_else(|| Error::new(format!("no layer has the uid {uid}")))?;
        let lag = saved.pair_or(["parallaxFactorX", "parallaxFactorY"], 0.0)?;
        let settings = LayerSettings {
            parallax: 1.0 - lag,
            is_scaled_by_parallax: lag != Vec2::ZERO && saved.or("parallaxScaling", false)?,
            pivot: saved.pair_or(["tilePivotX", "tilePivotY"], 0.0)?.clamp(Vec2::ZERO, Vec2::ONE),
            values: self.values(saved, uid, loader)?.into(),
        };
        Ok(self.layers.entry(uid).or_insert(settings).clone())
    }

    fn values(&self, layer: Node, uid: u32, loader: &mut Loader) -> Result<Vec<TileKind>> {
        let saved: Vec<Node> = layer.items("intGridValues").take(MAX_VALUES + 1).collect();
        if saved.len() > MAX_VALUES {
            return Err(layer.error(format!("a layer has more than the limit of {MAX_VALUES} values")));
        }
        // Like LDtk, a layer with no tileset shows each value as its colour.
        let is_plain = layer.get("tilesetDefUid").or(layer.get("autoTilesetDefUid")).is_none() && !saved.is_empty();
        let colors: Vec<Color> = saved.iter().map(|value| value.or("color", Color::WHITE)).collect::<Result<_>>()?;
        let palette = Image::from_fn(colors.len() as u32, 1, |x, _| colors[x as usize]);
        let palette = is_plain.then(|| loader.add_image(format!("{}#colors={uid}", self.path), palette)).transpose()?;
        let cell: f32 = layer.needed("gridSize")?;
        let matrix = Affine2::from_translation(vec2(0.0, -cell)) * Affine2::from_scale(Vec2::splat(cell));
        let mut kinds: Vec<TileKind> = Vec::new();
        for (saved, index) in saved.into_iter().zip(0..) {
            let value = saved.or("value", index as i32 + 1)?;
            let name = saved.label("identifier")?;
            let plain = TileKind {
                value,
                class: if name.is_empty() { value.to_string() } else { name.to_owned() },
                ..TileKind::default()
            };
            let square = palette.map(|palette| Picture { source: Region::new(index, 0, 1, 1), ..palette });
            let stack = square.map(|picture| Stacked { picture, matrix, opacity: 1.0 }).into_iter().collect();
            kinds.push(
                TileKind { key: StateHasher::default().add(&uid).finish(), stack, ..TileKind::default() }
                    .with_value(&plain),
            );
        }
        kinds.sort_by_key(|kind| kind.value);
        Ok(kinds)
    }
}
