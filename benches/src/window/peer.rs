//! macroquad's worker: plain vectors, large batches, its atlas, and texture handles that count no references.

use std::f32::consts::TAU;

use macroquad::miniquad::conf::Platform;
use macroquad::prelude as mq;
use macroquad_particles::{ColorCurve, EmissionShape, Emitter, EmitterConfig};
use phosphor2d::{Image, Rng, Vec2};

use super::job::{Job, SCREENSHOT_VARIABLE, Show, Stopwatch};
use crate::swarm::{
    Mover, PARTICLE_LIFE, PARTICLE_SIDE, PARTICLE_SPEED, RESPAWN_ONE_IN, SCREEN, SIDE, SPIN, Work, bounce,
};

/// Sprites in a draw call. macroquad's default is 833, and its 16-bit indices allow about this many.
const BATCH_SPRITES: usize = 16_000;
/// The most particles that macroquad-particles has room for in one emitter.
const EMITTER_CAPACITY: usize = 10_000;

pub fn run(job: Job) {
    let miniquad_conf = mq::Conf {
        window_width: SCREEN.x as i32,
        window_height: SCREEN.y as i32,
        platform: Platform { swap_interval: Some(0), ..Platform::default() },
        ..mq::Conf::default()
    };
    let conf = macroquad::conf::Conf {
        miniquad_conf,
        default_filter_mode: mq::FilterMode::Nearest,
        draw_call_vertex_capacity: BATCH_SPRITES * 4,
        draw_call_index_capacity: BATCH_SPRITES * 6,
        ..macroquad::conf::Conf::default()
    };
    macroquad::Window::from_config(conf, async move {
        let Show::Swarm(work) = job.show else { panic!("macroquad has no effects and no lights") };
        match work {
            Work::Particles => show(job, particles(job.count)).await,
            work => show(job, sprites(work, job.count)).await,
        }
    });
}

async fn show(job: Job, mut frame: impl FnMut()) {
    let mut stopwatch = Stopwatch::new(job);
    let screenshot = std::env::var(SCREENSHOT_VARIABLE);
    loop {
        // macroquad has cleared the window to black already.
        frame();
        if let Ok(path) = &screenshot {
            let image = Image::from_rgba(SCREEN.x, SCREEN.y, &mq::get_screen_data().bytes).unwrap();
            return std::fs::write(path, image.encode_png().unwrap()).unwrap();
        }
        stopwatch.lap(true);
        mq::next_frame().await;
    }
}

fn sprites(work: Work, count: usize) -> impl FnMut() {
    let upload = |image: &Image| {
        let bytes: Vec<u8> = image.pixels().iter().flat_map(|color| [color.r, color.g, color.b, color.a]).collect();
        mq::Texture2D::from_rgba8(SIDE as u16, SIDE as u16, &bytes)
    };
    let owners = work.images().iter().map(upload).collect::<Vec<_>>().leak();
    if owners.len() > 1 {
        mq::build_textures_atlas();
    }
    let textures: Vec<mq::Texture2D> = owners.iter().map(mq::Texture2D::weak_clone).collect();
    let mut rng = Rng::new(1);
    let field = work.field();
    let mut movers: Vec<Mover> = (0..count).map(|number| Mover::new(work, number, &mut rng)).collect();
    let corner = |mover: &Mover| -> Vec2 { mover.position - (SIDE / 2) as f32 };
    move || {
        if work != Work::YSorted {
            for mover in &mut movers {
                bounce(&mut mover.position, &mut mover.velocity, field);
                mq::draw_texture(&textures[usize::from(mover.image)], corner(mover).x, corner(mover).y, mq::WHITE);
            }
            return;
        }
        for _ in 0..count / RESPAWN_ONE_IN {
            let number = rng.range(0..count);
            movers[number] = Mover::new(work, number, &mut rng);
        }
        for mover in &mut movers {
            bounce(&mut mover.position, &mut mover.velocity, field);
            mover.rotation += SPIN;
        }
        movers.sort_unstable_by(|a, b| a.position.y.total_cmp(&b.position.y));
        for mover in &movers {
            let texture = &textures[usize::from(mover.image)];
            let corner = corner(mover);
            let params = mq::DrawTextureParams { rotation: mover.rotation, ..mq::DrawTextureParams::default() };
            mq::draw_texture_ex(texture, corner.x, corner.y, mq::WHITE, params);
        }
    }
}

fn particles(count: usize) -> impl FnMut() {
    let config = EmitterConfig {
        emitting: false,
        emission_shape: EmissionShape::Rect { width: SCREEN.x as f32, height: SCREEN.y as f32 },
        lifetime: PARTICLE_LIFE,
        initial_velocity: PARTICLE_SPEED,
        initial_direction_spread: TAU,
        // Its size is half of a side.
        size: PARTICLE_SIDE / 2.0,
        colors_curve: ColorCurve { start: mq::WHITE, mid: mq::PINK, end: mq::RED },
        ..EmitterConfig::default()
    };
    let fill = |first: usize| {
        let mut emitter = Emitter::new(config.clone());
        emitter.emit(mq::vec2(SCREEN.x as f32, SCREEN.y as f32) / 2.0, EMITTER_CAPACITY.min(count - first));
        emitter
    };
    let mut emitters: Vec<Emitter> = (0..count).step_by(EMITTER_CAPACITY).map(fill).collect();
    move || emitters.iter_mut().for_each(|emitter| emitter.draw(mq::Vec2::ZERO))
}
