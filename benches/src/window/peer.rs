//! macroquad's worker: plain vectors, large batches, its atlas, and texture handles that count no references.

use std::f32::consts::TAU;

use macroquad::miniquad::conf::Platform;
use macroquad::prelude as mq;
use macroquad_particles::{ColorCurve, EmissionShape, Emitter, EmitterConfig};
use phosphor2d::{Image, Rng, Vec2};

use super::job::{Drawer, Job, Show, Stopwatch, answer_with_picture};
use super::{horde, plain_loop};
use crate::swarm::{
    DT, Mover, NUMBER_SIZE, PARTICLE_LIFE, PARTICLE_SIDE, PARTICLE_SPEED, RESPAWN_ONE_IN, SCREEN, SIDE, SPIN, Work,
    bounce, frame_at, rgba_bytes, sheet, write_number,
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
    if job.drawer == Drawer::PlainLoop {
        return plain_loop::run(job, miniquad_conf);
    }
    let conf = macroquad::conf::Conf {
        miniquad_conf,
        default_filter_mode: mq::FilterMode::Nearest,
        draw_call_vertex_capacity: BATCH_SPRITES * 4,
        draw_call_index_capacity: BATCH_SPRITES * 6,
        ..macroquad::conf::Conf::default()
    };
    macroquad::Window::from_config(conf, async move {
        match job.show {
            Show::Horde => show(job, horde::game(job.count as u32)).await,
            Show::Swarm(Work::Particles) => show(job, particles(job.count)).await,
            Show::Swarm(Work::Numbers) => show(job, numbers(job.count)).await,
            Show::Swarm(work) if work == Work::Animated || job.drawer == Drawer::PackedSheet => {
                show(job, from_sheet(work, job.count)).await;
            }
            Show::Swarm(work) => show(job, sprites(work, job.count)).await,
            other => panic!("macroquad cannot show {other:?}"),
        }
    });
}

async fn show(job: Job, mut frame: impl FnMut()) {
    let mut stopwatch = Stopwatch::new(job);
    loop {
        // macroquad has cleared the window to black already.
        frame();
        answer_with_picture(|| mq::get_screen_data().bytes);
        stopwatch.lap(true);
        mq::next_frame().await;
    }
}

fn upload(image: &Image) -> mq::Texture2D {
    mq::Texture2D::from_rgba8(image.size().x as u16, image.size().y as u16, &rgba_bytes(image))
}

fn corner(mover: &Mover) -> Vec2 {
    mover.position - (SIDE / 2) as f32
}

fn from_sheet(work: Work, count: usize) -> impl FnMut() {
    let sheet = Box::leak(Box::new(upload(&sheet()))).weak_clone();
    let mut movers = Mover::all(work, count, &mut Rng::new(1));
    let mut tick = 0;
    move || {
        tick += 1;
        for (number, mover) in movers.iter_mut().enumerate() {
            bounce(&mut mover.position, &mut mover.velocity, work.field());
            let frame = if work == Work::Animated { frame_at(number, tick) } else { mover.image.into() };
            let source = Some(mq::Rect::new((frame * SIDE) as f32, 0.0, SIDE as f32, SIDE as f32));
            let params = mq::DrawTextureParams { source, ..mq::DrawTextureParams::default() };
            mq::draw_texture_ex(&sheet, corner(mover).x, corner(mover).y, mq::WHITE, params);
        }
    }
}

fn numbers(count: usize) -> impl FnMut() {
    let font = mq::load_ttf_font_from_bytes(include_bytes!("../../../core/fonts/NotoSans-Regular.ttf")).unwrap();
    let mut movers = Mover::all(Work::Numbers, count, &mut Rng::new(1));
    let mut words = String::new();
    let mut tick = 0;
    move || {
        tick += 1;
        for (number, mover) in movers.iter_mut().enumerate() {
            bounce(&mut mover.position, &mut mover.velocity, SCREEN.as_vec2());
            write_number(&mut words, number, tick);
            let params =
                mq::TextParams { font: Some(&font), font_size: NUMBER_SIZE as u16, ..mq::TextParams::default() };
            mq::draw_text_ex(&words, mover.position.x, mover.position.y + NUMBER_SIZE, params);
        }
    }
}

fn sprites(work: Work, count: usize) -> impl FnMut() {
    let owners = work.images().iter().map(upload).collect::<Vec<_>>().leak();
    if owners.len() > 1 {
        mq::build_textures_atlas();
    }
    let textures: Vec<mq::Texture2D> = owners.iter().map(mq::Texture2D::weak_clone).collect();
    let mut rng = Rng::new(1);
    let field = work.field();
    let mut movers = Mover::all(work, count, &mut rng);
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

/// Its particles age by the real clock, which a benchmark outruns. So most never end, and in each frame as many are
/// born and end at once as ours are replaced. They are the last of their lists, where removing costs it least.
fn particles(count: usize) -> impl FnMut() {
    const FOR_EVER: f32 = 1e5;
    let middle = mq::vec2(SCREEN.x as f32, SCREEN.y as f32) / 2.0;
    let replaced =
        move |count: usize| (count as f32 * DT / PARTICLE_LIFE.start().midpoint(*PARTICLE_LIFE.end())) as usize;
    let config = EmitterConfig {
        emitting: false,
        emission_shape: EmissionShape::Rect { width: SCREEN.x as f32, height: SCREEN.y as f32 },
        lifetime: FOR_EVER,
        initial_velocity: PARTICLE_SPEED,
        initial_direction_spread: TAU,
        // Its size is half of a side.
        size: PARTICLE_SIDE / 2.0,
        colors_curve: ColorCurve { start: mq::WHITE, mid: mq::PINK, end: mq::RED },
        ..EmitterConfig::default()
    };
    let fill = |first: usize| {
        let mut emitter = Emitter::new(config.clone());
        let own = EMITTER_CAPACITY.min(count - first);
        emitter.emit(middle, own - replaced(own));
        (emitter, replaced(own))
    };
    let mut emitters: Vec<(Emitter, usize)> = (0..count).step_by(EMITTER_CAPACITY).map(fill).collect();
    move || {
        for (emitter, replaced) in &mut emitters {
            emitter.config.lifetime = f32::MIN_POSITIVE;
            emitter.emit(middle, *replaced);
            emitter.config.lifetime = FOR_EVER;
            emitter.draw(mq::Vec2::ZERO);
        }
    }
}
