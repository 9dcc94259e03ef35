//! Finding an entity: in a list, or under the pointer.

use glam::Vec2;

use super::look::{self, ACCENT, ROW_HEIGHT};
use super::run::Run;
use super::subject::{self, Subject};
use crate::collision::ALL_LAYERS;
use crate::ecs::entity::Entity;
use crate::ecs::table::Table;
use crate::present::bounds::bounds;
use crate::ui::builder::Ui;
use crate::ui::style::Style;
use crate::view::View;

#[derive(Default)]
pub(super) struct EntityList {
    filter: String,
}

impl EntityList {
    /// Returns what was chosen.
    pub fn describe(&mut self, ui: &mut Ui, run: &Run, chosen: Option<Subject>, size: Vec2) -> Option<Subject> {
        ui.field("Filter", &mut self.filter, 40);
        let state = run.simulation.state();
        let filter = self.filter.to_lowercase();
        // Each row is a subject, and its place in `kinds`.
        let mut rows: Vec<(Subject, usize)> = Vec::new();
        let mut kinds: Vec<String> = Vec::new();
        for (depth, scene) in state.stack.iter().enumerate().rev() {
            rows.push((Subject::of(state, depth, None), kinds.len()));
            kinds.push(format!("Scene {}, and resources", scene.scene.scene_name()));
            let first = rows.len();
            for table in scene.world.tables().iter().filter(|table| !table.entities().is_empty()) {
                let kind = kind_of(table);
                let lower = kind.to_lowercase();
                // A word that starts with a digit is an id, and any other is part of a component's name.
                let (ids, names): (Vec<&str>, Vec<&str>) =
                    filter.split_whitespace().partition(|word| word.starts_with(|first: char| first.is_ascii_digit()));
                if names.iter().all(|name| lower.contains(name)) {
                    let fits = |entity: &&Entity| ids.iter().all(|id| id_of(**entity).starts_with(id));
                    let entities = table.entities().iter().filter(fits);
                    rows.extend(entities.map(|&entity| (Subject::of(state, depth, Some(entity)), kinds.len())));
                    kinds.push(kind);
                }
            }
            rows[first..].sort_unstable_by_key(|(subject, _)| subject.entity);
        }

        let mut clicked = None;
        let height = (rows.len() as f32 * ROW_HEIGHT).min(size.y);
        for &(subject, kind) in &rows[ui.list(Style::column().height(height), rows.len(), ROW_HEIGHT)] {
            let (line, color) = match subject.entity {
                Some(entity) => (format!("{}  {}", id_of(entity), kinds[kind]), None),
                None => (kinds[kind].clone(), Some(ACCENT)),
            };
            if look::list_row(ui, &line, &line, size.x, color, chosen == Some(subject)) {
                clicked = Some(subject);
            }
        }
        ui.end();
        clicked
    }
}

fn kind_of(table: &Table) -> String {
    subject::components(table, 0).into_iter().map(|(name, _)| name).collect::<Vec<String>>().join(", ")
}

/// As `Debug` shows it, without the word.
fn id_of(entity: Entity) -> String {
    format!("{entity:?}").trim_start_matches("Entity(").trim_end_matches(')').to_owned()
}

/// What is at a point of the screen: the smallest thing, or the one after `chosen` if that is there too.
pub(super) fn pick(run: &Run, point: Vec2, camera: Option<View>, chosen: Option<Subject>) -> Option<Subject> {
    let state = run.simulation.state();
    let lowest = state.stack.iter().rposition(|scene| !scene.scene.is_see_through()).unwrap_or(0);
    let mut found: Vec<(f32, Subject)> = Vec::new();
    for (depth, scene) in state.stack.iter().enumerate().skip(lowest) {
        let views = run.views(scene, 1.0, camera);
        let view = views.iter().copied().find(|view| view.viewport.contains(point)).unwrap_or(views[0]);
        let hits = scene.collisions.at_point(&scene.world, view.to_world(point), ALL_LAYERS);
        for entity in scene.world.read::<Entity>() {
            let shown = bounds(&scene.world, &run.simulation.services().assets, entity, view, true);
            if shown.is_some_and(|area| area.contains(point)) || hits.iter().any(|hit| hit.entity == entity) {
                let area = shown.map_or(f32::MAX, |area| area.size().element_product());
                // A parent that shows nothing itself, such as a rigid body, can be reached only through its child.
                for member in std::iter::successors(Some(entity), |&child| scene.world.parent(child)) {
                    found.push((
                        if member == entity { area } else { f32::INFINITY },
                        Subject::of(state, depth, Some(member)),
                    ));
                }
            }
        }
    }
    found.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut subjects: Vec<Subject> = Vec::new();
    for (_, subject) in found {
        if !subjects.contains(&subject) {
            subjects.push(subject);
        }
    }
    let next = subjects.iter().position(|&subject| Some(subject) == chosen).map_or(0, |index| index + 1);
    subjects.get(next).or(subjects.first()).copied()
}
