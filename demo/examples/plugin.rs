//! A plugin with a flag, added to the whole demo. Try `--scene shooter --autoplay --sparks 60`.

use phosphor2d::prelude::*;
use phosphor2d::{Flag, Plugin};

/// Throws this many sparks wherever two things meet.
struct Sparks(usize);

impl Plugin for Sparks {
    fn flags() -> Vec<Flag> {
        vec![Flag::value("sparks", "N", "The sparks for each new contact.")]
    }

    fn configure(&mut self, args: &Args) -> Result {
        self.0 = args.parse("sparks")?.unwrap_or(self.0);
        Ok(())
    }

    fn schedule(&self, schedule: &mut Schedule) {
        let count = self.0;
        // A settled system sees the contacts of this tick.
        schedule.add_settled(move |cx: &mut Context| {
            for contact in cx.world.events::<ContactBegan>() {
                cx.particles.burst(&Emitter::new().colors(Color::GREEN, Color::BLUE), contact.point, count);
            }
        });
    }
}

fn main() -> std::process::ExitCode {
    let game = |args: &Args| Ok(phosphor2d_demo::game(args)?.with_plugin(Sparks(12)));
    phosphor2d_demo::launcher().flags_of::<Sparks>().run(game, phosphor2d_demo::BACKENDS)
}
