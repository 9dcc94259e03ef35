//! One component's values in a table, with the type erased, and the walk along several columns.
//!
//! This is the ECS's only unsafe code, and its interface is safe. Moving a row as bytes is several
//! times cheaper than calling into a `Vec` behind a trait object.
#![allow(unsafe_code)]

use std::alloc::{self, Layout};
use std::any::{TypeId, type_name};
use std::fmt;
use std::marker::PhantomData;
use std::ptr::{self, NonNull};
use std::slice;

use super::change::{ChangeStamp, Mut};
use super::stamps::Stamps;
use super::{Component, for_tuples};

/// What a column needs to know of its type.
#[derive(Clone, Copy, Debug)]
pub struct ComponentType {
    pub(super) id: TypeId,
    pub(super) name: &'static str,
    layout: Layout,
    drop: Option<unsafe fn(*mut u8)>,
    clone_column: fn(&Column) -> Column,
    debug: fn(&Column, usize) -> &dyn fmt::Debug,
}

impl ComponentType {
    pub(super) fn of<T: Component>() -> Self {
        unsafe fn drop_value<T>(value: *mut u8) {
            // SAFETY: the caller passes an initialised `T` that it will not use again.
            unsafe { value.cast::<T>().drop_in_place() }
        }
        fn clone_column<T: Component>(column: &Column) -> Column {
            let mut copy = Column::new(column.kind);
            copy.reserve(column.len);
            column.values::<T>().iter().for_each(|value| copy.push(value.clone()));
            copy.stamps = column.stamps.clone();
            copy
        }
        Self {
            id: TypeId::of::<T>(),
            name: type_name::<T>(),
            layout: Layout::new::<T>(),
            drop: std::mem::needs_drop::<T>().then_some(drop_value::<T>),
            clone_column: clone_column::<T>,
            debug: |column, row| &column.values::<T>()[row],
        }
    }

    pub(super) fn size(&self) -> usize {
        self.layout.size()
    }

    pub(super) fn needs_drop(&self) -> bool {
        self.drop.is_some()
    }

    /// Where the type's column stands in a table. The name comes first, as ids differ between builds.
    pub(super) fn order(&self) -> (&'static str, TypeId) {
        (self.name, self.id)
    }
}

/// Invariant: `values` has room for `capacity` items, and the first `len` are initialised.
#[derive(Debug)]
pub struct Column {
    values: NonNull<u8>,
    len: usize,
    capacity: usize,
    /// The table keeps these in step with the values. Memory safety does not depend on it.
    pub(super) stamps: Stamps,
    kind: ComponentType,
}

// SAFETY: a column owns its values, and every `Component` is `Send`.
unsafe impl Send for Column {}
// SAFETY: shared access only reads, and every `Component` is `Sync`.
unsafe impl Sync for Column {}

impl Column {
    pub(super) fn new(kind: ComponentType) -> Self {
        let values = NonNull::new(ptr::without_provenance_mut(kind.layout.align())).expect("alignments are not 0");
        Self { values, len: 0, capacity: 0, stamps: Stamps::default(), kind }
    }

    #[inline]
    pub(super) fn kind(&self) -> &ComponentType {
        &self.kind
    }

