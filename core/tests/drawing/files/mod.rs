//! The formats that `Assets::load` reads.

mod atlases;
mod fonts;
mod images;
mod ldtk;
mod paths;
mod robustness;

use std::borrow::Cow;
use std::collections::BTreeMap;

use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;
use phosphor2d::{AssetSource, Assets};

use crate::folder::fixture;
use crate::sketch::Sketch;

/// Files in memory. The first is the one to load.
#[derive(Clone)]
struct Files(&'static str, BTreeMap<&'static str, Vec<u8>>);

impl Files {
    fn new(name: &'static str, bytes: impl AsRef<[u8]>) -> Self {
        Self(name, BTreeMap::new()).with(name, bytes)
    }

    fn with(mut self, name: &'static str, bytes: impl AsRef<[u8]>) -> Self {
        self.1.insert(name, bytes.as_ref().to_vec());
        self
    }

    fn load(&self) -> Result<Assets> {
        let mut assets = Assets::standalone(self.clone());
        assets.load(self.0).map(|()| assets)
    }

    fn error(&self) -> String {
        self.load().unwrap_err().to_string()
    }

    fn play(&self, width: u32, height: u32) -> Harness {
        let files = self.clone();
        let mut play =
            Sketch::default().on(Color::BLACK).start_with(move || Config::new("", width, height).assets(files.clone()));
        play.with_context(|cx| cx.assets.load(self.0)).unwrap();
        play
    }
}

impl AssetSource for Files {
    fn read(&self, path: &str) -> Result<Cow<'static, [u8]>> {
        self.1.get(path).map(|bytes| bytes.clone().into()).ok_or_else(|| Error::new("no such file"))
    }
}

fn read(path: &str) -> Vec<u8> {
    std::fs::read(fixture(path)).unwrap()
}

/// Each pixel tells where it is.
fn spot(x: u32, y: u32) -> Color {
    Color::rgb(10 * x as u8, 10 * y as u8, 255)
}

fn spots(width: u32, height: u32) -> Vec<u8> {
    Image::from_fn(width, height, spot).encode_png().unwrap()
}

#[track_caller]
fn assert_has(text: String, part: &str) {
    assert!(text.contains(part), "{text}");
}
