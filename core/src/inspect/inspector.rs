//! The chosen entity or scene as a tree, and the jumps to where it changed.

use std::collections::BTreeSet;

use glam::Vec2;

use super::look::{self, CHANGED, DIM, ROW_HEIGHT};
use super::run::{Command, Run};
use super::subject::{Goal, Search, Subject};
use super::time_controls::TimeControls;
use super::tree;
use crate::input::button::Key;
use crate::input::state::Input;
use crate::simulation::state::State;
use crate::ui::builder::Ui;
use crate::ui::style::Style;

/// The names of a part, and of the fields down from it.
type Path = Vec<String>;

struct Row<'a> {
    path: Path,
    text: &'a str,
    /// What it was before this tick, if that was something else.
    was: Option<&'a str>,
    has_branches: bool,
}

pub(super) struct Inspector {
    pub subject: Subject,
    /// A tick at which it existed.
    seen_at: u64,
    /// A tick, and the subject's parts before it.
    before: Option<(u64, Vec<(String, String)>)>,
    unfolded: BTreeSet<Path>,
    chosen: Option<Path>,
}

impl Inspector {
    /// What was unfolded and chosen in the `last` one stays so, for comparing one entity with the next.
    pub fn new(subject: Subject, tick: u64, last: Option<Self>) -> Self {
        let (unfolded, chosen) = last.map(|last| (last.unfolded, last.chosen)).unwrap_or_default();
        Self { subject, seen_at: tick, before: None, unfolded, chosen }
    }

    pub fn before_tick(&mut self, state: &State) {
        self.before = Some((state.global.tick + 1, self.subject.texts(state)));
    }

    /// Returns whether it stays open.
    pub fn describe(
        &mut self,
        ui: &mut Ui,
        input: &Input,
        run: &Run,
        time_controls: &mut TimeControls,
        size: Vec2,
    ) -> bool {
        let state = run.simulation.state();
        let scene = self.subject.scene(state);
        if scene.is_some() {
            self.seen_at = run.tick();
        }
        let title = match (self.subject.entity, scene) {
            (Some(entity), _) => format!("{entity:?}"),
            (None, scene) => format!("Scene {}", scene.map_or("", |scene| scene.scene.scene_name())),
        };
        ui.open(Style::row());
        ui.style(Style::column().grow()).heading(title);
        let closes = ui.button("Close");
        ui.end();
        self.describe_jumps(ui, input, run, time_controls);
        if scene.is_none() {
            look::tinted(ui, "It is not there in this tick.", CHANGED);
        }

        let now = self.subject.texts(state);
        let before = self.before.as_ref().filter(|(tick, _)| *tick == run.tick()).map(|(_, parts)| &parts[..]);
        let mut rows = Vec::new();
        self.add_rows(&mut rows, &[], borrowed(&now), before.map(borrowed));
        let detail = rows.iter().find(|row| Some(&row.path) == self.chosen.as_ref());

        let mut clicked = None;
        let height = (rows.len() as f32 * ROW_HEIGHT).min(size.y);
        for row in &rows[ui.list(Style::column().height(height), rows.len(), ROW_HEIGHT)] {
            let name = row.path.last().map_or("", String::as_str);
            let indent = "     ".repeat(row.path.len() - 1);
            let line = match (row.has_branches, self.unfolded.contains(&row.path)) {
                (true, true) => format!("{indent}– {name}"),
                (true, false) => format!("{indent}+ {name}:  {}", brief(row.text, name)),
                (false, _) => format!("{indent}   {name}:  {}", brief(row.text, name)),
            };
            let (color, is_chosen) = (row.was.map(|_| CHANGED), Some(&row.path) == self.chosen.as_ref());
            // An indent is narrower than its count of characters.
            if look::list_row(ui, &row.path.join("."), &line, size.x + 2.0 * indent.len() as f32, color, is_chosen) {
                clicked = Some(row.path.clone());
            }
        }
        ui.end();
        if let Some(row) = detail {
            ui.label(format!("{} = {}", row.path.join("."), look::cut(row.text, 200)));
            if let Some(was) = row.was {
                look::tinted(ui, format!("was {}", look::cut(was, 200)), DIM);
            }
        }

        if let Some(path) = clicked {
            if !self.unfolded.remove(&path) {
                self.unfolded.insert(path.clone());
            }
            self.chosen = Some(path);
        }
        !closes
    }

    fn describe_jumps(&self, ui: &mut Ui, input: &Input, run: &Run, time_controls: &mut TimeControls) {
        let tick = run.tick();
        let change = self.chosen.clone().map(Goal::Change);
        let jumps = [
            ("Last change", Some(Key::LeftBracket), change.clone(), tick.saturating_sub(1), true),
            ("Next change", Some(Key::RightBracket), change, tick, false),
            ("Spawn", None, Some(Goal::Spawn), self.seen_at, true),
            ("Despawn", None, Some(Goal::Despawn), self.seen_at, false),
        ];
        let is_typing = ui.state.is_typing();
        ui.open(Style::row());
        for (label, key, goal, from, backwards) in jumps {
            let clicked = ui.style(Style::column().enabled(goal.is_some())).button(label);
            let is_asked = clicked || key.is_some_and(|key| input.pressed(key) && !is_typing);
            // While a search is under way, this tick is only one that it passes through.
            if let Some(goal) = goal.filter(|_| is_asked && !run.is_busy) {
                time_controls.ask(Command::Search(Search { subject: self.subject, goal, from, backwards }));
            }
        }
        ui.end();
    }

    /// `before` is `None` if it is not known.
    fn add_rows<'a>(
        &self,
        rows: &mut Vec<Row<'a>>,
        parent: &[String],
        now: Vec<(String, &'a str)>,
        before: Option<Vec<(String, &'a str)>>,
    ) {
        for (index, (name, text)) in now.into_iter().enumerate() {
            let old = before.as_ref().map(|before| {
                // It is nearly always in the same place, which keeps a long list quick.
                let same = before.get(index).into_iter().chain(before).find(|(other, _)| *other == name);
                same.map_or("absent", |&(_, old)| old)
            });
            let path = [parent, &[name]].concat();
            let branches = tree::branches(text);
            let was = old.filter(|&old| old != text);
            rows.push(Row { path: path.clone(), text, was, has_branches: !branches.is_empty() });
            if self.unfolded.contains(&path) {
                self.add_rows(rows, &path, branches, old.map(tree::branches));
            }
        }
    }
}

fn borrowed(parts: &[(String, String)]) -> Vec<(String, &str)> {
    parts.iter().map(|(name, text)| (name.clone(), text.as_str())).collect()
}

/// The start of a value, without a type's name that its row has already.
fn brief(text: &str, name: &str) -> String {
    look::cut(text.strip_prefix(name).filter(|rest| rest.starts_with([' ', '('])).unwrap_or(text).trim_start(), 100)
}
