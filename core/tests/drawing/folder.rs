//! A folder of assets for one test, and files to put in it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use phosphor2d::AssetFolder;
use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;

use crate::sketch::Sketch;

pub struct Folder {
    path: PathBuf,
    writes: u64,
}

impl Folder {
    pub fn new(name: &str) -> Self {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}-{}", std::process::id()));
        fs::create_dir_all(&path).unwrap();
        Self { path, writes: 0 }
    }

    /// Each write gets its own time, since two can fall within one step of the file system's clock.
    pub fn write(&mut self, name: &str, bytes: impl AsRef<[u8]>) -> &mut Self {
        self.writes += 1;
        fs::write(self.path.join(name), bytes).unwrap();
        let file = File::options().write(true).open(self.path.join(name)).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000 + self.writes * 10)).unwrap();
        self
    }

    /// A game of 8×8 that has loaded `files`.
    pub fn start(&self, files: &[&str]) -> Harness {
        start_in(self.path.clone(), Sketch::default(), 8, 8, files)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.path);
    }
}

pub fn start_in(folder: PathBuf, sketch: Sketch, width: u32, height: u32, files: &[&str]) -> Harness {
    let mut play = sketch.start_with(move || Config::new("", width, height).assets(AssetFolder::new(&folder)));
    play.with_context(|cx| cx.assets.load_all(files.iter().copied())).unwrap();
    play
}

pub fn fixture(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(path)
}

pub fn png(side: u32, color: Color) -> Vec<u8> {
    Image::new(side, side, color).encode_png().unwrap()
}

/// A square map whose layer `ground` has 1 for the 4×4 tile in `tiles.png`, and 0 for none.
pub fn tmx(cells: &[u8]) -> String {
    let side = cells.len().isqrt();
    let csv = cells.iter().map(u8::to_string).collect::<Vec<String>>().join(",");
    format!(
        r#"<map orientation="orthogonal" width="{side}" height="{side}" tilewidth="4" tileheight="4">
<tileset firstgid="1" name="tiles" tilewidth="4" tileheight="4"><image source="tiles.png" trans="010203"/></tileset>
<layer name="ground" width="{side}" height="{side}"><data encoding="csv">{csv}</data></layer></map>"#
    )
}

/// An Aseprite file with a frame of one pixel and 100 ms for each colour. Each tag is its name, its
/// first and last frame, its direction and its repeat count.
pub fn aseprite(colors: &[Color], tags: &[(&str, u16, u16, u8, u16)]) -> Vec<u8> {
    let words = |values: &[u16]| values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<u8>>();
    let block = |kind: u16, body: Vec<u8>| [words(&[body.len() as u16 + 6, 0, kind]), body].concat();
    let entries = tags.iter().flat_map(|&(name, from, to, direction, repeat)| {
        [words(&[from, to]), vec![direction], words(&[repeat, 0, 0, 0, 0, 0, name.len() as u16]), name.into()].concat()
    });
    let tag_chunk = block(0x2018, [words(&[tags.len() as u16, 0, 0, 0, 0]), entries.collect()].concat());
    let mut shared = vec![block(0x2004, words(&[1, 0, 0, 0, 0, 0, 255, 0, 0])), tag_chunk];
    let mut bytes = words(&[0, 0, 0xa5e0, colors.len() as u16, 1, 1, 32, 1]);
    bytes.resize(128, 0);
    for &Color { r, g, b, a } in colors {
        let mut chunks = std::mem::take(&mut shared);
        chunks.push(block(0x2005, [words(&[0, 0, 0, 255, 0, 0, 0, 0, 1, 1]), vec![r, g, b, a]].concat()));
        bytes.extend(block(0xf1fa, [words(&[chunks.len() as u16, 100, 0, 0, 0]), chunks.concat()].concat()));
    }
    bytes
}