    #[inline]
    pub(super) fn holds<T: 'static>(&self) -> bool {
        self.kind.id == TypeId::of::<T>()
    }

    #[inline]
    pub(super) fn values<T: 'static>(&self) -> &[T] {
        assert!(self.holds::<T>());
        // SAFETY: the type was checked, and `len` values are initialised.
        unsafe { slice::from_raw_parts(self.values.as_ptr().cast(), self.len) }
    }

    /// The values, to write without marking a change.
    #[inline]
    pub(super) fn values_mut<T: 'static>(&mut self) -> &mut [T] {
        self.parts_mut().0
    }

    /// The values and their change stamps, given the table's spawn stamps.
    #[inline]
    pub(super) fn tracked_mut<T: 'static>(&mut self, spawned: &[ChangeStamp]) -> (&mut [T], &mut [ChangeStamp]) {
        let (values, stamps) = self.parts_mut();
        (values, stamps.changed_mut(spawned))
    }

    #[inline]
    fn parts_mut<T: 'static>(&mut self) -> (&mut [T], &mut Stamps) {
        assert!(self.holds::<T>());
        // SAFETY: the type was checked, and `len` values are initialised.
        (unsafe { slice::from_raw_parts_mut(self.values.as_ptr().cast(), self.len) }, &mut self.stamps)
    }

    /// Copies the bytes of values that own nothing, whatever their padding holds. Returns false for other types, and
    /// on processors for which Rust has no assembly.
    pub(super) fn copy_bytes(&self, bytes: &mut Vec<u8>) -> bool {
        bytes.clear();
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
        if !self.kind.needs_drop() {
            let count = self.len * self.kind.size();
            bytes.reserve(count);
            // SAFETY: both arrays have `count` bytes. The compiler must assume that the assembly has written all of
            // the copy, so what was padding is as initialised as the rest.
            unsafe {
                ptr::copy_nonoverlapping(self.values.as_ptr(), bytes.as_mut_ptr(), count);
                std::arch::asm!("/* {0} */", in(reg) bytes.as_mut_ptr(), options(nostack, preserves_flags));
                bytes.set_len(count);
            }
            return true;
        }
        false
    }

    pub(super) fn debug(&self, row: usize) -> &dyn fmt::Debug {
        (self.kind.debug)(self, row)
    }

    #[inline]
    pub(super) fn push<T: 'static>(&mut self, value: T) {
        assert!(self.holds::<T>());
        let row = self.add_row();
        // SAFETY: the type was checked, and `add_row` made room for this row.
        unsafe { self.values.cast::<T>().add(row).write(value) }
    }

    /// Takes the value out of `row`, and moves the last row into its place.
    #[inline]
    pub(super) fn swap_take<T: 'static>(&mut self, row: usize) -> T {
        assert!(self.holds::<T>() && row < self.len);
        // SAFETY: the type and the row were checked, and the value's old place is overwritten.
        unsafe {
            let value = self.values.cast::<T>().add(row).read();
            self.close_gap(row);
            value
        }
    }

    /// Drops the value in `row`, and moves the last row into its place.
    #[inline]
    pub(super) fn swap_drop(&mut self, row: usize) {
        assert!(row < self.len);
        // SAFETY: the row was checked. While a value drops, the length is 0, so that a panic in its
        // destructor leaks the other values and cannot drop this one twice.
        unsafe {
            if let Some(drop) = self.kind.drop {
                let len = std::mem::take(&mut self.len);
                drop(self.value_at(row));
                self.len = len;
            }
            self.close_gap(row);
        }
    }

    /// Moves `row` to the end of `to`, and the last row into its place.
    #[inline]
    pub(super) fn move_row(&mut self, row: usize, to: &mut Column) {
        assert!(self.kind.id == to.kind.id && row < self.len);
        let new_row = to.add_row();
        // SAFETY: the types and the row were checked, `add_row` made room, and the value's old
        // place is overwritten.
        unsafe {
            copy_value(self.value_at(row), to.value_at(new_row), self.kind.layout.size());
            self.close_gap(row);
        }
    }

    /// Adds a row whose value the caller must write at once.
    #[inline]
    fn add_row(&mut self) -> usize {
        let row = self.len;
        if row == self.capacity {
            self.reserve((row * 2).max(8));
        }
        self.len = row + 1;
        row
    }

    #[inline]
    fn value_at(&self, row: usize) -> *mut u8 {
        self.values.as_ptr().wrapping_add(row * self.kind.layout.size())
    }

    /// # Safety
    /// `row` is below `len`, and its value has been moved out or dropped.
    #[inline]
    unsafe fn close_gap(&mut self, row: usize) {
        self.len -= 1;
        let last = self.len;
        if row != last {
            // SAFETY: both rows are in bounds and differ.
            unsafe { copy_value(self.value_at(last), self.value_at(row), self.kind.layout.size()) }
        }
    }

    #[cold]
    fn reserve(&mut self, capacity: usize) {
        assert!(capacity >= self.len);
        // SAFETY: the array was allocated for `self.capacity` items of this layout.
        self.values = unsafe { resize(self.values, self.kind.layout, self.capacity, capacity) };
        self.capacity = capacity;
    }
}

