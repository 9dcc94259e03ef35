//! How a run begins: fresh, as a replay, or where an earlier one left off.

use std::path::Path;

use super::host::Host;
use super::live_coding::{LiveCoding, ResumePoint};
use super::options::Options;
use crate::engine::Engine;
use crate::error::Result;
use crate::input::event::Event;
use crate::inspect::run::Source;
use crate::replay::Replay;
use crate::replay::file::size_limit;

/// The replay that a run starts from, if there is one, and whether it is checked or resumed.
pub(super) fn find_replay(
    options: &Options,
    live_coding: Option<&LiveCoding>,
    host: &dyn Host,
) -> Result<Option<(Replay, Source)>> {
    let left_behind = live_coding.map(LiveCoding::journal).filter(|journal| journal.exists());
    let (path, source) = match (left_behind, &options.replay, &options.resume) {
        (Some(journal), ..) => (journal.display().to_string(), Source::Log),
        (_, Some(path), _) => (path.clone(), Source::Replay),
        (_, _, Some(path)) => (path.clone(), Source::Log),
        _ => return Ok(None),
    };
    let opened = host.read_file(&path, size_limit(Path::new(&path))).and_then(|bytes| Replay::decode(&bytes));
    let mut replay = opened.map_err(|error| error.context(format!("cannot open the replay {path}")))?;
    if source == Source::Log {
        // Whoever resumes a run does not want it to close again.
        replay.events.retain(|&last| last != (replay.ticks, Event::CloseRequested));
    }
    Ok(Some((if options.ignore_hashes { replay.unchecked() } else { replay }, source)))
}

/// Takes a game that has just started to the tick at which it is first shown.
pub(super) fn fast_forward(engine: &mut Engine, pause_at: Option<u64>, place: &ResumePoint) -> Result {
    let end = engine.timeline().end();
    let time_controls = &mut engine.debugger_mut().time_controls;
    time_controls.marks = place.looped.map_or([None; 2], |(start, end)| [Some(start), Some(end)]);
    (time_controls.paused, time_controls.speed_power) = place.debugger.unwrap_or_default();
    time_controls.paused |= pause_at.is_some();
    if pause_at.is_some() || place.debugger.is_some() {
        engine.open_debugger();
    }
    let stop = pause_at.or(place.tick);
    if stop.is_some() || engine.timeline().source() == Source::Log {
        engine.seek(stop.unwrap_or(end).min(end))?;
    }
    if engine.timeline().source() == Source::Log && stop.is_none() {
        if engine.simulation().global().scenes.quitting && engine.ticks() > 0 {
            engine.seek(engine.ticks() - 1)?;
        }
        engine.take_over();
    }
    Ok(())
}
