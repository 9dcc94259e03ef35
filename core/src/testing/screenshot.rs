//! Comparing pictures.

use std::path::Path;

use crate::color::Color;
use crate::error::{Error, Result};
use crate::image::Image;

const ACCEPT_VARIABLE: &str = "PHOSPHOR2D_ACCEPT";

/// Two renderers agree on a pixel if no channel differs by more than this.
const TOLERANCE: u8 = 3;
/// They agree on a picture if at most one pixel in this many differs...
const PIXELS_PER_OUTLIER: usize = 200;
/// ...and no square of this side...
const BLOCK: u32 = 8;
/// ...has more than this many that do.
const OUTLIERS_PER_BLOCK: u32 = 12;

/// Checks that `picture` is exactly the image in the file `baseline`.
///
/// With the environment variable `PHOSPHOR2D_ACCEPT=1`, it writes that file instead.
///
/// # Errors
/// If the file is missing or differs. The picture is then written beside it as `.new.png`, with the
/// differing pixels marked in `.diff.png`, and the message has the command that accepts it.
pub fn check_screenshot(picture: &Image, baseline: impl AsRef<Path>) -> Result {
    let baseline = baseline.as_ref();
    let [new, difference] = ["new.png", "diff.png"].map(|ending| baseline.with_extension(ending));
    for leftover in [&new, &difference] {
        let _ = std::fs::remove_file(leftover);
    }
    let problem = match Image::open(baseline) {
        Ok(expected) if expected == *picture => return Ok(()),
        _ if std::env::var_os(ACCEPT_VARIABLE).is_some_and(|value| value == "1") => return picture.save(baseline),
        Ok(expected) if expected.size() == picture.size() => {
            let differs = |x: u32, y: u32| expected.pixel(x, y) != picture.pixel(x, y);
            let origin = |x: u32, y: u32| {
                if differs(x, y) { Color::MAGENTA } else { expected.pixel(x, y).lerp(Color::BLACK, 0.7) }
            };
            Image::from_fn(picture.size().x, picture.size().y, origin).save(&difference)?;
            let count = expected.pixels().iter().zip(picture.pixels()).filter(|(a, b)| a != b).count();
            format!("{count} pixels differ from {}\n  differences: {}", baseline.display(), difference.display())
        }
        Ok(expected) => format!("{} is {expected:?}, and the picture is {picture:?}", baseline.display()),
        Err(_) if !baseline.exists() => format!("there is no baseline {}", baseline.display()),
        Err(error) => error.to_string(),
    };
    picture.save(&new)?;
    let accept = format!("{ACCEPT_VARIABLE}=1 cargo test --all-targets {}", super::test_name());
    Err(Error::new(format!("{problem}\n  new picture: {}\n  if it is right, accept it with: {accept}", new.display())))
}

/// Checks that two renderers agree on a frame: at least 99.5% of the pixels are within 3/255 in every
/// channel, and no 8×8 block has more than 12 that are not. One lost bullet fails.
///
/// # Errors
/// If they do not agree. The message says where.
pub fn check_agreement(a: &Image, b: &Image) -> Result {
    if a.size() != b.size() {
        return Err(Error::new(format!("the sizes differ: {a:?} and {b:?}")));
    }
    let (width, height) = (a.size().x, a.size().y);
    let is_outlier = |x: u32, y: u32| {
        let [a, b]: [[u8; 4]; 2] = [a, b].map(|image| bytemuck::cast(image.pixel(x, y)));
        a.iter().zip(b).any(|(a, b)| a.abs_diff(b) > TOLERANCE)
    };
    let outliers: Vec<(u32, u32)> =
        (0..height).flat_map(|y| (0..width).map(move |x| (x, y))).filter(|&(x, y)| is_outlier(x, y)).collect();
    if outliers.len() * PIXELS_PER_OUTLIER > a.pixels().len() {
        return Err(Error::new(format!(
            "{} of {} pixels differ, the first at {:?}",
            outliers.len(),
            a.pixels().len(),
            outliers[0]
        )));
    }
    // Every block counts, wherever it starts, so that nothing hides across the lines of a grid.
    let mut blocks = vec![0; a.pixels().len()];
    for &(x, y) in &outliers {
        for (left, top) in (y.saturating_sub(BLOCK - 1)..=y)
            .flat_map(|top| (x.saturating_sub(BLOCK - 1)..=x).map(move |left| (left, top)))
        {
            let count = &mut blocks[(top * width + left) as usize];
            *count += 1;
            if *count > OUTLIERS_PER_BLOCK {
                let (a, b) = (a.pixel(x, y), b.pixel(x, y));
                return Err(Error::new(format!(
                    "more than {OUTLIERS_PER_BLOCK} pixels differ in the block at ({left}, {top}); ({x}, {y}) is {a:?} and {b:?}"
                )));
            }
        }
    }
    Ok(())
}
