//! The game: last until dawn, against a horde that grows.

use phosphor2d::prelude::*;
use phosphor2d::{Anchor, Light, Style};

use super::enemies::{self, Swarm};
use super::hero::{self, Hero};
use super::powers::{Choice, Powers};
use super::rules::{Arena, FIRST_FIRE_RATE, NIGHT_ENEMIES, NIGHT_SECONDS, coins_for_power};
use crate::palette::{GOLD, INK, WHITE};
use crate::ui::ending::Ending;
use crate::ui::look::{NORMAL, label};
use crate::ui::pause::Pause;
use crate::ui::{Game, banner};
use crate::{controls, settings};

const DARK: Color = Color::hex(0x8088bc);
const LAMP: Color = Color::hex(0xffd8a0);

/// One night in the arena.
#[derive(Clone, Debug, Default)]
pub struct Night {
    /// How many powers the hero has chosen.
    pub powers: i64,
    /// The deaths, the coins and the health when sounds were last made.
    heard: (u64, i64, f32),
}

impl Scene for Night {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.audio.fade_to_music("sound/boss.ogg", 0.5);
        let (first, last) = NIGHT_ENEMIES;
        super::begin(cx, Arena::for_enemies(last), first, Powers::with_fire_rate(FIRST_FIRE_RATE))?;
        let hero = cx.world.entity::<Hero>()?;
        cx.world.insert(hero, Light::point(LAMP, 190.0));
        banner::show(cx, "LAST UNTIL DAWN");
        Ok(())
    }

    fn schedule(&self, schedule: &mut Schedule) {
        super::add_rules(schedule);
        schedule.add(settings::toggle_effects).add_settled(enemies::replace_the_dead);
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        let passed = cx.time.elapsed() as f32 / NIGHT_SECONDS;
        let (first, last) = NIGHT_ENEMIES;
        cx.world.resource_mut::<Swarm>().size = first + ((last - first) as f32 * passed * passed) as u32;
        let coins = cx.world.single::<Score>()?.0;
        let health = cx.world.single::<Hero>()?.health;
        self.make_sounds(cx, coins, health);
        self.show_progress(cx, coins);
        controls::offer_touch(cx, Game::Horde);
        if passed >= 1.0 || health <= 0.0 {
            Ending::show(cx, Game::Horde, health > 0.0);
        } else if coins >= coins_for_power(self.powers + 1) {
            self.powers += 1;
            cx.scenes.push(Choice::among_three(cx.rng));
        } else {
            Pause::on_request(cx, Game::Horde);
        }
        Ok(())
    }

    fn resume(&mut self, cx: &mut Context, outcome: Outcome) -> Result {
        outcome.get().map_or(Ok(()), |&power| super::powers::grant(cx, power))
    }

    fn render(&self, canvas: &mut Canvas) {
        let passed = canvas.time().elapsed() as f32 / NIGHT_SECONDS;
        canvas.draw(&Light::ambient(DARK.lerp(WHITE, math::pow(passed.min(1.0), 6.0))), Vec2::ZERO);
        hero::draw_health(canvas);
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.powers);
    }
}

impl Night {
    /// At most one of each kind in a tenth of a second, however much has happened.
    fn make_sounds(&mut self, cx: &mut Context, coins: i64, health: f32) {
        if !cx.time.tick().is_multiple_of(6) {
            return;
        }
        let deaths = cx.world.resource::<Swarm>().deaths;
        let (old_deaths, old_coins, old_health) = std::mem::replace(&mut self.heard, (deaths, coins, health));
        let news = [
            (deaths > old_deaths, "sound/hit.wav"),
            (coins > old_coins, "sound/coin.wav"),
            (health < old_health, "sound/hurt.wav"),
        ];
        for (_, sound) in news.into_iter().filter(|&(is_new, _)| is_new) {
            cx.audio.play(sound).volume(0.4);
        }
    }

    /// The time that is left, and the way to the next power.
    fn show_progress(&self, cx: &mut Context, coins: i64) {
        let left = (NIGHT_SECONDS - cx.time.elapsed() as f32).ceil().max(0.0) as u32;
        let [from, to] = [self.powers, self.powers + 1].map(coins_for_power);
        cx.ui.open(Style::column().anchor(Anchor::Top).margin(6.0).width(120.0));
        cx.ui.label(label(format!("{}:{:02}", left / 60, left % 60), NORMAL, GOLD).outline(2.0, INK).centered());
        cx.ui.bar((coins - from) as f32 / (to - from) as f32);
        cx.ui.end();
    }
}
