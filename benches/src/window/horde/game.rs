//! The rules, on hecs.

use hecs::{CommandBuffer, Entity, World};
use phosphor2d::{Rng, Vec2, ivec2};
use phosphor2d_demo::horde::rules::*;

use super::grid::Grid;
use crate::swarm::DT;

/// How enemies keep apart. These are the numbers of the engine's crowds, so that both hordes pack alike.
const STIFFNESS: f32 = 0.25;
const MOMENTUM: f32 = 0.85;
const PATIENCE: f32 = 0.15;

pub struct Position(pub Vec2);
pub struct Velocity(pub Vec2);
pub struct Fleeting(pub f32);
pub struct Shot(pub f32);
pub struct Coin;
pub struct Number(pub String);

pub struct Enemy {
    health: i32,
    pub flash: f32,
    pub faces_right: bool,
    /// The seconds that its walk has played, and how fast it plays.
    pub clock: f32,
    speed: f32,
    shove: Vec2,
}

pub struct Spark {
    pub position: Vec2,
    velocity: Vec2,
    pub left: f32,
    pub life: f32,
}

pub struct Game {
    pub world: World,
    pub arena: Arena,
    pub walls: Vec<bool>,
    pub grid: Grid,
    pub sparks: Vec<Spark>,
    pub hero: Vec2,
    pub health: f32,
    pub coins: u32,
    pub best: u32,
    pub deaths: u64,
    pub ticks: u64,
    enemies: u32,
    owed: f32,
    rng: Rng,
    commands: CommandBuffer,
}

fn enemy(at: Vec2, rng: &mut Rng) -> (Position, Enemy) {
    let speed = rng.range(0.8..1.2);
    (Position(at), Enemy { health: ENEMY_HEALTH, flash: 0.0, faces_right: false, clock: 0.0, speed, shove: Vec2::ZERO })
}

/// Puts a circle outside the walls that it overlaps.
#[inline]
fn out_of_walls(walls: &[bool], cells: i32, mut at: Vec2, radius: f32) -> Vec2 {
    let [first, last] = [at - radius, at + radius].map(|corner| (corner * (1.0 / TILE)).as_ivec2());
    for y in first.y..=last.y {
        for x in first.x..=last.x {
            if walls.get((y * cells + x) as usize) == Some(&true) {
                let corner = ivec2(x, y).as_vec2() * TILE;
                let away = at - at.clamp(corner, corner + TILE);
                if away.length_squared() < radius * radius {
                    at += away.normalize_or_zero() * radius - away;
                }
            }
        }
    }
    at
}

impl Game {
    pub fn new(enemies: u32) -> Self {
        let arena = Arena::for_enemies(enemies);
        let mut rng = Rng::new(0);
        let mut world = World::new();
        (0..enemies).for_each(|_| _ = world.spawn(enemy(arena.anywhere(&mut rng), &mut rng)));
        let cells = (0..arena.cells * arena.cells).map(|index| ivec2(index % arena.cells, index / arena.cells));
        Self {
            world,
            arena,
            walls: cells.map(|cell| arena.is_wall(cell)).collect(),
            grid: Grid::new(arena.cells as f32 * TILE),
            sparks: Vec::new(),
            hero: arena.center(),
            health: 1.0,
            coins: 0,
            best: 0,
            deaths: 0,
            ticks: 0,
            enemies,
            owed: 0.0,
            rng,
            commands: CommandBuffer::new(),
        }
    }

    pub fn tick(&mut self) {
        let step = bot_heading(self.ticks).normalize() * HERO_SPEED * DT;
        self.hero = out_of_walls(&self.walls, self.arena.cells, self.hero + step, HERO_RADIUS);
        self.ticks += 1;
        // One grid serves both the hits and the keeping apart.
        self.grid.fill(
            self.world.query_mut::<(Entity, &Position)>().with::<&Enemy>().into_iter().map(|(id, at)| (at.0, id)),
        );
        self.hit();
        self.suffer();
        let nearest = self.move_enemies();
        self.fire(nearest);
        self.move_the_rest();
        self.commands.run_on(&mut self.world);
    }

