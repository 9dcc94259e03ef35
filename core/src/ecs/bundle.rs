//! Sets of components that are spawned together.

use super::change::ChangeStamp;
use super::column::ComponentType;
use super::entity::Entity;
use super::table::Table;
use super::world::World;
use super::{Component, for_tuples};

/// A tuple of up to 12 different components. One component is written `(component,)`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a bundle",
    note = "a bundle is a tuple of `Clone + Debug + Send + Sync` values; write one component as `(component,)`"
)]
pub trait Bundle: Parts + Component {}

impl<B: Parts + Component> Bundle for B {}

pub trait Parts {
    fn types() -> Vec<ComponentType>;
    fn push(self, table: &mut Table, now: ChangeStamp);
    fn insert(self, world: &mut World, entity: Entity);
}

impl Parts for () {
    fn types() -> Vec<ComponentType> {
        Vec::new()
    }
    fn push(self, _: &mut Table, _: ChangeStamp) {}
    fn insert(self, _: &mut World, _: Entity) {}
}

macro_rules! bundle {
    ($($part:ident $index:tt),*) => {
        impl<$($part: Component),*> Parts for ($($part,)*) {
            fn types() -> Vec<ComponentType> {
                vec![$(ComponentType::of::<$part>()),*]
            }

            #[inline]
            fn push(self, table: &mut Table, now: ChangeStamp) {
                $(table.push_spawned(self.$index, now);)*
            }

            fn insert(self, world: &mut World, entity: Entity) {
                $(world.insert(entity, self.$index);)*
            }
        }
    };
}
for_tuples!(bundle);
