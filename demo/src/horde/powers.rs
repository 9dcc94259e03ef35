//! What the hero can do, and the screen on which coins buy more of it.

use phosphor2d::Style;
use phosphor2d::prelude::*;

use super::hero;
use super::rules::{HERO_SPEED, MAGNET_RADIUS};
use crate::ui::look;

/// The screen waits this long, so that a player who is steering does not choose by accident.
const DEAF_SECONDS: f64 = 0.4;

/// A resource.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Powers {
    /// Shots in a second.
    pub fire_rate: f32,
    /// What a hit takes beyond the usual.
    pub damage: i32,
    /// How fast the hero walks.
    pub speed: f32,
    /// A coin this near flies to the hero.
    pub magnet: f32,
}
state_hash!(Powers { fire_rate, damage, speed, magnet });

impl Powers {
    pub(super) fn with_fire_rate(fire_rate: f32) -> Self {
        Self { fire_rate, damage: 0, speed: HERO_SPEED, magnet: MAGNET_RADIUS }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Power {
    Gun,
    Shots,
    Boots,
    Magnet,
    Shockwave,
}

/// The best come first, and so does the focus.
const OFFERS: [(Power, &str); 5] = [
    (Power::Gun, "Quicker gun"),
    (Power::Shots, "Heavier shots"),
    (Power::Magnet, "Wider magnet"),
    (Power::Boots, "Lighter boots"),
    (Power::Shockwave, "Shockwave, and full health"),
];

pub(super) fn grant(cx: &mut Context, power: Power) -> Result {
    let powers: &mut Powers = cx.world.resource_mut();
    match power {
        Power::Gun => powers.fire_rate += 5.0,
        Power::Shots => powers.damage += 25,
        Power::Boots => powers.speed += 12.0,
        Power::Magnet => powers.magnet += 28.0,
        Power::Shockwave => {
            cx.audio.play("sound/explode_big.wav");
            hero::blast(cx)?;
        }
    }
    Ok(())
}

/// Holds the game while the player picks a power, and ends with that.
#[derive(Clone, Debug)]
pub struct Choice(Vec<(Power, &'static str)>);

impl Choice {
    pub(super) fn among_three(rng: &mut Rng) -> Self {
        let mut offers = OFFERS.to_vec();
        while offers.len() > 3 {
            offers.remove(rng.range(0..offers.len()));
        }
        Self(offers)
    }
}

impl Scene for Choice {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.audio.play("sound/pickup.wav");
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        cx.ui.panel(Style::column().width(340.0).enabled(cx.time.elapsed() > DEAF_SECONDS));
        cx.ui.heading("TAKE ONE");
        for &(power, name) in &self.0 {
            if cx.ui.button(name) {
                cx.scenes.pop_with(power);
            }
        }
        Ok(())
    }

    fn render(&self, canvas: &mut Canvas) {
        look::draw_veil(canvas);
    }

    fn shows_below(&self) -> bool {
        true
    }
}
