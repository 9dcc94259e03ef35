//! How a game describes its UI: containers, and what only shows something.

use std::fmt;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::layout::sane;
use super::node::{Control, Face, Id, Node, UiContent};
use super::screen::Spot;
use super::state::{Feedback, UiState};
use super::style::{Anchor, Flow, Style};
use super::theme::Theme;
use crate::assets::Assets;
use crate::diagnostics::Diagnostics;
use crate::hash::StateHasher;
use crate::input::button::Button;
use crate::math::rect::Rect;
use crate::text::Text;

/// Layout recurses, so a forgotten `end` in a loop must not nest for ever.
const MAX_DEPTH: usize = 32;
const MAX_NODES: usize = 20_000;
/// The node that holds whatever has neither a container nor an anchor.
const MIDDLE: usize = 0;

/// A container that has not been ended.
#[derive(Clone, Debug)]
struct Open {
    node: usize,
    rows: Option<Rows>,
}

/// The rows of a list that the game has yet to describe.
#[derive(Clone, Debug)]
struct Rows {
    next: usize,
    count: usize,
    height: f32,
}

/// The UI that the game has described so far in this tick.
#[derive(Clone, Debug, Default)]
pub(crate) struct Draft {
    pub(super) nodes: Vec<Node>,
    open: Vec<Open>,
    /// How many containers are open beyond the limit. What is in them goes in the deepest that is not.
    too_deep: usize,
    next_style: Option<Style>,
    namesakes: FxHashMap<u64, u32>,
    pub(super) last_control: Option<Id>,
    /// For each row of a binding, the node that names its button, and that button.
    pub(super) bindings: Vec<(usize, Button)>,
}

impl Draft {
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }
}

/// A scene's menus, dialogs and HUD: `cx.ui`.
///
/// Describe all of it in every tick, from `update` or from a system. A control returns what the player has done to it,
/// and changes the value that it is lent. The engine lays it out, draws it in the Hud layer at z 1000, and works it by
/// keys, pads, pointer and touch. It is simulation state, so it rewinds and replays.
///
/// ```
/// # use phosphor2d::prelude::*;
/// # use phosphor2d::Style;
/// # fn update(cx: &mut Context, volume: &mut f32, subtitles: &mut bool) {
/// cx.ui.panel(Style::column());
/// cx.ui.heading("Options");
/// if cx.ui.slider("Music", volume, 0.0..=1.0) {
///     cx.audio.set_music_volume(*volume);
/// }
/// cx.ui.toggle("Subtitles", subtitles);
/// if cx.ui.button("Back") || cx.ui.back() {
///     cx.scenes.pop();
/// }
/// # }
/// ```
pub struct Ui<'a> {
    pub(crate) state: &'a mut UiState,
    pub(crate) draft: &'a mut Draft,
    pub(crate) theme: &'a mut Rc<Theme>,
    pub(crate) diagnostics: &'a Diagnostics,
}

/// Containers. Each lasts until its [`end`](Self::end), or else the end of the tick. What is in none, and has no
/// anchor, goes in one column in the middle of the screen.
impl Ui<'_> {
    /// Opens a container that shows nothing of its own.
    pub fn open(&mut self, style: Style) {
        let node = self.add("", Style { gap: style.gap.or(Some(self.theme.gap)), ..style }, Face::None, None);
        self.enter(node);
    }

    /// Opens a container with the theme's panel behind it.
    pub fn panel(&mut self, style: Style) {
        let background = style.background.or(Some(self.theme.panel));
        self.open(Style { background, padding: style.padding.or(Some(self.theme.panel_padding)), ..style });
    }

    /// Opens a scrolling column of `count` rows, each `row_height` high, and returns those that can be seen. Add one
    /// widget or container for each of those, so that a long list costs no more than a short one.
    ///
    /// ```
    /// # use phosphor2d::prelude::*;
    /// # use phosphor2d::Style;
    /// # fn update(cx: &mut Context, names: &[String]) {
    /// for row in cx.ui.list(Style::column().size(200.0, 240.0), names.len(), 28.0) {
    ///     cx.ui.button(&names[row]);
    /// }
    /// cx.ui.end();
    /// # }
    /// ```
    pub fn list(&mut self, style: Style, count: usize, row_height: f32) -> Range<usize> {
        let height = sane(row_height).max(1.0);
        let node = self.add("list", Style { flow: Flow::Column, gap: None, scrolls: true, ..style }, Face::None, None);
        let (screen, id) = (&self.state.screen, self.draft.nodes[node].id);
        let known = screen.find(id).map(|index| screen.places[index].area.size().y);
        let room = known.unwrap_or(0.0).max(style.height.map_or(screen.size.y, sane));
        // One more at each end, for the focus to move to.
        let seen = ((room / height) as usize).saturating_add(4).min(MAX_NODES);
        let first = ((screen.offset(id).y / height) as usize).saturating_sub(1).min(count.saturating_sub(seen));
        self.push(Node { parent: Some(node), style: Style::column().height(first as f32 * height), ..Node::default() });
        self.enter(node);
        if let Some(open) = self.draft.open.last_mut().filter(|open| open.node == node) {
            open.rows = Some(Rows { next: first, count, height });
        }
        first..count.min(first.saturating_add(seen))
    }

    /// Ends the container that was opened last.
    pub fn end(&mut self) {
        if self.draft.too_deep > 0 {
            self.draft.too_deep -= 1;
            return;
        }
        match self.draft.open.pop() {
            Some(Open { node, rows: Some(Rows { next, count, height }) }) => {
                let rest = Style::column().height(count.saturating_sub(next) as f32 * height);
                self.push(Node { parent: Some(node), style: rest, ..Node::default() });
            }
            Some(_) => {}
            None => self.diagnostics.report("the UI has an `end` with no container to end"),
        }
    }

    /// Gives the next widget this size, anchor or other style.
    pub fn style(&mut self, style: Style) -> &mut Self {
        self.draft.next_style = Some(style);
        self
    }
}