    /// Returns the way from the hero to the nearest.
    fn move_enemies(&mut self) -> Vec2 {
        const REACH: f32 = 2.0 * ENEMY_RADIUS;
        let mut nearest = Vec2::splat(1e6);
        for (id, Position(at), own) in self.world.query_mut::<(Entity, &mut Position, &mut Enemy)>() {
            if own.health <= 0 {
                self.deaths += 1;
                self.commands.despawn(id);
                self.commands.spawn(enemy(self.arena.at_the_rim(&mut self.rng), &mut self.rng));
                burst(&mut self.sparks, &mut self.rng, *at, SPLASH);
                continue;
            }
            let way = self.hero - *at;
            let heading = way.normalize_or_zero();
            if way.length_squared() < nearest.length_squared() {
                nearest = -way;
            }
            let mut push = Vec2::ZERO;
            let mut hindrance = 0.0;
            for row in self.grid.around(*at) {
                for &(other, _) in row {
                    let apart = *at - other;
                    let squared = apart.length_squared();
                    if squared < REACH * REACH && squared > 0.0 {
                        let overlap = apart * (REACH / squared.sqrt() - 1.0);
                        push += overlap * STIFFNESS;
                        hindrance += (-overlap.dot(heading)).max(0.0);
                    }
                }
            }
            let kept = if push == Vec2::ZERO { Vec2::ZERO } else { own.shove * MOMENTUM };
            own.shove = (kept + push).clamp_length_max(ENEMY_RADIUS);
            let step = heading * (ENEMY_SPEED * DT * (1.0 - hindrance / (PATIENCE * REACH)).max(0.0)) + own.shove;
            *at = out_of_walls(&self.walls, self.arena.cells, *at + step, ENEMY_RADIUS);
            own.faces_right = way.x > 0.0;
            own.flash -= DT;
            own.clock += DT * own.speed;
        }
        nearest
    }

    fn fire(&mut self, nearest: Vec2) {
        let due = self.owed + self.enemies.max(100) as f32 * FIRE_RATE * DT;
        self.owed = due.fract();
        for _ in 0..due as u32 {
            let angle = nearest.to_angle() + self.rng.range(-SPREAD..SPREAD);
            let velocity = Velocity(Vec2::from_angle(angle) * SHOT_SPEED);
            self.world.spawn((Shot(angle), Position(self.hero), velocity, Fleeting(SHOT_SECONDS)));
        }
    }

    fn touching(&self, at: Vec2, radius: f32) -> impl Iterator<Item = &(Vec2, Entity)> {
        let reach = radius + ENEMY_RADIUS;
        self.grid.around(at).into_iter().flatten().filter(move |(other, _)| other.distance_squared(at) < reach * reach)
    }

    fn hit(&mut self) {
        let mut commands = std::mem::take(&mut self.commands);
        let mut rng = self.rng.fork();
        for (shot, Position(at)) in self.world.query::<(Entity, &Position)>().with::<&Shot>().iter() {
            for &(place, victim) in self.touching(*at, SHOT_RADIUS) {
                let mut enemy = self.world.get::<&mut Enemy>(victim).unwrap();
                if enemy.health <= 0 {
                    continue;
                }
                let damage = rng.range(DAMAGE);
                enemy.health -= damage;
                enemy.flash = FLASH_SECONDS;
                if enemy.health <= 0 && rng.chance(COIN_CHANCE) {
                    commands.spawn((Coin, Position(place), Fleeting(COIN_SECONDS)));
                }
                let rising = Velocity(Vec2::NEG_Y * NUMBER_SPEED);
                commands.spawn((Number(damage.to_string()), Position(place), rising, Fleeting(NUMBER_SECONDS)));
                commands.despawn(shot);
                break;
            }
        }
        self.commands = commands;
    }

    fn suffer(&mut self) {
        self.health -= self.touching(self.hero, HERO_RADIUS).count() as f32 * BITE * DT;
        if self.health > 0.0 {
            return;
        }
        self.health = 1.0;
        self.coins = 0;
        for (at, enemy) in self.world.query_mut::<(&Position, &mut Enemy)>() {
            if at.0.distance(self.hero) < BLAST_RADIUS {
                enemy.health = 0;
            }
        }
        burst(&mut self.sparks, &mut self.rng, self.hero, 150);
    }

    fn move_the_rest(&mut self) {
        for (at, velocity) in self.world.query_mut::<(&mut Position, &Velocity)>() {
            at.0 += velocity.0 * DT;
        }
        for (id, life) in self.world.query_mut::<(Entity, &mut Fleeting)>() {
            life.0 -= DT;
            if life.0 <= 0.0 {
                self.commands.despawn(id);
            }
        }
        for (id, Position(at)) in self.world.query_mut::<(Entity, &mut Position)>().with::<&Coin>() {
            let distance = at.distance(self.hero);
            if distance < HERO_RADIUS {
                self.commands.despawn(id);
                self.coins += 1;
                self.best = self.best.max(self.coins);
                self.health = (self.health + COIN_HEALING).min(1.0);
            } else if distance < MAGNET_RADIUS {
                *at = at.move_towards(self.hero, COIN_SPEED * DT);
            }
        }
        self.sparks.retain_mut(|spark| {
            spark.position += spark.velocity * DT;
            spark.left -= DT;
            spark.left > 0.0
        });
    }
}

fn burst(sparks: &mut Vec<Spark>, rng: &mut Rng, position: Vec2, count: usize) {
    sparks.extend((0..count).map(|_| {
        let life = rng.range(0.3..0.6);
        Spark { position, velocity: rng.direction() * rng.range(20.0..70.0), left: life, life }
    }));
}
