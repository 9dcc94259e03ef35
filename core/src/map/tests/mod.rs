mod bad_files;
mod colliders;
mod drawing;
mod game_data;
mod json;
mod saving;
mod walls;

use glam::{IVec2, UVec2, Vec2, vec2};

use super::draw::TileDraw;
use super::layer::Content;
use super::loader::{LoadedData, Loader};
use super::*;
use crate::color::Color;
use crate::document::Document;
use crate::error::{Error, Result};
use crate::image::Image;
use crate::math::rect::Rect;

type Loaded = (TileMap, Vec<(String, Image)>);

/// Four tiles of 8×8 pixels, numbered from 1.
const SHEET: &str = r#"<tileset firstgid="1" source="sheet.tsx"/>"#;
const ORTHOGONAL: &str = r#"orientation="orthogonal""#;

fn fixture(name: &str) -> Result<Vec<u8>> {
    Ok(std::fs::read(format!("{}/tests/fixtures/maps/{name}", env!("CARGO_MANIFEST_DIR")))?)
}

impl TileMap {
    fn load(path: &str, read: &dyn Fn(&str) -> Result<Vec<u8>>) -> Result<Loaded> {
        let path = crate::paths::normal(path);
        let read = |file: &str| read(file).map(Into::into);
        let mut loader = Loader::new(&read);
        let maps = read(&path).and_then(|bytes| tiled::load(&path, Document::parse(&bytes)?.root(), &mut loader));
        let LoadedData(data, _) = maps.map_err(|error| error.context(format!("cannot load {path}")))?.remove(0);
        Ok((Self(data.into()), loader.images))
    }
}

fn image_of<'a>(images: &'a [(String, Image)], draw: &TileDraw) -> &'a Image {
    &images.iter().find(|(name, _)| draw.texture == name.as_str()).unwrap().1
}

/// Loads the first of `files`. What they lack is looked for among the fixtures.
fn load_files(files: &[(&str, &[u8])]) -> Result<Loaded> {
    TileMap::load(files[0].0, &|path| match files.iter().find(|(name, _)| *name == path) {
        Some((_, bytes)) => Ok(bytes.to_vec()),
        None if path.contains('/') => Err(Error::new("no such file")),
        None => fixture(path).map_err(|_| Error::new("no such file")),
    })
}

/// A map of 4×2 cells of 8×8 pixels.
fn tmx(attributes: &str, body: &str) -> String {
    format!("<map {attributes} width=\"4\" height=\"2\" tilewidth=\"8\" tileheight=\"8\">\n{body}\n</map>")
}

fn layer(attributes: &str, width: usize, numbers: &[u32]) -> String {
    let csv = numbers.iter().map(u32::to_string).collect::<Vec<String>>().join(",");
    let height = numbers.len() / width;
    format!(
        r#"<layer name="ground" {attributes} width="{width}" height="{height}"><data encoding="csv">{csv}</data></layer>"#
    )
}

/// The fixture sheet as an embedded tileset with these `<tile>` elements.
fn sheet_with(tiles: &str) -> String {
    format!(
        r#"<tileset firstgid="1" name="sheet" tilewidth="8" tileheight="8"><image source="sheet.png"/>{tiles}</tileset>"#
    )
}

fn load(attributes: &str, body: &str) -> Result<Loaded> {
    load_files(&[("level.tmx", tmx(attributes, body).as_bytes())])
}

fn map(body: &str) -> TileMap {
    load(ORTHOGONAL, body).unwrap().0
}

fn draws(map: &TileMap, layer: usize, view: Rect, time_ms: u64, parallax: bool) -> Vec<TileDraw> {
    let mut draws: Vec<TileDraw> = Vec::new();
    map.visit(layer, view, time_ms, parallax, |draw| draws.push(draw));
    draws
}

/// The map on grey, by nearest pixel.
fn picture((map, images): &Loaded) -> Image {
    let bounds = map.bounds();
    let mut canvas = Image::new(bounds.size().x as u32, bounds.size().y as u32, Color::GRAY);
    for (index, _) in map.layers().iter().enumerate().filter(|(_, layer)| layer.visible) {
        for draw in draws(map, index, bounds, 0, false) {
            let area = geometry::box_of(draw.matrix).intersection(bounds).moved(-bounds.min);
            let inverse = draw.matrix.inverse();
            for y in area.min.y as u32..area.max.y.ceil() as u32 {
                for x in area.min.x as u32..area.max.x.ceil() as u32 {
                    let unit = inverse.transform_point2(bounds.min + vec2(x as f32, y as f32) + 0.501);
                    if Rect::new(0.0, 0.0, 1.0, 1.0).contains(unit) {
                        let at = draw.source.corner() + (unit * draw.source.size().as_vec2()).as_uvec2();
                        let texel: [u8; 4] = bytemuck::cast(image_of(images, &draw).pixel(at.x, at.y));
                        let tint: [u8; 4] = bytemuck::cast(draw.tint);
                        let color: [u8; 4] =
                            std::array::from_fn(|index| crate::color::multiply(texel[index], tint[index]));
                        canvas.set_pixel(x, y, over(canvas.pixel(x, y), bytemuck::cast(color)));
                    }
                }
            }
        }
    }
    canvas
}

fn over(below: Color, above: Color) -> Color {
    below.lerp(Color { a: 255, ..above }, f32::from(above.a) / 255.0)
}

/// How many pixels differ from Tiled's picture by more than rounding.
fn differences(ours: &Image, tiled: &Image) -> usize {
    assert_eq!(ours.size(), tiled.size());
    let differs = |(a, b): (&Color, &Color)| {
        let b = over(Color::GRAY, *b);
        a.r.abs_diff(b.r).max(a.g.abs_diff(b.g)).max(a.b.abs_diff(b.b)) > 3
    };
    ours.pixels().iter().zip(tiled.pixels()).filter(|&pair| differs(pair)).count()
}
