//! A game that does each thing which a rollback could get wrong.

use phosphor2d::Device;
use phosphor2d::prelude::*;
use phosphor2d_netplay::Netplay;

/// The tick in which the trap that `--trap` names goes off, unless player 1 holds G.
pub const TRAP_TICK: u64 = 100;
/// How far a player moves in a tick.
pub const STRIDE: f32 = 3.0;
pub const TONE_FRAMES: usize = 24_000;

pub fn build(args: &Args) -> Result<Engine> {
    Ok(bare(Config::new("Arena", 640, 360), args).with_plugin(Netplay::new(build)))
}

pub fn bare(config: Config, args: &Args) -> Engine {
    let arena = Arena { trap: args.get("trap").unwrap_or_default().to_owned(), ..Arena::default() };
    if args.get("scene") == Some("menu") { Engine::new(config, Menu::default()) } else { Engine::new(config, arena) }
}

#[derive(Clone, Debug)]
pub struct Player(pub usize);

#[derive(Clone, Debug, Default)]
pub struct Arena {
    trap: String,
    pub coins: i64,
    pub presses: [u32; 4],
    pub pointers: [Vec2; 4],
    pub sticks: [f32; 4],
    pub typed: [String; 4],
    /// Each player who has left, with the tick.
    pub left: Vec<(u8, u64)>,
}

impl Scene for Arena {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.assets.add_sound("tone", &tone())?;
        cx.input.bind_stick("x", PadAxis::LeftX);
        for player in 0..cx.input.online_players().unwrap_or(2) {
            let keys = [Key::Space, Key::Enter, Key::Tab, Key::Backspace];
            cx.input
                .assign(player, [Device::Pad(player as u8)])
                .bind("beep", keys[player])
                .bind("beep", PadButton::South);
            cx.world.spawn((
                Player(player),
                Transform::xy(20.0, 40.0 + 40.0 * player as f32),
                Shape::circle(8.0, Color::CYAN),
            ));
        }
        self.coins = coins(cx)?;
        Ok(())
    }

    fn handle_event(&mut self, cx: &mut Context, event: Event) -> Result {
        if let Event::PlayerLeft(player) = event {
            self.left.push((player, cx.time.tick()));
        }
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        for (&Player(player), mut transform) in cx.world.query::<(&Player, &mut Transform)>() {
            let input = cx.input.player_mut(player);
            transform.position.x += STRIDE * f32::from(input.held(Key::Right));
            self.pointers[player] = input.pointer();
            self.sticks[player] = input.axis("x");
            self.typed[player] += input.text();
            if input.pressed("beep") {
                self.presses[player] += 1;
                input.rumble(1.0, 0.5);
                cx.audio.play("tone");
            }
        }
        let springs = cx.time.tick() == TRAP_TICK && !cx.input.player(1).held(Key::G);
        let is_due = |trap: &str, key: Key| (springs && self.trap == trap) || cx.input.pressed(key);
        let [sounds, saves, pauses, quits] = [("sound", Key::N), ("save", Key::S), ("pause", Key::P), ("quit", Key::Q)]
            .map(|(trap, key)| is_due(trap, key));
        if sounds {
            cx.audio.play("tone");
        }
        if saves {
            self.coins += 1;
            cx.saves.store("purse", SaveData::default().set("coins", self.coins))?;
            cx.window.set_title("Rich");
        }
        if pauses {
            cx.scenes.push(Pause);
        }
        if quits {
            cx.scenes.quit();
        }
        for player in 0..cx.input.online_players().unwrap_or(2) {
            if cx.input.player(player).pressed(Key::L) || (springs && self.trap == "leave" && player == 0) {
                Netplay::leave(cx, player);
            }
        }
        Ok(())
    }

    fn render(&self, canvas: &mut Canvas) {
        if let Some(player) = canvas.player() {
            canvas.draw(&Text::new(format!("You are {player}")).layer(Layer::Hud), Vec2::ZERO);
        }
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher
            .add(&self.coins)
            .add(&self.presses)
            .add(&self.pointers)
            .add(&self.sticks)
            .add(&self.typed)
            .add(&self.left);
    }
}

#[derive(Clone, Debug)]
pub struct Pause;

impl Scene for Pause {
    fn update(&mut self, cx: &mut Context) -> Result {
        if cx.ui.button("Resume") {
            cx.scenes.pop();
        }
        Ok(())
    }
}

#[derive(Clone, Debug, Default)]
pub struct Menu {
    pub coins: i64,
    pub is_fullscreen: bool,
}

impl Scene for Menu {
    fn init(&mut self, cx: &mut Context) -> Result {
        self.coins = coins(cx)?;
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        self.is_fullscreen = cx.window.is_fullscreen();
        if cx.input.pressed(Key::H) {
            Netplay::host(cx, "7777", 2, &[("scene", "arena")]);
        } else if cx.input.pressed(Key::J) {
            Netplay::join(cx, "7777");
        } else if cx.input.pressed(Key::C) {
            Netplay::cancel(cx);
        }
        Ok(())
    }
}

pub fn purse(coins: i64) -> SaveData {
    SaveData::default().set("coins", coins).clone()
}

fn coins(cx: &mut Context) -> Result<i64> {
    Ok(cx.saves.load("purse")?.unwrap_or_default().get_or("coins", 0))
}

/// Half a second of a steady level, as a WAV file.
fn tone() -> Vec<u8> {
    let bytes = 2 * TONE_FRAMES as u32;
    let format = [16, 1 << 16 | 1, 48_000, 96_000, 16 << 16 | 2].map(u32::to_le_bytes).concat();
    let samples = 8192_i16.to_le_bytes().repeat(TONE_FRAMES);
    [&b"RIFF"[..], &(36 + bytes).to_le_bytes(), b"WAVEfmt ", &format, b"data", &bytes.to_le_bytes(), &samples].concat()
}
