//! Makes the Rust in the README and the manual doctests. This crate has both backends, which they use.

macro_rules! pages {
    ($($name:ident: $path:literal,)*) => {$(
        #[doc = include_str!(concat!("../../", $path))]
        mod $name {}
    )*};
}

pages! {
    readme: "README.md",
    architecture: "docs/architecture.md",
    assets: "docs/assets.md",
    audio_and_saves: "docs/audio-and-saves.md",
    backends: "docs/backends.md",
    collision: "docs/collision.md",
    command_line: "docs/command-line.md",
    debugging: "docs/debugging.md",
    drawing: "docs/drawing.md",
    ecs: "docs/ecs.md",
    effects: "docs/effects.md",
    formats: "docs/formats.md",
    input: "docs/input.md",
    lights: "docs/lights.md",
    maps: "docs/maps.md",
    movement: "docs/movement.md",
    netplay: "docs/netplay.md",
    performance: "docs/performance.md",
    physics: "docs/physics.md",
    plugins: "docs/plugins.md",
    scenes: "docs/scenes.md",
    sequences: "docs/sequences.md",
    shipping: "docs/shipping.md",
    split_screen: "docs/split-screen.md",
    testing: "docs/testing.md",
    tutorial: "docs/tutorial.md",
    ui: "docs/ui.md",
    web: "docs/web.md",
}
