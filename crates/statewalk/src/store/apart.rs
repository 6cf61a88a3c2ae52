//! Ways to keep the code for dropping a value out of a user's crate.

use std::mem::ManuallyDrop;
use std::ops::{Deref, DerefMut};

/// A `T` that is dropped by one call. rustc otherwise compiles the dropping of each nested vector again wherever a search is
/// dropped. `T` must not name a state or an action, or what those borrow would have to outlive a `Searcher`. Its default
/// must own no memory, since that is left in its place.
#[derive(Default)]
pub(crate) struct Apart<T: Default>(ManuallyDrop<T>);

impl<T: Default> Apart<T> {
    #[inline(always)]
    pub(crate) fn new(value: T) -> Self {
        Self(ManuallyDrop::new(value))
    }
}

impl<T: Default> Drop for Apart<T> {
    /// A generic function that is never inlined is not compiled again, if this crate has a copy.
    #[inline(never)]
    fn drop(&mut self) {
        *self.0 = T::default();
    }
}

impl<T: Default> Deref for Apart<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Default> DerefMut for Apart<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

/// As `get_or_insert_with`. It builds the value in its box, with no copy, and on no path drops one.
#[inline(always)]
pub(crate) fn boxed_in<T>(slot: &mut Option<Box<T>>, new: impl FnOnce() -> T) -> &mut T {
    if slot.is_none() {
        std::mem::forget(slot.replace(Box::write(Box::new_uninit(), new())));
    }
    slot.as_deref_mut().expect("it was filled")
}
