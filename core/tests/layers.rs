//! Core's modules import one way, in the rows that `docs/architecture.md` lists, and so do its files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

const ROWS: [&str; 10] = [
    "color diagnostics error files flags hash header math name paths random setters simd time tween",
    "aseprite atlas document ecs glsl image input save sheet",
    "frame",
    "assets audio cpu effects light text view",
    "canvas",
    "collision map particles scenery ui",
    "formats present replay scene sequence",
    "inspect simulation",
    "engine",
    "launcher testing",
];

/// The only files that import each other.
const CIRCLES: [&str; 2] = [
    // Each defines a field of `World`, with the methods of `World` that use it.
    "ecs::commands ecs::events ecs::resources ecs::world",
    // The types themselves are recursive: through its context, a scene pushes other scenes.
    "scene scene::context scene::schedule scene::stack",
];

type Imports = BTreeMap<String, BTreeSet<String>>;

fn sources(path: &Path) -> Vec<PathBuf> {
    match path.file_stem() {
        Some(name) if name == "tests" || name == "lib" => Vec::new(),
        _ if path.is_dir() => path.read_dir().unwrap().flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        _ => vec![path.to_owned()],
    }
}

/// The paths from the crate's root that a module's code names, leaving out its comments, tests and re-exports.
fn paths_in(module: &str, text: &str) -> Vec<String> {
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines().map(str::trim_start);
    let code = code.filter(|line| !["//", "pub use", "pub(crate) use"].iter().any(|start| line.starts_with(start)));
    let parent = module.rsplit_once("::").map_or("", |(parent, _)| parent);
    let mut paths = Vec::new();
    for line in code.map(|line| line.replace(", ", ",")) {
        for word in line.split(|c: char| !c.is_alphanumeric() && !"_:{,$!".contains(c)) {
            let (base, rest) = match word.split_once("::") {
                Some(("crate", rest)) => ("", rest),
                Some(("super", rest)) => (parent, rest),
                Some(("self", rest)) => (module, rest),
                _ => continue,
            };
            let (stem, list) = rest.split_once('{').unwrap_or((rest.split(',').next().unwrap(), ""));
            paths.extend(list.split(',').map(|end| format!("{base}::{stem}{end}").trim_start_matches(':').to_owned()));
        }
    }
    // An exported macro lives at the root, wherever it is written.
    paths.retain(|path| !path.starts_with("state_hash!") && !path.is_empty());
    paths
}

/// Each file's module, with those that it imports. A path through the root's re-exports is kept as it is.
fn file_imports() -> Imports {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let read = |file: PathBuf| {
        let name = file.strip_prefix(&root).unwrap().with_extension("").display().to_string();
        (name.replace(['/', '\\'], "::").trim_end_matches("::mod").to_owned(), std::fs::read_to_string(file).unwrap())
    };
    let files: BTreeMap<String, String> = sources(&root).into_iter().map(read).collect();
    let home = |path: String| {
        let inside = |module: &&String| format!("{path}::").starts_with(&format!("{module}::"));
        files.keys().rfind(inside).unwrap_or(&path).clone()
    };
    let of = |module: &String, text| paths_in(module, text).into_iter().map(home).filter(|to| to != module).collect();
    files.iter().map(|(module, text)| (module.clone(), of(module, text))).collect()
}

fn by_top_module(imports: &Imports) -> Imports {
    let top = |module: &String| module.split("::").next().unwrap().to_owned();
    let mut tops = Imports::new();
    for (module, used) in imports {
        tops.entry(top(module)).or_default().extend(used.iter().map(top).filter(|other| *other != top(module)));
    }
    tops
}

fn upward_imports(imports: &Imports) -> Vec<String> {
    let row = |module: &str| ROWS.iter().position(|row| row.split(' ').any(|name| name == module));
    let pairs = imports.iter().flat_map(|(module, used)| used.iter().map(move |other| (module, other)));
    // A name that is in no row is a re-export, which would hide where it comes from.
    let upwards = pairs.filter(|(module, other)| row(other).is_none() || row(other) > row(module));
    upwards.map(|(module, other)| format!("{module} imports {other}")).collect()
}

fn circles(imports: &Imports) -> Vec<String> {
    let reach = |module: &String| {
        let mut reached = BTreeSet::new();
        let mut pending = vec![module.clone()];
        while let Some(next) = pending.pop() {
            pending.extend(imports.get(&next).into_iter().flatten().filter(|&to| reached.insert(to)).cloned());
        }
        reached
    };
    let reached: BTreeMap<&String, BTreeSet<&String>> = imports.keys().map(|module| (module, reach(module))).collect();
    let circle = |module: &String| {
        let returning =
            reached[module].iter().filter(|other| reached.get(*other).is_some_and(|to| to.contains(module)));
        returning.map(|other| other.as_str()).collect::<Vec<_>>().join(" ")
    };
    imports.keys().map(circle).filter(|circle| !circle.is_empty()).collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn modules_import_only_from_their_own_and_earlier_rows_with_no_circle() {
    let imports = by_top_module(&file_imports());
    let listed: BTreeSet<&str> = ROWS.iter().flat_map(|row| row.split(' ')).collect();
    assert_eq!(imports.keys().map(String::as_str).collect::<BTreeSet<_>>(), listed);
    assert_eq!(upward_imports(&imports), [""; 0]);
    assert_eq!(circles(&imports), [""; 0]);
}

#[test]
fn files_import_each_other_only_in_the_known_circles() {
    assert_eq!(circles(&file_imports()), CIRCLES);
}

#[test]
fn an_upward_import_and_a_circle_are_found() {
    let planted =
        |pairs: [(&str, &str); 2]| pairs.map(|(module, used)| (module.to_owned(), [used.to_owned()].into())).into();
    assert_eq!(upward_imports(&planted([("ecs", "canvas"), ("input", "math")])), ["ecs imports canvas"]);
    assert_eq!(circles(&planted([("ecs", "input"), ("input", "ecs")])), ["ecs input"]);
    let text = "use super::{b, C};\n// crate::d\nfn f() { crate::e::g(self::h::I) }";
    assert_eq!(paths_in("top::a", text), ["top::b", "top::C", "e::g", "top::a::h::I"]);
}
