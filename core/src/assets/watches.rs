//! The files that each loaded asset was made from.

use rustc_hash::FxHashMap;

use crate::name::Name;

/// A loaded asset, and the files that it was made from, each with its stamp.
#[derive(Clone, Debug)]
pub(super) struct Watch<I> {
    pub path: String,
    /// How it is imported.
    pub import: I,
    pub files: Vec<(String, Option<u64>)>,
}

/// Which watch: its asset, and its place among those of that asset.
pub(super) type WatchKey = (Name, usize);

#[derive(Clone)]
pub(super) struct Watches<I> {
    /// Each after its place in the order of loading. One file can be read as several types.
    by_name: FxHashMap<Name, Vec<(u64, Watch<I>)>>,
    added: u64,
}

impl<I> Default for Watches<I> {
    fn default() -> Self {
        Self { by_name: FxHashMap::default(), added: 0 }
    }
}

impl<I: Clone> Watches<I> {
    pub fn has(&self, name: Name) -> bool {
        self.by_name.contains_key(&name)
    }

    pub fn add(&mut self, watch: Watch<I>) {
        self.added += 1;
        self.by_name.entry(Name::new(&watch.path)).or_default().push((self.added, watch));
    }

    pub fn remove(&mut self, name: Name) -> impl Iterator<Item = Watch<I>> {
        self.by_name.remove(&name).into_iter().flatten().map(|(_, watch)| watch)
    }

    pub fn get_mut(&mut self, (name, index): WatchKey) -> Option<&mut Watch<I>> {
        Some(&mut self.by_name.get_mut(&name)?.get_mut(index)?.1)
    }

    /// Those that are `wanted`, in the order of loading.
    pub fn find(&self, wanted: impl Fn(&Watch<I>) -> bool) -> Vec<(WatchKey, Watch<I>)> {
        let all = self.by_name.iter().flat_map(|(&name, watches)| (0..).map(move |index| (name, index)).zip(watches));
        let mut found: Vec<_> = all.filter(|(_, (_, watch))| wanted(watch)).collect();
        found.sort_unstable_by_key(|(_, (number, _))| *number);
        found.into_iter().map(|(key, (_, watch))| (key, watch.clone())).collect()
    }
}
