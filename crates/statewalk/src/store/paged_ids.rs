//! An id for each dense index, in pages that are made when first written.

use super::dense::allowance;
use crate::meter::{Memory, hardware};
use crate::outcome::{Halt, StopReason};
use crate::problem::SearchProblem;
use crate::store::{Id, checked_index};

const PAGE_LEN: usize = 64;
type Page = [u32; PAGE_LEN];

pub(crate) struct PagedIds {
    /// The page of each `PAGE_LEN` indices. Page 0 stays empty, so reading needs no test for a missing one.
    directory: Vec<u32>,
    /// Ids plus one, and 0 for none.
    pages: Vec<Page>,
    /// Where each page is in the directory, so that clearing need not read all of that.
    places: Vec<usize>,
}

impl PagedIds {
    /// The size for `len` indices, before any page is made.
    #[inline]
    pub(super) fn bytes_for(len: usize) -> usize {
        len / PAGE_LEN * size_of::<u32>()
    }

    /// The ids of `states`, whose indices must be below `len`. It fails if they lie too far apart.
    pub(super) fn of<P: SearchProblem>(
        problem: &P,
        states: &[P::State],
        len: usize,
        memory: &mut Memory,
    ) -> Result<Self, Halt> {
        let directory = memory.zeroed(len.div_ceil(PAGE_LEN))?;
        let mut ids = Self { directory, pages: Vec::new(), places: Vec::new() };
        let most_pages = ids.spare_capacity(states.len(), memory);
        let filled = memory.push(&mut ids.pages, [0; PAGE_LEN]).and_then(|()| {
            (0..).zip(states).try_for_each(|(id, state)| {
                *ids.slot(checked_index(problem, state, len)?, memory)? = id + 1;
                if ids.pages.len() > most_pages { Err(Halt::stop(StopReason::Memory)) } else { Ok(()) }
            })
        });
        match filled {
            Ok(()) => Ok(ids),
            Err(halt) => {
                ids.free(memory);
                Err(halt)
            }
        }
    }

    /// How many more states are sure to keep it within the allowance for `stored`, wherever they lie.
    pub(super) fn spare_capacity(&self, stored: usize, memory: &Memory) -> usize {
        let for_pages = allowance(stored, memory).saturating_sub(size_of_val(&self.directory[..]));
        match for_pages / size_of::<Page>() {
            pages if pages > self.directory.len() => usize::MAX,
            pages => pages.saturating_sub(self.pages.len()),
        }
    }

    /// A look-up that holds its own copy of the vectors' addresses, so that a loop keeps them in registers.
    /// An index beyond the pages has no id.
    #[inline(always)]
    pub(crate) fn reader(&self) -> impl Fn(usize) -> Option<Id> {
        let (directory, pages) = (&self.directory[..], &self.pages[..]);
        #[inline(always)]
        move |index| pages.get(*directory.get(index / PAGE_LEN)? as usize)?[index % PAGE_LEN].checked_sub(1)
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, index: usize) {
        let page = self.directory[index / PAGE_LEN] as usize;
        hardware::prefetch(self.pages.as_flattened(), page * PAGE_LEN + index % PAGE_LEN);
    }

    /// As `reader`, with no branch on what it finds: the id plus one, or 0. The index must be in range.
    #[inline(always)]
    pub(super) fn numbers(&self) -> impl Fn(usize) -> u32 {
        let (directory, pages) = (&self.directory[..], &self.pages[..]);
        #[inline(always)]
        move |index| pages[directory[index / PAGE_LEN] as usize][index % PAGE_LEN]
    }

    /// Where to write the id of `index`, plus one.
    #[inline(always)]
    pub(super) fn slot(&mut self, index: usize, memory: &mut Memory) -> Result<&mut u32, Halt> {
        let page = match self.directory[index / PAGE_LEN] {
            0 => self.add_page(index / PAGE_LEN, memory)?,
            page => page,
        };
        Ok(&mut self.pages[page as usize][index % PAGE_LEN])
    }

    #[inline(never)]
    fn add_page(&mut self, place: usize, memory: &mut Memory) -> Result<u32, Halt> {
        memory.reserve(&mut self.places, 1)?;
        memory.push(&mut self.pages, [0; PAGE_LEN])?;
        self.places.push(place);
        self.directory[place] = self.pages.len() as u32 - 1;
        Ok(self.directory[place])
    }

    /// Whether it has a place for each of `len` indices.
    pub(super) fn covers(&self, len: usize) -> bool {
        len.div_ceil(PAGE_LEN) <= self.directory.len()
    }

    /// Forgets the ids. The next search gets the same pages wherever its states lie, so they are still cached.
    #[inline]
    pub(super) fn clear(&mut self) {
        self.places.drain(..).for_each(|place| self.directory[place] = 0);
        self.pages.truncate(1);
    }

    pub(super) fn free(self, memory: &mut Memory) {
        memory.free(self.directory);
        memory.free(self.pages);
        memory.free(self.places);
    }
}
