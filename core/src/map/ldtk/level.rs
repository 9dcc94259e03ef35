//! One level of LDtk as a map.

use std::sync::Arc;

use glam::{BVec2, IVec2, UVec2, Vec2, uvec2};

use super::definitions::Project;
use super::entities;
use super::fields::Fields;
use super::stacks::Stacks;
use crate::document::Node;
use crate::error::Result;
use crate::image::Image;
use crate::map::grid::{Grid, MAX_COORDINATE, Orientation};
use crate::map::kinds::Kinds;
use crate::map::layer::{Content, MAX_LAYERS, MapLayer};
use crate::map::level::Level;
use crate::map::loader::{Loader, blame};
use crate::map::model::MapData;
use crate::map::object::MapObject;
use crate::math::rect::{Rect, Region};
use crate::paths::resolve;

pub(super) fn read(
    name: &str,
    saved: Node,
    place: Level,
    project: &mut Project,
    loader: &mut Loader,
) -> Result<MapData> {
    let pixels = uvec2(saved.needed("pxWid")?, saved.needed("pxHei")?);
    let instances: Vec<Node> = saved.needed_child("layerInstances")?.children().collect();
    if pixels.max_element() > MAX_COORDINATE as u32 || instances.len() > MAX_LAYERS {
        return Err(
            saved.error(format!("it is over the limit of {MAX_COORDINATE} pixels a side, or of {MAX_LAYERS} layers"))
        );
    }
    let mut builder = Builder { project, loader, pixels, objects: Vec::new(), kinds: Kinds::default() };
    let mut layers: Vec<MapLayer> = Vec::new();
    for &instance in &instances {
        let name = instance.label("__identifier")?;
        layers.push(builder.layer(name, instance).map_err(|error| error.context(format!("layer \"{name}\"")))?);
    }
    layers.extend(builder.background(name, saved)?);
    // The file has the front layer first.
    layers.reverse();

    // The map's own grid is that of the layer which most likely holds its walls.
    let of_type = |kind: &str| instances.iter().find(|instance| instance.str("__type") == kind);
    let main = of_type("IntGrid").or(of_type("Tiles")).or(instances.first());
    let (grid, size) =
        builder.grid(main.map_or(Ok(builder.project.default_cell), |main| main.needed("__gridSize"))?)?;
    let Builder { project, loader, objects, kinds, .. } = builder;
    let bounds = Rect::from_corner(Vec2::ZERO, pixels.as_vec2());
    Ok(MapData {
        bounds,
        parallax_origin: bounds.center(),
        background: saved.optional("__bgColor")?,
        properties: Fields { project, cell: grid.tile.x as f32, offset: Vec2::ZERO }.of(saved)?,
        level: Some(Arc::new(place)),
        layers,
        objects: objects.into(),
        kinds: Arc::new(kinds),
        warnings: loader.take_warnings(),
        ..MapData::new(name, grid, (IVec2::ZERO, size))
    })
}

struct Builder<'a, 'p, 'l> {
    project: &'a mut Project<'p>,
    loader: &'a mut Loader<'l>,
    pixels: UVec2,
    objects: Vec<MapObject>,
    kinds: Kinds,
}

impl Builder<'_, '_, '_> {
    /// With the number of its cells.
    fn grid(&self, cell: u32) -> Result<(Grid, UVec2)> {
        let grid = Grid::plain(Orientation::Orthogonal, UVec2::splat(cell), 0)?;
        Ok((grid, self.pixels.map(|side| side.div_ceil(cell))))
    }

    fn layer(&mut self, name: &str, saved: Node) -> Result<MapLayer> {
        let settings = self.project.layer(saved.needed("layerDefUid")?, self.loader)?;
        if settings.is_scaled_by_parallax {
            self.loader.warn(format!("layer \"{name}\": it moves by its parallax, but is not scaled by it"));
        }
        let (grid, size) = self.grid(saved.needed("__gridSize")?)?;
        let offset = saved.pair_or(["__pxTotalOffsetX", "__pxTotalOffsetY"], 0.0)?;
        let content = if saved.str("__type") == "Entities" {
            self.entities(saved, grid.tile.x as f32, offset)?
        } else {
            let tileset =
                saved.optional("__tilesetDefUid")?.map(|uid| self.project.tileset(uid, self.loader)).transpose()?;
            if tileset.as_ref().is_some_and(|tileset| tileset.sheet.is_none()) {
                self.loader.warn(format!("layer \"{name}\": its tileset has no image, so its tiles are left out"));
            }
            let (tileset, used) = (tileset.as_deref(), &mut self.project.cells);
            Content::Tiles(
                Stacks { grid, size, settings: &settings, tileset, kinds: &mut self.kinds, used }.read(saved)?,
            )
        };
        Ok(MapLayer {
            visible: saved.or("visible", true)?,
            offset,
            opacity: saved.or("__opacity", 1.0_f32)?.clamp(0.0, 1.0),
            parallax: settings.parallax,
            values: (saved.str("__type") == "IntGrid").then_some(settings.values),
            ..MapLayer::new(name, content)
        })
    }

    fn entities(&mut self, layer: Node, cell: f32, offset: Vec2) -> Result<Content> {
        let start = self.objects.len();
        for saved in layer.items("entityInstances") {
            let tile = entities::tile(saved, self.project, &mut self.kinds, self.loader)?;
            let fields = Fields { project: self.project, cell, offset };
            self.objects.push(entities::read(saved, self.objects.len() as u32 + 1, &fields, tile)?);
        }
        Ok(Content::Objects { range: start..self.objects.len(), drawn: Arc::default() })
    }

    fn background(&mut self, name: &str, level: Node) -> Result<Option<MapLayer>> {
        let (Some(_), Some(place)) = (level.get("bgRelPath"), level.child("__bgPos")) else { return Ok(None) };
        let path = resolve(self.project.path, level.label("bgRelPath")?);
        let whole = self.loader.picture(&path, None, BVec2::FALSE).map_err(blame("image", &path, self.project.path))?;
        let (picture, scale, offset) = if level.str("bgPos") == "Repeat" {
            Image::check_size(self.pixels.x, self.pixels.y)
                .map_err(|error| error.context("its repeated background"))?;
            // The copies are laid out from the pivot.
            let size = whole.source.size();
            let start =
                (level.pair_or(["bgPivotX", "bgPivotY"], 0.5)? * (self.pixels.as_vec2() - size.as_vec2())).as_ivec2();
            let picture = self.loader.tiled(format!("{name}#background"), whole, self.pixels, start)?;
            (picture.part(picture.source), Vec2::ONE, Vec2::ZERO)
        } else {
            let [x, y, width, height] = place.numbers::<f32, 4>("cropRect")?;
            let crop = Rect::new(x, y, width, height);
            let source = Region::covering(crop.intersection(whole.source.to_rect()));
            // The crop need not lie on texels. What is kept of the image still fills the same place.
            let scale =
                Vec2::from(place.numbers::<f32, 2>("scale")?) * crop.size() / source.size().as_vec2().max(Vec2::ONE);
            (whole.part(source), scale, Vec2::from(place.numbers::<f32, 2>("topLeftPx")?))
        };
        Ok(Some(MapLayer {
            offset,
            ..MapLayer::new("background", Content::Image { picture, scale, repeat: BVec2::FALSE })
        }))
    }
}
