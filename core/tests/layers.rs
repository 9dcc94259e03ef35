//! Core's modules import one way, in the rows that `docs/architecture.md` lists.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

const ROWS: [&[&str]; 8] = [
    &["math", "color", "random", "time", "motion", "hash", "name", "error", "diagnostics", "files", "flags", "simd"],
    &["ecs", "input", "image", "save", "aseprite", "tilemap"],
    &["frame"],
    &["assets", "text", "view", "effects", "cpu", "audio"],
    &["canvas"],
    &["systems", "collision"],
    &["scene", "engine", "replay"],
    &["launcher", "testing"],
];

type Imports = BTreeMap<String, BTreeSet<String>>;

fn sources(path: &Path) -> Vec<PathBuf> {
    match path.file_stem() {
        Some(name) if name == "tests" => Vec::new(),
        _ if path.is_dir() => path.read_dir().unwrap().flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        _ => vec![path.to_owned()],
    }
}

/// What follows each `crate::` in a module's code, leaving out its comments and tests.
fn imports() -> Imports {
    let modules =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("src").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let of = |module: PathBuf| {
        let (name, mut used) = (module.file_stem().unwrap().to_str().unwrap().to_owned(), BTreeSet::new());
        for text in sources(&module).iter().map(|file| std::fs::read_to_string(file).unwrap()) {
            let code = text
                .split("#[cfg(test)]\nmod tests {")
                .next()
                .unwrap()
                .lines()
                .filter(|line| !line.trim_start().starts_with("//"));
            let paths = code.flat_map(|line| {
                line.match_indices("crate::")
                    .filter(|(at, _)| !line[..*at].ends_with('$'))
                    .map(|(at, _)| &line[at + 7..])
            });
            let word = |path: &str| {
                path.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '!').next().unwrap().to_owned()
            };
            used.extend(paths.map(word).filter(|word| !word.ends_with('!') && *word != name));
        }
        (name, used)
    };
    modules.map(of).filter(|(name, _)| name != "lib").collect()
}

fn faults(imports: &Imports) -> Vec<String> {
    let row = |module: &str| ROWS.iter().position(|row| row.contains(&module));
    let mut faults: Vec<String> = Vec::new();
    for (module, used) in imports {
        // A name that is in no row is a re-export, which would hide where it comes from.
        let upwards = used
            .iter()
            .filter(|other| row(module).is_none() || row(other).is_none_or(|other| Some(other) > row(module)));
        faults.extend(upwards.map(|other| format!("{module} imports {other}")));
        let mut reached: BTreeSet<&String> = used.iter().collect();
        for _ in 0..imports.len() {
            reached.extend(reached.clone().into_iter().filter_map(|other| imports.get(other)).flatten());
        }
        faults.extend(reached.contains(module).then(|| format!("{module} is in a cycle")));
    }
    faults
}

#[test]
fn modules_import_only_from_their_own_and_earlier_rows_with_no_cycle() {
    let imports: Imports = imports();
    assert_eq!(imports.len(), ROWS.concat().len());
    assert_eq!(faults(&imports), [""; 0]);
}

#[test]
fn an_upward_import_and_a_cycle_are_found() {
    let planted =
        |pairs: [(&str, &str); 2]| pairs.map(|(module, used)| (module.to_owned(), [used.to_owned()].into())).into();
    assert_eq!(faults(&planted([("ecs", "canvas"), ("input", "math")])), ["ecs imports canvas"]);
    assert_eq!(faults(&planted([("ecs", "input"), ("input", "ecs")])), ["ecs is in a cycle", "input is in a cycle"]);
}
