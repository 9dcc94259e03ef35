//! The line that `--stats` prints.

use std::fmt::Write;

use crate::engine::Engine;

pub(super) fn line(engine: &Engine, renderer: &str, frames: u64, draw_calls: usize) -> String {
    let diagnostics: Vec<String> = engine.diagnostics().messages().iter().map(|message| json_string(message)).collect();
    let rollbacks = engine.rollbacks().map(|count| format!(r#""rollbacks":{count},"#)).unwrap_or_default();
    format!(
        r#"{{"backend":{},"renderer":{},"ticks":{},"frames":{frames},"state_hash":"{:016x}","entities":{},"draw_calls":{draw_calls},{rollbacks}"diagnostics":[{}]}}"#,
        json_string(&engine.display().backend),
        json_string(renderer),
        engine.ticks(),
        engine.state_hash(),
        engine.simulation().state().entities(),
        diagnostics.join(","),
    )
}

fn json_string(text: &str) -> String {
    let mut json = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => json.extend(['\\', character]),
            '\0'..' ' => _ = write!(json, "\\u{:04x}", u32::from(character)),
            _ => json.push(character),
        }
    }
    json + "\""
}