/// Borrowed columns whose rows are taken by index.
pub trait Lanes: Default {
    type Item;

    /// How many rows there are. It never changes.
    fn rows(&self) -> usize;

    /// # Safety
    /// `row` is below [`rows`](Self::rows), and has not been taken before.
    unsafe fn lend(&mut self, row: usize) -> Self::Item;
}

/// Takes each row of its lanes at most once. One index serves them all, where slice iterators would
/// each check for their own end.
#[derive(Debug, Default)]
pub(super) struct Walk<L> {
    lanes: L,
    next: usize,
    end: usize,
}

impl<L: Lanes> Walk<L> {
    #[inline(always)]
    pub(super) fn new(lanes: L, rows: usize) -> Self {
        Self { next: 0, end: rows.min(lanes.rows()), lanes }
    }

    /// Skips `skip` rows and returns the next.
    #[inline(always)]
    pub(super) fn take(&mut self, skip: usize) -> Option<L::Item> {
        let row = self.next.checked_add(skip).filter(|&row| row < self.end)?;
        self.next = row + 1;
        // SAFETY: `end` is within the lanes, and `next` only grows.
        Some(unsafe { self.lanes.lend(row) })
    }
}

/// A lane of values to copy out.
#[derive(Debug)]
pub struct Copied<'w, T>(pub(super) &'w [T]);

impl<T> Default for Copied<'_, T> {
    fn default() -> Self {
        Self(&[])
    }
}

/// A lane of values to write, with their change stamps.
#[derive(Debug)]
pub struct Tracked<'w, T> {
    values: NonNull<[T]>,
    stamps: NonNull<[ChangeStamp]>,
    now: ChangeStamp,
    borrow: PhantomData<&'w mut T>,
}

// SAFETY: it stands for two mutable slices.
unsafe impl<T: Send> Send for Tracked<'_, T> {}
// SAFETY: shared access reaches no value.
unsafe impl<T: Sync> Sync for Tracked<'_, T> {}

impl<'w, T> Tracked<'w, T> {
    #[inline(always)]
    pub(super) fn new(values: &'w mut [T], stamps: &'w mut [ChangeStamp], now: ChangeStamp) -> Self {
        Self { values: values.into(), stamps: stamps.into(), now, borrow: PhantomData }
    }
}

impl<T> Default for Tracked<'_, T> {
    fn default() -> Self {
        Self::new(&mut [], &mut [], ChangeStamp::default())
    }
}

/// A lane of values to write, with no stamps.
#[derive(Debug)]
pub struct Written<'w, T>(Tracked<'w, T>);

impl<'w, T> Written<'w, T> {
    #[inline(always)]
    pub(super) fn new(values: &'w mut [T]) -> Self {
        Self(Tracked::new(values, &mut [], ChangeStamp::default()))
    }
}

impl<T> Default for Written<'_, T> {
    fn default() -> Self {
        Self::new(&mut [])
    }
}

