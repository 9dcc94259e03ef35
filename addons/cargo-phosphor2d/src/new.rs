//! Making a game from the template.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use crate::contents::{Contents, Data};
use crate::origin::Origin;
use crate::{Result, needs};

const MANIFEST: &str = include_str!("../template/Cargo.toml.in");
/// The folders of the crates that it names.
const CRATES: [&str; 5] = ["core", "backend-miniquad", "backend-sdl2", "addons/netplay", "addons/physics"];
const MAIN: &str = include_str!("../template/src/main.rs");
const FILES: [(&str, &[u8]); 7] = [
    (".gitignore", include_bytes!("../template/gitignore")),
    ("clippy.toml", include_bytes!("../template/clippy.toml")),
    ("rustfmt.toml", include_bytes!("../template/rustfmt.toml")),
    ("icon.png", include_bytes!("../template/icon.png")),
    ("assets/coin.png", include_bytes!("../template/assets/coin.png")),
    ("assets/coin.wav", include_bytes!("../template/assets/coin.wav")),
    ("tests/screenshots/catching.png", include_bytes!("../template/tests/screenshots/catching.png")),
];
/// The longest that crates.io takes.
const MAX_NAME_LENGTH: usize = 64;
/// Rust's keywords and its own crates, the folders of a build, the engine's crates, and the devices of Windows.
const TAKEN: &str = "abstract as async await become box break const continue crate do dyn else enum extern false final fn \
    for gen if impl in let loop macro match mod move mut override priv pub ref return self static struct super trait true \
    try type typeof unsafe unsized use virtual where while yield alloc core proc_macro std test build deps examples \
    incremental assets lib phosphor2d phosphor2d_miniquad phosphor2d_sdl2 phosphor2d_physics phosphor2d_netplay \
    aux con nul prn";

pub fn run(folder: &Path, engine: Option<&str>) -> Result {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    check_name(&name)?;
    let origin = engine.map_or_else(Origin::own, Origin::given)?;
    let title = title_of(&name);
    let mut manifest = String::new();
    for line in MANIFEST.split_inclusive('\n') {
        // Each line is filled once, since a path could hold another blank.
        manifest += &match CRATES.iter().find(|folder| line.contains(&format!("{{{folder}}}"))) {
            Some(folder) => line.replace(&format!("{{{folder}}}"), &origin.keys(folder)?),
            None => line.replace("{name}", &name).replace("{title}", &title),
        };
    }

    let mut contents = Contents::default();
    contents.add("Cargo.toml", Data::Bytes(manifest.into_bytes()));
    contents.add("src/main.rs", Data::Bytes(MAIN.replace("\"Catch\"", &format!("{title:?}")).into_bytes()));
    FILES.iter().for_each(|&(name, bytes)| contents.add(name, Data::Bytes(bytes.to_vec())));
    claim(folder)?;
    contents.write_folder(folder)?;
    println!("Made {title} in {}. In that folder, `cargo run` plays it and `cargo test` tests it.", folder.display());
    if let Err(advice) = needs::check_packages(&needs::host()?, |name| name != "sdl2-sys", false) {
        eprintln!("note: {advice}");
    }
    Ok(())
}

fn check_name(name: &str) -> Result {
    let plain = name.to_lowercase().replace('-', "_");
    let is_port = matches!(plain.as_bytes(), [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']);
    if is_port || TAKEN.split_whitespace().any(|taken| taken == plain) {
        return Err(format!(
            "{name:?} cannot name a game, since Rust, the engine or Windows has a use for it; try {name}-game"
        )
        .into());
    }
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || letter == '-' || letter == '_';
    if !name.starts_with(|first: char| first.is_ascii_alphabetic())
        || !name.chars().all(is_allowed)
        || name.len() > MAX_NAME_LENGTH
    {
        return Err(format!(
            "{name:?} cannot name a crate; start with a letter, and use at most {MAX_NAME_LENGTH} of a to z, digits, - and _, as \
             in my-game. The title that players see can be anything, and is set in the game"
        )
        .into());
    }
    Ok(())
}

/// `space-cats` gives `Space Cats`.
fn title_of(name: &str) -> String {
    let words = name.split(['-', '_']).filter(|word| !word.is_empty());
    words.map(|word| word[..1].to_uppercase() + &word[1..]).collect::<Vec<String>>().join(" ")
}

/// Makes the folder, or takes one that is empty.
fn claim(folder: &Path) -> Result {
    let made = folder.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::create_dir(folder));
    match made {
        Ok(()) => Ok(()),
        Err(_) if folder.read_dir().is_ok_and(|mut entries| entries.next().is_none()) => Ok(()),
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            Err(format!("{} is there already, and is left as it is; choose another name", folder.display()).into())
        }
        Err(error) => Err(format!("cannot make {}: {error}", folder.display()).into()),
    }
}
