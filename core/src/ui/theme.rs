//! How the whole UI looks and sounds.

use glam::{Vec2, vec2};

use crate::assets::TextureId;
use crate::audio::command::SoundId;
use crate::canvas::sprite::Sprite;
use crate::color::Color;
use crate::text::Text;

/// What fills a rectangle of the UI. A [`Color`] converts to it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Skin {
    /// One colour, which may be transparent.
    Color(Color),
    /// An image that is stretched, but for a border of this many texels.
    #[non_exhaustive]
    NineSlice(Sprite, u32),
}

impl Skin {
    /// A whole image, stretched but for a border of this many texels.
    pub fn nine_slice(texture: impl Into<TextureId>, border: u32) -> Self {
        Self::nine_slice_of(Sprite::new(texture), border)
    }

    /// The same for a sprite, such as a part of a sheet.
    pub fn nine_slice_of(sprite: Sprite, border: u32) -> Self {
        Self::NineSlice(sprite, border)
    }
}

impl From<Color> for Skin {
    fn from(color: Color) -> Self {
        Self::Color(color)
    }
}

/// The look and the sounds of every scene's [`Ui`](crate::Ui). The default suits a screen of about 640×360.
///
/// ```
/// # use phosphor2d::prelude::*;
/// # use phosphor2d::{Skin, Theme};
/// # fn init(cx: &mut Context) {
/// let text = Text::default().font("pixel.ttf").size(8.0);
/// cx.ui.set_theme(Theme::default().text(text).panel(Skin::nine_slice("panel.png", 4)).gap(2.0));
/// # }
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Theme {
    /// What every string is written like: its font, size, colour, outline and shadow.
    pub text: Text,
    /// The same, for a heading.
    pub heading: Text,
    /// The colour of plain text on the control that has the focus.
    pub focus_color: Color,
    /// The colour of a binding that clashes with another.
    pub warning_color: Color,
    /// Behind a panel.
    pub panel: Skin,
    /// Behind a control.
    pub control: Skin,
    /// Behind the control that has the focus.
    pub focused: Skin,
    /// Behind a control that the pointer is holding down.
    pub pressed: Skin,
    /// The empty part of a bar, a slider or a toggle, and a text field's box.
    pub track: Skin,
    /// Their full part, and a scroll bar.
    pub fill: Skin,
    /// The room between the things in a container.
    pub gap: f32,
    /// The room inside a panel's edge, across and down.
    pub panel_padding: Vec2,
    /// The room inside a control's edge, across and down.
    pub control_padding: Vec2,
    /// The width of a bar, a slider's track, a choice or a text field.
    pub value_width: f32,
    /// What a binding says while it waits for a button.
    pub prompt: String,
    /// Played on the bus `ui` when the focus or a value moves.
    pub move_sound: Option<SoundId>,
    /// Played on the bus `ui` when something is chosen.
    pub choose_sound: Option<SoundId>,
    /// How many letters a [typewriter](crate::Ui::typewriter) shows in a second. The default is 50, and 0 shows all at once.
    pub typing_speed: f32,
    /// Two axes and two actions that work the UI, in place of the usual buttons. They reach as far as the theme does.
    pub(super) controls: Option<[String; 4]>,
}

impl Theme {
    crate::setters::setters! {
        text: Text => text,
        heading: Text => heading,
        focus_color: Color => focus_color,
        warning_color: Color => warning_color,
        panel: impl Into<Skin> => panel.into(),
        control: impl Into<Skin> => control.into(),
        focused: impl Into<Skin> => focused.into(),
        pressed: impl Into<Skin> => pressed.into(),
        track: impl Into<Skin> => track.into(),
        fill: impl Into<Skin> => fill.into(),
        gap: f32 => gap,
        panel_padding: Vec2 => panel_padding,
        control_padding: Vec2 => control_padding,
        value_width: f32 => value_width,
        typing_speed: f32 => typing_speed,
        prompt: impl Into<String> => prompt.into(),
        move_sound: impl Into<SoundId> => Some(move_sound.into()),
        choose_sound: impl Into<SoundId> => Some(choose_sound.into()),
    }
}

impl Default for Theme {
    fn default() -> Self {
        Self {
            text: Text::default().size(16.0).color(Color::hex(0xd5dbe8)),
            heading: Text::default().size(26.0).centered(),
            focus_color: Color::WHITE,
            warning_color: Color::hex(0xffa552),
            panel: Color::hex(0x151823).into(),
            control: Color::hex(0x272d3d).into(),
            focused: Color::hex(0x3a5fa8).into(),
            pressed: Color::hex(0x2c4880).into(),
            track: Color::hex(0x0b0d13).into(),
            fill: Color::hex(0x9cc3ff).into(),
            gap: 4.0,
            panel_padding: vec2(12.0, 12.0),
            control_padding: vec2(10.0, 4.0),
            value_width: 120.0,
            prompt: "Press…".to_owned(),
            move_sound: None,
            choose_sound: None,
            typing_speed: 50.0,
            controls: None,
        }
    }
}
