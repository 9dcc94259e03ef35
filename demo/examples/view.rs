//! Shows an image, an animation, an atlas, a Tiled map or a level of LDtk at 1:1, and shows it again whenever it is
//! saved. Space starts and stops its animation.

use std::process::ExitCode;

use phosphor2d::map::MapId;
use phosphor2d::prelude::*;
use phosphor2d::{AssetFolder, Assets, Flag, Launcher};

#[derive(Clone, Debug)]
enum Content {
    Picture,
    /// From this frame, counted from 0.
    Frames(usize),
    /// With its name.
    Map(MapId),
}

#[derive(Clone, Debug)]
struct Viewer {
    path: String,
    content: Content,
    /// The part of the world that the content fills.
    area: Rect,
    backdrop: Color,
}

impl Viewer {
    /// Looks at the file first, because the window takes its size.
    fn open(path: &str, frame: usize, level: Option<&str>) -> Result<Self> {
        let mut assets = Assets::standalone(AssetFolder::new(""));
        assets.load(path)?;
        let whole = |size: UVec2| Rect::from_corner(Vec2::ZERO, size.as_vec2());
        let map = level.map(|level| find_level(&assets, path, level)).transpose()?.or(assets.map(path).ok());
        // LDtk shows a level on its colour.
        let backdrop =
            map.as_ref().filter(|map| map.level().is_some()).and_then(TileMap::background).unwrap_or(Color::GRAY);
        let (content, area, frames) = match (map, assets.clip(path, ""), assets.texture_size(path)) {
            (Some(map), ..) => (Content::Map(map.id()), map.bounds(), 1),
            (_, Ok(clip), _) => {
                let largest = clip.frames().iter().fold(UVec2::ONE, |size, (region, _)| size.max(region.size()));
                (Content::Frames(frame.saturating_sub(1)), whole(largest), clip.frames().len())
            }
            (.., Some(size)) => (Content::Picture, whole(size), 1),
            _ => return Err(Error::new(format!("{path} is no image, animation, atlas or map"))),
        };
        if !(1..=frames).contains(&frame) {
            return Err(Error::usage(format!("--frame cannot be {frame}; {path} has the frames 1 to {frames}")));
        }
        Ok(Self { path: path.to_owned(), content, area, backdrop })
    }
}

fn find_level(assets: &Assets, path: &str, name: &str) -> Result<TileMap> {
    assets.map(&format!("{path}#{name}")).map_err(|_| {
        let levels = assets.levels(path).unwrap_or_default().iter().filter_map(TileMap::level);
        let names: Vec<&String> = levels.map(|level| &level.name).collect();
        Error::usage(format!("--level cannot be {name}; {path} has the levels {names:?}"))
    })
}

impl Scene for Viewer {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.assets.load(&self.path)?;
        cx.time.set_scale(0.0);
        cx.camera.center = self.area.center();
        cx.camera.zoom = (cx.screen.size() / self.area.size()).min_element().min(1.0);
        match self.content {
            Content::Picture => cx.world.spawn((Transform::IDENTITY, Sprite::new(&self.path).origin(Vec2::ZERO))),
            Content::Map(map) => cx.world.spawn((Transform::IDENTITY, MapView::new(map).parallax(false))),
            Content::Frames(frame) => {
                let mut animation = Animation::new(cx.assets.clip(&self.path, "")?);
                animation.skip_to(frame);
                cx.world.spawn((Transform::IDENTITY, animation.sprite().origin(Vec2::ZERO), animation))
            }
        };
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if cx.input.pressed(Key::Space) {
            cx.time.set_scale(1.0 - cx.time.scale());
        }
        // An atlas's frames move the sprite's origin to their pivots.
        for (sprite, mut at) in cx.world.query::<(&Sprite, &mut Transform)>() {
            at.position = sprite.origin * sprite.source.map_or(Vec2::ZERO, |source| source.size().as_vec2());
        }
        Ok(())
    }

    fn clear(&self, canvas: &mut Canvas) {
        canvas.fill(self.backdrop);
    }
}

fn game(args: &Args) -> Result<Engine> {
    let path =
        args.get("file").ok_or_else(|| Error::usage("name a file to show: view FILE [--frame N] [--level NAME]"))?;
    let viewer = Viewer::open(path, args.parse("frame")?.unwrap_or(1), args.get("level"))?;
    let excess = (viewer.area.size().max_element() / Image::MAX_SIDE as f32).max(1.0);
    let size = (viewer.area.size() / excess).round().as_uvec2().max(UVec2::ONE);
    Ok(Engine::new(
        Config::new("phosphor2d view", size.x, size.y).assets(AssetFolder::new("")).hot_reload(true),
        viewer,
    ))
}

fn main() -> ExitCode {
    Launcher::new()
        .flag(Flag::positional("file", "An image, an Aseprite file, an atlas, a Tiled map or an LDtk project."))
        .flag(Flag::value("frame", "N", "The frame of an animation or an atlas, counted from 1 as Aseprite does."))
        .flag(Flag::value("level", "NAME", "The level of an LDtk project. The default is the first."))
        .run(game, phosphor2d_demo::BACKENDS)
}

#[cfg(test)]
mod tests {
    use phosphor2d::testing::Setup;

    use super::*;

    fn view(path: &str) -> Setup {
        Setup::new(game).flag("file", path)
    }

    #[test]
    fn an_image_fills_the_window_at_its_own_size_on_grey() {
        let path = "assets/shooter/ship.png";
        let file = Image::open(path).unwrap();
        let shown = view(path).start().screenshot();
        let on_grey = |x: u32, y: u32| if file.pixel(x, y).a == 0 { Color::hex(0x808080) } else { file.pixel(x, y) };
        assert_eq!(shown, Image::from_fn(file.size().x, file.size().y, on_grey));
    }

    #[test]
    fn a_frame_that_the_file_lacks_is_refused() {
        for frame in [0, 2] {
            let error = Viewer::open("assets/shooter/ship.png", frame, None).unwrap_err();
            assert!(error.to_string().contains("has the frames 1 to 1"), "{error}");
        }
    }
}
