//! Faults that only a hand on the wire can make.

use phosphor2d::link::Link;
use phosphor2d::prelude::*;

use super::*;
use crate::Netplay;
use crate::packet::{Message, Packet, seal};

#[derive(Clone, Debug)]
struct Follower;

impl Scene for Follower {
    fn update(&mut self, cx: &mut Context) -> Result {
        assert!(cx.input.pointer().is_finite() && cx.input.wheel().is_finite());
        Ok(())
    }
}

fn game(_: &Args) -> Result<Engine> {
    Ok(Engine::new(Config::default(), Follower).with_plugin(Netplay::new(game)))
}

fn damage(content: &mut Vec<u8>, rng: &mut Rng) {
    let at = rng.range(0..content.len());
    match rng.range(0..4) {
        0 => content[at] = rng.bits() as u8,
        1 => content[at] = content[at].wrapping_add(*rng.pick(&[1, 2, 255, 254]).unwrap()),
        // The largest numbers of each size.
        2 => {
            _ = content.splice(
                at..=at,
                rng.pick(&[
                    &[251, 255, 255][..],
                    &[252, 254, 255, 255, 255],
                    &[253, 255, 255, 255, 255, 255, 255, 255, 255],
                ])
                .unwrap()
                .to_vec(),
            )
        }
        _ => content[at..].iter_mut().take(4).for_each(|byte| *byte = 255),
    }
}

#[test]
fn no_forged_packet_makes_a_machine_panic() {
    let mut decoded = 0;
    for seed in 0..300 {
        let mut rng = Rng::new(seed);
        let mut network = Network::new(seed).round_trip(Duration::from_millis(80));
        network.add(&Setup::new(game).flag("host", ADDRESS).flag("players", 3));
        (0..2).for_each(|_| _ = network.add(&Setup::new(game).flag("join", ADDRESS)));
        let first_forged = rng.range(0..60);
        for step in 0..150 {
            network[step % 3].move_pointer(rng.direction());
            let _ = network.try_step(1);
            let sockets = &mut network.wire.borrow_mut().sockets;
            let Some((.., packet)) = sockets[step % 3].coming.first_mut().filter(|_| step >= first_forged) else {
                continue;
            };
            let mut content = packet[..packet.len() - 4].to_vec();
            damage(&mut content, &mut rng);
            *packet = seal(content);
            decoded += u32::from(Packet::decode(packet).is_some());
        }
    }
    assert!(decoded > 3000, "only {decoded} got past the decoder");
}

#[test]
fn a_farewell_counts_only_from_a_players_address_and_with_the_matchs_token() {
    for (from, has_token, stays) in [("stranger", true, true), ("machine 1", false, true), ("machine 1", true, false)] {
        let mut network = Network::new(0);
        network.start(&Setup::new(game), 2).step(30);
        let mut token = network.machines[0].link().unwrap().current_match().unwrap().token;
        token[0] ^= u8::from(!has_token);
        let wire = Rc::clone(&network.wire);
        wire.borrow_mut().sockets.push(wire::Socket { address: Some(from.to_owned()), ..Default::default() });
        Packet::InMatch(token, Message::Farewell(None)).send(&mut Plug { wire, machine: 2 }, ADDRESS);
        let rows = network.step(2).machines[0].link().unwrap().debug_rows();
        assert_eq!(rows.iter().any(|row| row.starts_with("player 1: ping ")), stays, "{rows:?}");
    }
}

#[test]
fn a_machine_that_still_sends_but_hears_nothing_parts_nobody_else() {
    for seed in 0..10 {
        let mut network = Network::new(seed).round_trip(Duration::from_millis(150)).loss(0.3);
        network.start(&Setup::new(game), 3).step(60);
        for _ in 0..700 {
            network.step(1).wire.borrow_mut().sockets[2].coming.clear();
        }
        let rows = network.machines[0].link().unwrap().debug_rows();
        assert!(rows.len() == 2 && rows[1].starts_with("player 1"), "{rows:?} with seed {seed}");
    }
}
