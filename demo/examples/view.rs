//! Shows an image, an Aseprite file or a Tiled map at 1:1, and shows it again whenever it is saved.
//! Space starts and stops its animation.

use std::process::ExitCode;

use phosphor2d::prelude::*;
use phosphor2d::{AssetFolder, Assets, Flag, Launcher};

#[derive(Clone, Debug)]
enum Content {
    Picture,
    /// From this frame, counted from 0.
    Frames(usize),
    Map,
}

#[derive(Clone, Debug)]
struct Viewer {
    path: String,
    content: Content,
    /// The part of the world that the content fills.
    area: Rect,
}

impl Viewer {
    /// Looks at the file first, because the window takes its size.
    fn open(path: &str, frame: usize) -> Result<Self> {
        let mut assets = Assets::standalone(AssetFolder::new(""));
        assets.load(path)?;
        let whole = |size: UVec2| Rect::from_corner(Vec2::ZERO, size.as_vec2());
        let (content, area, frames) = match (assets.map(path), assets.clip(path, ""), assets.texture_size(path)) {
            (Ok(map), ..) => (Content::Map, map.bounds(), 1),
            (_, Ok(clip), _) => {
                (Content::Frames(frame.saturating_sub(1)), whole(clip.frames()[0].0.size()), clip.frames().len())
            }
            (.., Some(size)) => (Content::Picture, whole(size), 1),
            _ => return Err(Error::new(format!("{path} is no image, Aseprite file or Tiled map"))),
        };
        if !(1..=frames).contains(&frame) {
            return Err(Error::usage(format!("--frame cannot be {frame}; {path} has the frames 1 to {frames}")));
        }
        Ok(Self { path: path.to_owned(), content, area })
    }
}

impl Scene for Viewer {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.assets.load(&self.path)?;
        cx.time.set_scale(0.0);
        cx.camera.center = self.area.center();
        cx.camera.zoom = (cx.screen.size() / self.area.size()).min_element().min(1.0);
        match self.content {
            Content::Picture => cx.world.spawn((Transform::IDENTITY, Sprite::new(&self.path).origin(Vec2::ZERO))),
            Content::Map => cx.world.spawn((Transform::IDENTITY, MapView::new(&self.path).parallax(false))),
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
        Ok(())
    }

    fn clear(&self, canvas: &mut Canvas) {
        canvas.fill(Color::GRAY);
    }
}

fn game(args: &Args) -> Result<Engine> {
    let path = args.get("file").ok_or_else(|| Error::usage("name a file to show: view FILE [--frame N]"))?;
    let viewer = Viewer::open(path, args.parse("frame")?.unwrap_or(1))?;
    let excess = (viewer.area.size().max_element() / Image::MAX_SIDE as f32).max(1.0);
    let size = (viewer.area.size() / excess).round().as_uvec2().max(UVec2::ONE);
    Ok(Engine::new(
        Config::new("phosphor2d view", size.x, size.y).assets(AssetFolder::new("")).hot_reload(true),
        viewer,
    ))
}

fn main() -> ExitCode {
    Launcher::new()
        .flag(Flag::positional("file", "A PNG, JPEG, Aseprite or Tiled file."))
        .flag(Flag::value("frame", "N", "The frame of an Aseprite file, counted from 1 as Aseprite does."))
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
            let error = Viewer::open("assets/shooter/ship.png", frame).unwrap_err();
            assert!(error.to_string().contains("has the frames 1 to 1"), "{error}");
        }
    }
}