/// What only shows something.
impl Ui<'_> {
    /// Adds words, a text or an image. Words that are too wide for their container wrap.
    pub fn label(&mut self, content: impl Into<UiContent>) {
        let style = self.widget_style();
        let face = self.face(content.into());
        self.add("", style, face, None);
    }

    /// Adds words in the look of the theme's heading.
    pub fn heading(&mut self, words: impl Into<String>) {
        let mut text = self.theme.heading.clone();
        text.content = words.into();
        self.label(text);
    }

    /// Adds a label whose words are typed out, at the theme's [speed](crate::Theme::typing_speed), from the tick in
    /// which they first appear. Choosing, or a click that is on no control, shows the rest and does nothing else. Returns
    /// whether all is shown.
    ///
    /// ```
    /// # use phosphor2d::prelude::*;
    /// # fn update(cx: &mut Context, line: &mut usize) {
    /// let words = ["Who goes there?", "Then pass, friend."][*line];
    /// if cx.ui.typewriter(words) && cx.ui.button("Go on") {
    ///     *line += 1;
    /// }
    /// # }
    /// ```
    pub fn typewriter(&mut self, content: impl Into<UiContent>) -> bool {
        let style = self.widget_style();
        let mut face = self.face(content.into());
        let is_done = if let Face::Text(text) = &mut face { self.state.typewriters.reveal(text) } else { true };
        self.add("", style, face, None);
        is_done
    }

    /// Adds a bar that is full by a share from 0 to 1.
    pub fn bar(&mut self, share: f32) {
        let style = self.widget_style();
        let (width, height) = (style.width.or(Some(self.theme.value_width)), style.height.or(Some(self.em() / 2.0)));
        self.add("", Style { width, height, ..style }, Face::Bar(sane(share).min(1.0)), None);
    }

    /// Adds this much empty room along its row or column.
    pub fn space(&mut self, length: f32) {
        let is_in_row = self.draft.open.last().is_some_and(|open| self.draft.nodes[open.node].style.flow == Flow::Row);
        let style = if is_in_row { Style::column().width(length) } else { Style::column().height(length) };
        self.add("space", style, Face::None, None);
    }

    /// A text in the theme's look, to change before it is given to a label or a button.
    pub fn text(&self, words: impl Into<String>) -> Text {
        let mut text = self.theme.text.clone();
        text.content = words.into();
        text
    }

    /// The theme, which all scenes share.
    pub fn theme(&self) -> &Theme {
        self.theme
    }

    /// Restyles the UI of every scene.
    pub fn set_theme(&mut self, theme: Theme) {
        *self.theme = Rc::new(Theme { controls: self.theme.controls.clone(), ..theme });
    }
}

/// The input. Each is known from the start of the tick.
impl Ui<'_> {
    /// Makes two axes and two actions work the UI, in place of the usual keys and buttons. Like the theme, they hold for
    /// every scene and for the seats that are made later; on a seat's UI, for that seat alone.
    pub fn set_controls(&mut self, x_axis: &str, y_axis: &str, choose: &str, back: &str) {
        Rc::make_mut(self.theme).controls = Some([x_axis, y_axis, choose, back].map(str::to_owned));
    }

    /// Whether the player has asked to go back: by Escape, a gamepad's east button, or the pointer's right button.
    pub fn back(&mut self) -> bool {
        self.state.feedback = self.state.feedback.or(self.state.back.then_some(Feedback::Move));
        self.state.back
    }

    /// Whether the pointer is on a control or a background, or was pressed on one, so that a click is not for the game.
    pub fn took_pointer(&self) -> bool {
        self.state.pointer.is_over_ui
    }

    /// Whether a control has the focus, so that the keys and the pads are not for the game.
    pub fn took_keys(&self) -> bool {
        self.state.took_keys
    }

    /// Whether the control that was added last has the focus.
    pub fn has_focus(&self) -> bool {
        self.draft.last_control.is_some() && self.draft.last_control == self.state.focus
    }

    /// Gives the focus to the control that was added last, and scrolls to it.
    pub fn focus(&mut self) {
        self.state.focus = self.draft.last_control;
        self.state.seeks_focus = true;
    }
}