macro_rules! lanes {
    ([$($generics:tt)*] $lanes:ty => $item:ty, |$this:ident, $row:ident| $rows:expr, $take:expr) => {
        impl<$($generics)*> Lanes for $lanes {
            type Item = $item;

            #[inline(always)]
            fn rows(&$this) -> usize {
                $rows
            }

            #[inline(always)]
            unsafe fn lend(&mut $this, $row: usize) -> $item {
                // SAFETY: the row is within every lane, and nothing else refers to it mutably.
                unsafe { $take }
            }
        }
    };
}
lanes!(['w, T] &'w [T] => &'w T, |self, row| self.len(), self.get_unchecked(row));
lanes!([T: Copy] Copied<'_, T> => T, |self, row| self.0.len(), *self.0.get_unchecked(row));
lanes!([L: Lanes] Option<L> => Option<L::Item>, |self, row| self.as_ref().map_or(usize::MAX, L::rows),
    self.as_mut().map(|lanes| lanes.lend(row)));
lanes!(['w, T] Tracked<'w, T> => Mut<'w, T>, |self, row| self.values.len().min(self.stamps.len()),
    Mut { value: self.values.cast().add(row).as_mut(), stamp: self.stamps.cast().add(row).as_mut(), now: self.now });
lanes!(['w, T] Written<'w, T> => &'w mut T, |self, row| self.0.values.len(), self.0.values.cast().add(row).as_mut());

macro_rules! tuple_lanes {
    ($($part:ident $index:tt),*) => {
        lanes!([$($part: Lanes),*] ($($part,)*) => ($($part::Item,)*), |self, row| usize::MAX$(.min(self.$index.rows()))*,
            ($(self.$index.lend(row),)*));
    };
}
for_tuples!(tuple_lanes);

/// Copies without calling `memcpy` for the sizes that most components have.
///
/// # Safety
/// As for `copy_nonoverlapping`.
#[inline(always)]
unsafe fn copy_value(from: *const u8, to: *mut u8, size: usize) {
    // SAFETY: each piece lies within the `size` bytes that the caller vouches for.
    let both_ends = |piece: usize| unsafe {
        ptr::copy_nonoverlapping(from, to, piece);
        // Stores to cold rows are what limits a despawn, so one that is not needed is worth a branch.
        if size != piece {
            ptr::copy_nonoverlapping(from.add(size - piece), to.add(size - piece), piece);
        }
    };
    if size < 16 {
        if size >= 8 {
            both_ends(8);
        } else if size >= 4 {
            both_ends(4);
        } else if size >= 2 {
            both_ends(2);
        } else if size == 1 {
            both_ends(1);
        }
    } else if size < 32 {
        both_ends(16);
    } else if size <= 64 {
        both_ends(32);
    } else {
        // SAFETY: passed on from the caller.
        unsafe { ptr::copy_nonoverlapping(from, to, size) }
    }
}

/// Allocates, grows or frees an array.
///
/// # Safety
/// `array` is aligned for `item`, and was allocated here for `old` of them unless they take no room.
unsafe fn resize(array: NonNull<u8>, item: Layout, old: usize, new: usize) -> NonNull<u8> {
    let [old, new] = [old, new].map(|count| {
        let bytes = item.size().checked_mul(count);
        bytes.and_then(|bytes| Layout::from_size_align(bytes, item.align()).ok()).expect("a column fits in memory")
    });
    // SAFETY: no call gets a zero size, and `old` is the layout that the array was allocated with.
    let resized = unsafe {
        match (old.size(), new.size()) {
            (0, 0) => array.as_ptr(),
            (0, _) => alloc::alloc(new),
            (_, 0) => {
                alloc::dealloc(array.as_ptr(), old);
                ptr::without_provenance_mut(item.align())
            }
            (_, size) => alloc::realloc(array.as_ptr(), old, size),
        }
    };
    NonNull::new(resized).unwrap_or_else(|| alloc::handle_alloc_error(new))
}

impl Clone for Column {
    fn clone(&self) -> Self {
        (self.kind.clone_column)(self)
    }
}

impl Drop for Column {
    fn drop(&mut self) {
        let len = std::mem::take(&mut self.len);
        if let Some(drop) = self.kind.drop {
            // SAFETY: these rows are initialised, and the length is already 0.
            (0..len).for_each(|row| unsafe { drop(self.value_at(row)) });
        }
        self.reserve(0);
    }
}
