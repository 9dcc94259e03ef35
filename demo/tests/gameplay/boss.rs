//! The boss fight.

use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;
use phosphor2d_demo::shooter::boss::{Boss, Part, Phase};
use phosphor2d_demo::shooter::combat::Health;
use phosphor2d_demo::shooter::level::Progress;
use phosphor2d_demo::shooter::shots::EnemyShot;
use phosphor2d_demo::shooter::tuning::{CORE, LEVEL, LIFE_BONUS, TURRET};
use phosphor2d_demo::ui::ending::Ending;

use crate::scene;

/// The bot, just before the boss.
pub fn boss_fight() -> Harness {
    let mut play = scene("shooter").switch("autoplay").start();
    play.world_mut().resource_mut::<Progress>().next_cue = LEVEL.len() - 1;
    play.run_until("the boss", 600, |play| play.count::<Boss>() == 1);
    play
}

pub fn reach(play: &mut Harness, phase: Phase) {
    play.run_until(&format!("the phase {phase:?}"), 9000, |play| play.single::<Boss>().phase == phase);
}

fn health(play: &Harness, wanted: Part) -> Vec<u32> {
    play.world()
        .read::<(&Part, &Health)>()
        .filter(|(part, _)| **part == wanted)
        .map(|(_, health)| health.left)
        .collect()
}

#[test]
fn the_boss_arrives_with_an_alarm_and_its_own_music() {
    let mut play = boss_fight();
    assert_eq!([play.played("sound/alarm.wav"), play.played("sound/boss.ogg")], [[play.ticks()]; 2]);
    assert_eq!(play.world().children(play.entity::<Boss>()).len(), 3);
    play.step(30).assert_text("THE MAW");
}

#[test]
fn the_boss_falls_part_by_part() {
    let mut play = boss_fight();
    reach(&mut play, Phase::Turrets);
    assert_eq!(
        (health(&play, Part::Turret), health(&play, Part::Core)),
        (vec![TURRET.0; 2], vec![]),
        "the core is shut"
    );
    reach(&mut play, Phase::Rings);
    assert_eq!((health(&play, Part::Turret), health(&play, Part::Core)), (vec![0; 2], vec![CORE.0]));
    assert_eq!(play.single::<Score>().0, 2 * TURRET.1);
    reach(&mut play, Phase::Spiral);
    assert_eq!(health(&play, Part::Core), [CORE.0 / 2]);
    reach(&mut play, Phase::Dying);
    assert_eq!(play.count::<EnemyShot>(), 0);

    play.run_until("the boss to be gone", 300, |play| play.count::<Part>() == 0);
    let at_least = 2 * TURRET.1 + CORE.1 + LIFE_BONUS * i64::from(play.single::<Lives>().current);
    play.run_until("the ending", 300, Harness::is_in::<Ending>).assert_text("VICTORY");
    assert!(play.scene::<Ending>().score >= at_least);
}
