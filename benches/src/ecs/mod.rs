//! The ECS beside hecs and bevy_ecs.

#[cfg(feature = "peers")]
mod bevy;
mod components;
mod hecs;
mod ours;
mod rounds;
mod subject;

#[cfg(feature = "peers")]
use self::bevy::Bevy;
use self::components::Shield;
use self::hecs::Hecs;
use self::ours::Ours;
use self::rounds::Population::{Mixed, Uniform};
use self::rounds::{ENTITIES, PASSES, add_remove, despawn, get, iterate, spawn};
use self::subject::Subject;
use crate::Workload;

/// Builds a side for our ECS, hecs and, if it is built in, bevy_ecs, with `$subject` naming each.
macro_rules! all_sides {
    ($subject:ident => $side:expr) => {
        || {
            vec![
                {
                    type $subject = Ours;
                    $side
                },
                {
                    type $subject = Hecs;
                    $side
                },
                #[cfg(feature = "peers")]
                {
                    type $subject = Bevy;
                    $side
                },
            ]
        }
    };
}

/// The rows of the comparison.
pub fn workloads() -> Vec<Workload> {
    vec![
        Workload {
            name: "ecs-iterate",
            items: ENTITIES * PASSES,
            target: Some(1.0),
            sides: all_sides!(S => iterate(Uniform, S::advance)),
        },
        Workload {
            name: "ecs-iterate-fast",
            items: ENTITIES * PASSES,
            target: Some(1.0),
            // hecs has no form that tracks changes.
            sides: || {
                vec![
                    iterate(Uniform, Ours::advance_slices),
                    #[cfg(feature = "peers")]
                    iterate(Uniform, Bevy::advance_slices),
                ]
            },
        },
        Workload {
            name: "ecs-iterate-mixed",
            items: ENTITIES / 2 * PASSES,
            target: Some(0.9),
            sides: all_sides!(S => iterate(Mixed, S::advance)),
        },
        Workload { name: "ecs-spawn", items: ENTITIES, target: Some(1.5), sides: all_sides!(S => spawn::<S>(Uniform)) },
        Workload {
            name: "ecs-add-remove",
            items: ENTITIES,
            target: Some(1.5),
            sides: all_sides!(S => add_remove::<S, Shield>(Uniform)),
        },
        Workload {
            name: "ecs-get",
            items: ENTITIES,
            target: Some(1.5),
            sides: all_sides!(S => get(Uniform, S::sum_by_get)),
        },
        Workload {
            name: "ecs-despawn",
            items: ENTITIES,
            target: Some(0.8),
            sides: all_sides!(S => despawn::<S>(Uniform)),
        },
        Workload {
            name: "ecs-iterate-for-each",
            items: ENTITIES * PASSES,
            target: None,
            sides: all_sides!(S => iterate(Uniform, S::advance_for_each)),
        },
        Workload {
            name: "ecs-add-remove-sparse",
            items: ENTITIES,
            target: None,
            sides: || {
                vec![
                    add_remove::<Ours, Shield>(Uniform),
                    #[cfg(feature = "peers")]
                    add_remove::<Bevy, self::bevy::SparseShield>(Uniform),
                ]
            },
        },
        Workload {
            name: "ecs-get-view",
            items: ENTITIES,
            target: Some(0.9),
            sides: || vec![get(Uniform, Ours::sum_by_lookup), get(Uniform, Hecs::sum_by_view)],
        },
        Workload {
            name: "ecs-iterate-untracked",
            items: ENTITIES * PASSES,
            target: Some(0.9),
            sides: || vec![iterate(Uniform, Ours::advance_untracked), iterate(Uniform, Hecs::advance)],
        },
        Workload {
            name: "ecs-iterate-mixed-untracked",
            items: ENTITIES / 2 * PASSES,
            target: Some(0.9),
            sides: || vec![iterate(Mixed, Ours::advance_untracked), iterate(Mixed, Hecs::advance)],
        },
    ]
}

/// The paths that the comparison runs on a uniform world only, on a mixed one.
pub fn mixed_workloads() -> Vec<Workload> {
    let workload = |name, sides| Workload { name, items: ENTITIES, target: None, sides };
    vec![
        Workload {
            items: ENTITIES / 2 * PASSES,
            ..workload("ecs-iterate-fast-mixed", || {
                vec![iterate(Mixed, Ours::advance_slices), iterate(Mixed, Hecs::advance)]
            })
        },
        workload("ecs-spawn-mixed", all_sides!(S => spawn::<S>(Mixed))),
        workload("ecs-add-remove-mixed", all_sides!(S => add_remove::<S, Shield>(Mixed))),
        workload("ecs-get-mixed", all_sides!(S => get(Mixed, S::sum_by_get))),
        workload("ecs-despawn-mixed", all_sides!(S => despawn::<S>(Mixed))),
    ]
}
