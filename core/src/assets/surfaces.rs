//! The maps that say how an image takes light.

use super::{Assets, Texture, TextureId};
use crate::color::{Color, multiply};
use crate::error::{Error, Result};
use crate::image::Image;

/// Light.
impl Assets {
    /// Gives a texture a normal map of the same size, so that lights show its relief wherever it is drawn. Red is
    /// rightwards and green is upwards, as in OpenGL. Each of the two is loaded if it is not yet.
    ///
    /// # Errors
    /// If one cannot be loaded or is a texture that is drawn into, or if their sizes differ.
    pub fn set_normal_map(&mut self, texture: &str, map: &str) -> Result {
        self.set_map(texture, 0, map)
    }

    /// Gives a texture a glow map of the same size. Where that is white, the texture shows in full in any darkness.
    /// Each of the two is loaded if it is not yet.
    ///
    /// # Errors
    /// As for [`set_normal_map`](Self::set_normal_map).
    pub fn set_glow_map(&mut self, texture: &str, map: &str) -> Result {
        self.set_map(texture, 1, map)
    }

    fn set_map(&mut self, name: &str, index: usize, map: &str) -> Result {
        let mut loaded = |path: &str| {
            if self.texture(path.into()).is_none() {
                self.load(path)?;
            }
            let texture = self.texture(path.into()).filter(|texture| texture.image.is_some());
            texture.cloned().ok_or_else(|| Error::new(format!("{path} is not an image")))
        };
        let mut texture = loaded(name)?;
        check_size(&texture, &loaded(map)?)?;
        if texture.maps[index].replace(map.into()) != Some(map.into()) {
            self.revision += 1;
            texture.version = self.revision;
            self.edit().textures.insert(name.into(), texture);
        }
        Ok(())
    }

    /// Changes whenever the texture or one of its maps does.
    pub(crate) fn versions(&self, texture: &Texture) -> [u64; 3] {
        let [normals, glow] = texture.maps.map(|map| map.and_then(|id| self.texture(id)).map_or(0, |map| map.version));
        [texture.version, normals, glow]
    }

    /// A texture's maps as one image, if it has any: a normal's x and y (downwards), the glow, and its own alpha.
    pub(crate) fn surface(&self, texture: &Texture) -> Option<Image> {
        let usable = |id: TextureId| {
            let map = self.texture(id)?;
            check_size(texture, map)
                .map_err(|error| self.diagnostics.report(format_args!("{error}; it is skipped")))
                .ok()?;
            map.image.as_deref()
        };
        let [normals, glow] = texture.maps.map(|map| map.and_then(usable));
        let image = normals.or(glow).and(texture.image.as_deref())?;
        Some(Image::from_fn(texture.size.x, texture.size.y, |x, y| {
            let normal = normals.map(|map| map.pixel(x, y)).filter(|normal| normal.a > 0);
            let [r, g] = normal.map_or([128; 2], |normal| [normal.r, (255 - normal.g).saturating_add(1)]);
            let glow = glow.map_or(Color::BLACK, |map| map.pixel(x, y));
            Color::rgba(r, g, multiply(glow.r.max(glow.g).max(glow.b), glow.a), image.pixel(x, y).a)
        }))
    }
}

fn check_size(texture: &Texture, map: &Texture) -> Result {
    if texture.size == map.size {
        return Ok(());
    }
    let [own, other] = [map, texture].map(|Texture { name, size, .. }| format!("{name} is {}×{}", size.x, size.y));
    Err(Error::new(format!("a map must have the size of its texture, but {own} and {other}")))
}
