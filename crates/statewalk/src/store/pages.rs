//! A value for each dense index, in pages that are made when first written.

use super::dense::allowance;
use crate::meter::{Memory, hardware};
use crate::outcome::{Halt, Result, StopReason};

use crate::store::Id;

const PAGE_LEN: usize = 64;

pub(crate) struct Pages<V> {
    /// Where the page of each `PAGE_LEN` indices begins among the values. The first page stays blank, so reading needs no
    /// test for a missing one.
    directory: Vec<u32>,
    pages: Vec<[V; PAGE_LEN]>,
    /// Where each later page is in the directory, so that clearing need not read all of that.
    places: Vec<usize>,
}

/// Ids plus one, and 0 for none.
pub(crate) type PagedIds = Pages<Id>;

/// The size of the pages for `len` indices, before any is made.
#[inline]
pub(super) fn directory_bytes(len: usize) -> usize {
    len / PAGE_LEN * size_of::<u32>()
}

impl PagedIds {
    /// A look-up that holds its own copy of the vectors' addresses, so that a loop keeps them in registers.
    /// It gives an id plus one, 0 for none, and `None` beyond the pages.
    #[inline(always)]
    pub(crate) fn reader(&self) -> impl Fn(usize) -> Option<Id> {
        let (directory, pages) = (&self.directory[..], self.pages.as_flattened());
        #[inline(always)]
        move |index| pages.get(*directory.get(index / PAGE_LEN)? as usize + index % PAGE_LEN).copied()
    }

    #[inline(always)]
    pub(crate) fn id(&self, index: usize) -> Option<Id> {
        self.reader()(index)?.checked_sub(1)
    }
}

impl<V: Copy> Pages<V> {
    /// Pages for `len` indices, with `count` `values` and otherwise `blank`. It fails if those lie too far apart.
    pub(super) fn filled(
        len: usize,
        blank: V,
        (mut values, count): (impl Iterator<Item = Result<(usize, V)>>, usize),
        memory: &mut Memory,
    ) -> Result<Self> {
        let directory = memory.zeroed(len.div_ceil(PAGE_LEN))?;
        let mut this = Self { directory, pages: Vec::new(), places: Vec::new() };
        let most_pages = this.spare_capacity(count, memory);
        let filled = memory.push(&mut this.pages, [blank; PAGE_LEN]).and_then(|()| {
            values.try_for_each(|value| {
                let (index, value) = value?;
                *this.slot(index, memory)? = value;
                if this.pages.len() > most_pages { Err(Halt::stop(StopReason::Memory)) } else { Ok(()) }
            })
        });
        match filled {
            Ok(()) => Ok(this),
            Err(halt) => {
                this.free(memory);
                Err(halt)
            }
        }
    }

    /// How many more states are sure to keep it within the allowance for `stored`, wherever they lie.
    pub(super) fn spare_capacity(&self, stored: usize, memory: &Memory) -> usize {
        let for_pages = allowance(stored, memory).saturating_sub(size_of_val(&self.directory[..]));
        match for_pages / size_of::<[V; PAGE_LEN]>() {
            pages if pages > self.directory.len() => usize::MAX,
            pages => pages.saturating_sub(self.pages.len()),
        }
    }

    /// A look-up with no branch on what it finds, and its own copy of the addresses. The index must be in range.
    #[inline(always)]
    pub(crate) fn values(&self) -> impl Fn(usize) -> V {
        let (directory, pages) = (&self.directory[..], self.pages.as_flattened());
        #[inline(always)]
        move |index| pages[directory[index / PAGE_LEN] as usize + index % PAGE_LEN]
    }

    /// Each index that has a page, with its value.
    pub(super) fn iter(&self) -> impl Iterator<Item = (usize, V)> {
        let pages = self.places.iter().zip(&self.pages[1..]);
        pages.flat_map(|(place, page)| (place * PAGE_LEN..).zip(page.iter().copied()))
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, index: usize) {
        hardware::prefetch(self.pages.as_flattened(), self.position(index));
    }

    /// Where to write the value of `index`.
    #[inline(always)]
    pub(crate) fn slot(&mut self, index: usize, memory: &mut Memory) -> Result<&mut V> {
        let mut position = self.position(index);
        self.make(index, &mut position, memory)?;
        Ok(self.at_mut(position))
    }

    /// Where the value of `index` lies, which must be in range.
    #[inline(always)]
    pub(super) fn position(&self, index: usize) -> usize {
        self.directory[index / PAGE_LEN] as usize + index % PAGE_LEN
    }

    /// Moves the `position` of `index` off the blank page, so that it can be written.
    #[inline(always)]
    pub(super) fn make(&mut self, index: usize, position: &mut usize, memory: &mut Memory) -> Result {
        if *position < PAGE_LEN {
            *position += self.add_page(index / PAGE_LEN, memory)? as usize;
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn at(&self, position: usize) -> V {
        self.pages.as_flattened()[position]
    }

    #[inline(always)]
    pub(super) fn at_mut(&mut self, position: usize) -> &mut V {
        &mut self.pages.as_flattened_mut()[position]
    }

    #[cold]
    #[inline(never)]
    fn add_page(&mut self, place: usize, memory: &mut Memory) -> Result<u32> {
        let first =
            u32::try_from(self.pages.len() * PAGE_LEN).map_err(|_| Halt::stop(StopReason::Capacity))?;
        memory.reserve(&mut self.places, 1)?;
        memory.reserve(&mut self.pages, 1)?;
        self.pages.push([self.pages[0][0]; PAGE_LEN]);
        self.places.push(place);
        self.directory[place] = first;
        Ok(first)
    }

    /// Whether it has a place for each of `len` indices.
    pub(super) fn covers(&self, len: usize) -> bool {
        len.div_ceil(PAGE_LEN) <= self.directory.len()
    }

    /// Forgets the values. The next search gets the same pages wherever its states lie, so they are still cached.
    #[inline(never)]
    pub(super) fn clear(&mut self) {
        while let Some(place) = self.places.pop() {
            self.directory[place] = 0;
        }
        self.pages.truncate(1);
    }

    pub(super) fn free(self, memory: &mut Memory) {
        memory.free(self.directory);
        memory.free(self.pages);
        memory.free(self.places);
    }
}
