//! The parts that a UI is made of.

use glam::Vec2;

use super::style::Style;
use crate::canvas::sprite::Sprite;
use crate::text::Text;
use crate::text::layout::layout_key;

/// What a label or a button shows. A string, a [`Text`] and a [`Sprite`] convert to it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum UiContent {
    /// Plain words, in the theme's look.
    Words(String),
    /// A text as it is. [`Ui::text`](crate::Ui::text) gives one in the theme's look to start from.
    Text(Box<Text>),
    /// An image. In another size than its own, it keeps its shape.
    Image(Sprite),
}

impl From<&str> for UiContent {
    fn from(words: &str) -> Self {
        Self::Words(words.to_owned())
    }
}

impl From<&String> for UiContent {
    fn from(words: &String) -> Self {
        Self::Words(words.clone())
    }
}

impl From<String> for UiContent {
    fn from(words: String) -> Self {
        Self::Words(words)
    }
}

impl From<Text> for UiContent {
    fn from(text: Text) -> Self {
        Self::Text(Box::new(text))
    }
}

impl From<Sprite> for UiContent {
    fn from(sprite: Sprite) -> Self {
        Self::Image(sprite)
    }
}

/// What a node is known by from one tick to the next: a hash of its container's, of its name, and of how many before it
/// had both.
pub(super) type Id = u64;

/// What a node shows of its own.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Face {
    #[default]
    None,
    Text(Text),
    Image(Sprite),
    /// How full it is, from 0 to 1.
    Bar(f32),
    Slider(f32),
    Switch(bool),
    /// A triangle that points along this unit vector.
    Arrow(Vec2),
    /// The text of a field, with the byte that the caret is before while it has the focus.
    Entry(Text, Option<usize>),
}

/// What a control does with left and right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Leaves them to the focus.
    Button,
    /// Changes its value.
    Stepper,
    /// Changes its value, and follows the pointer too.
    Slider,
    /// Moves its caret, and takes all that is typed.
    Field,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Control {
    pub kind: Kind,
    /// What a test calls it.
    pub name: String,
}

/// Nodes are kept in one list, each after its container.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Node {
    pub id: Id,
    /// None for what is placed on the screen itself.
    pub parent: Option<usize>,
    /// With what the theme and its containers add.
    pub style: Style,
    pub face: Face,
    pub control: Option<Control>,
}

impl Node {
    /// Whether it clips what does not fit in it, and scrolls to that.
    pub fn is_viewport(&self) -> bool {
        self.style.scrolls || self.style.anchor.is_some()
    }

    pub fn is_usable(&self) -> bool {
        self.control.is_some() && !self.style.disabled
    }

    pub fn takes_focus(&self) -> bool {
        self.is_usable() && !self.style.pointer_only
    }

    pub fn kind(&self) -> Option<Kind> {
        self.control.as_ref().map(|control| control.kind)
    }

    /// Whether either would be laid out as the other is.
    pub fn has_shape_of(&self, other: &Self) -> bool {
        (self.parent, self.style) == (other.parent, other.style)
            && match (&self.face, &other.face) {
                (Face::Text(a), Face::Text(b)) => layout_key(a) == layout_key(b),
                (Face::Image(a), Face::Image(b)) => (a.texture, a.source) == (b.texture, b.source),
                (Face::Text(_) | Face::Image(_), _) | (_, Face::Text(_) | Face::Image(_)) => false,
                _ => true,
            }
    }
}