impl Ui<'_> {
    /// The font's size, by which the parts of controls are measured.
    pub(super) fn em(&self) -> f32 {
        self.theme.text.size
    }

    pub(super) fn widget_style(&mut self) -> Style {
        self.draft.next_style.take().unwrap_or_default()
    }

    pub(super) fn face(&self, content: UiContent) -> Face {
        match content {
            UiContent::Words(words) => Face::Text(self.text(words)),
            UiContent::Text(text) => Face::Text(*text),
            UiContent::Image(sprite) => Face::Image(sprite),
        }
    }

    /// Adds room in which the caller draws for itself.
    pub(crate) fn reserve(&mut self, name: &str, style: Style) -> Spot {
        let index = self.add(name, style, Face::None, None);
        Spot(self.draft.nodes[index].id)
    }

    /// Adds a node to the open container, and returns its index.
    pub(super) fn add(&mut self, name: &str, mut style: Style, face: Face, control: Option<Control>) -> usize {
        if self.draft.nodes.is_empty() {
            self.push(Node { style: Style::column().gap(self.theme.gap).anchor(Anchor::Center), ..Node::default() });
        }
        let draft = &mut *self.draft;
        let parent = draft.open.last().map(|open| open.node).or(style.anchor.is_none().then_some(MIDDLE));
        let mut key = StateHasher::default();
        if let Some(outer) = parent.map(|parent| &draft.nodes[parent]) {
            key.add(&outer.id);
            style.disabled |= outer.style.disabled;
            style.pointer_only |= outer.style.pointer_only;
        }
        if let Some(rows) = draft.open.last_mut().and_then(|open| open.rows.as_mut()) {
            key.add(&rows.next);
            rows.next += 1;
            style.height = Some(rows.height - 2.0 * sane(style.margin));
        }
        // So that a label which comes and goes does not rename the containers after it.
        key.add(name).add(&control.is_some()).add(&(face == Face::None));
        let namesakes = draft.namesakes.entry(key.finish()).or_default();
        *namesakes += 1;
        let id = key.add(namesakes).finish();
        self.push(Node { id, parent, style, face, control })
    }

    pub(super) fn push(&mut self, node: Node) -> usize {
        self.draft.nodes.push(node);
        self.draft.nodes.len() - 1
    }

    pub(super) fn enter(&mut self, node: usize) {
        if self.draft.open.len() < MAX_DEPTH {
            return self.draft.open.push(Open { node, rows: None });
        }
        self.draft.too_deep += 1;
        self.diagnostics.report(format_args!("the UI nests more than {MAX_DEPTH} containers; is an `end` missing?"));
    }

    /// Ends the description, and shows it. Returns the sound that the player's input makes.
    pub(crate) fn finish(mut self, area: Rect, assets: &Assets) -> Option<Feedback> {
        self.draft.too_deep = 0;
        while !self.draft.open.is_empty() {
            self.end();
        }
        let Draft { mut nodes, bindings, .. } = std::mem::take(self.draft);
        for &(node, button) in &bindings {
            let clashes = bindings.iter().any(|&(other, its)| other != node && its == button);
            if let (true, Face::Text(text)) = (clashes, &mut nodes[node].face) {
                text.color = self.theme.warning_color;
            }
        }
        if nodes.len() > MAX_NODES {
            self.diagnostics.report(format_args!("the UI is cut short at {MAX_NODES} parts; use `Ui::list`"));
            nodes.truncate(MAX_NODES);
        }
        self.state.finish(nodes, area, assets)
    }
}

impl fmt::Debug for Ui<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ui").field("focus", &self.state.focused_name()).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use crate::Style;
    use crate::prelude::*;
    use crate::testing::Harness;

    #[derive(Clone, Debug, Default)]
    struct Form {
        volume: f32,
        name: String,
        presses: u32,
    }

    impl Scene for Form {
        fn update(&mut self, cx: &mut Context) -> Result {
            cx.ui.panel(Style::column().width(200.0));
            cx.ui.label("A label that is long enough to be wrapped in its panel");
            cx.ui.slider("Volume", &mut self.volume, 0.0..=1.0);
            cx.ui.field("Name", &mut self.name, 8);
            self.presses += u32::from(cx.ui.button(format!("Pressed {}", self.presses)));
            Ok(())
        }
    }

    #[test]
    fn a_ui_that_has_not_changed_is_neither_laid_out_nor_shaped_again() {
        let work = |play: &mut Harness| {
            play.step(1).screenshot();
            let layouts = play.with_context(|cx| cx.ui.state.screen.layouts_made);
            (layouts, play.assets().fonts().layouts_made)
        };
        let mut play = Harness::for_scene(320, 240, Form::default());
        play.click_on("Name").type_text("Ada");
        let before = work(&mut play);
        play.press(Key::Up).press(Key::Right).press(Key::Down).press(Key::Down).step(30);
        assert_eq!(work(&mut play), before);
        let after = work(play.press(Key::Enter));
        assert!(after.0 == before.0 + 1 && (1..=2).contains(&(after.1 - before.1)), "{before:?} {after:?}");
    }
}
