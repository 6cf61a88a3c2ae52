//! The store of a search by cost on a ranked problem: a cost and a parent for each index, and no states.

use super::dense::{allowance, allowed_from, repaid_from};
use super::pages::{Pages, directory_bytes};
use crate::meter::Memory;
use crate::outcome::Result;
use crate::problem::{Cost, SearchProblem};
use crate::store::{Id, Link, NO_PARENT, Table, hash};

/// The parent of an index that has not been reached.
pub(crate) const UNSEEN: Id = NO_PARENT - 1;

/// How the links are stored. It is no enum, since a loop is compiled once for each, by a constant parameter.
pub(crate) type Layout = u8;
/// For a search that is short, or whose indices lie far apart.
pub(crate) const HASHED: Layout = 0;
pub(crate) const PAGED: Layout = 1;
/// One array, if that is small. It saves a tenth of the time.
pub(crate) const FLAT: Layout = 2;

/// Whether `problem` is ranked, and its indices can serve as ids.
#[inline(always)]
pub(crate) fn fits_ranks<P: SearchProblem>(problem: &P) -> bool {
    P::IS_RANKED && problem.dense_len().is_some_and(|len| len <= UNSEEN as usize)
}

/// It changes its layout as the search grows, which changes no order. Methods that take a `LAYOUT` must be told the
/// current one.
pub(crate) struct RankTree<C> {
    hashed: Table<Id, Link<C>>,
    pages: Option<Pages<Link<C>>>,
    flat: Vec<Link<C>>,
    /// The number of indices that have been reached. Whoever fills a `slot` counts it.
    pub(crate) len: usize,
    /// The `len` from which to `choose` again.
    pub(crate) choice_holds_until: usize,
    is_reused: bool,
}

impl<C> Default for RankTree<C> {
    fn default() -> Self {
        let (hashed, flat) = Default::default();
        Self { hashed, pages: None, flat, len: 0, choice_holds_until: 0, is_reused: false }
    }
}

impl<C: Cost> RankTree<C> {
    #[inline(always)]
    fn blank() -> Link<C> {
        Link { parent: UNSEEN, record: C::zero() }
    }

    #[inline(always)]
    pub(crate) fn layout(&self) -> Layout {
        match self.pages {
            Some(_) => PAGED,
            None if self.flat.is_empty() => HASHED,
            None => FLAT,
        }
    }

    /// A look-up that keeps the arrays' addresses in registers.
    #[inline(always)]
    pub(crate) fn reader<const LAYOUT: Layout>(&self) -> impl Fn(usize) -> Link<C> + use<'_, LAYOUT, C> {
        let (paged, flat) =
            ((LAYOUT == PAGED).then(|| self.pages.as_ref().expect("it is paged").values()), &self.flat[..]);
        #[inline(always)]
        move |index| match &paged {
            Some(link_at) if LAYOUT == PAGED => link_at(index),
            _ if LAYOUT == FLAT => flat[index],
            _ => self
                .hashed
                .find(hash(&(index as Id)), &(index as Id))
                .map_or(Self::blank(), |id| self.hashed.values()[id as usize]),
        }
    }

    /// Whether a path to an index at a cost may be the first or the cheapest, with no branch on what it finds. A hashed
    /// one always may, and its slot starts loading. An index that is not below `size` gives `None`.
    #[inline(always)]
    pub(crate) fn screen<const LAYOUT: Layout>(
        &self,
        size: usize,
    ) -> impl Fn(usize, C) -> Option<bool> + use<'_, LAYOUT, C> {
        // The array's own length spares a second test.
        let (link_at, size) = (self.reader::<LAYOUT>(), if LAYOUT == FLAT { self.flat.len() } else { size });
        #[inline(always)]
        move |index, cost| {
            if index >= size {
                return None;
            } else if LAYOUT == HASHED {
                self.hashed.prefetch_slot(hash(&(index as Id)));
            }
            Some(LAYOUT == HASHED || (link_at(index).parent == UNSEEN) | cost.precedes(link_at(index).record))
        }
    }

    /// Where to write the link of `index`, whose parent is `UNSEEN` if it is new.
    #[inline(always)]
    pub(crate) fn slot<const LAYOUT: Layout>(
        &mut self,
        index: Id,
        memory: &mut Memory,
    ) -> Result<&mut Link<C>> {
        match LAYOUT {
            FLAT => Ok(&mut self.flat[index as usize]),
            PAGED => self.pages.as_mut().expect("it is paged").slot(index as usize, memory),
            _ => {
                self.hashed.reserve(1, memory)?;
                let id = self.hashed.find(hash(&index), &index).unwrap_or_else(|vacancy| {
                    self.hashed.insert(vacancy, hash(&index), index, Self::blank());
                    self.hashed.len() as Id - 1
                });
                Ok(self.hashed.value_mut(id))
            }
        }
    }

    /// The link of `index`, in any layout.
    pub(crate) fn link(&self, index: Id) -> Link<C> {
        match self.layout() {
            FLAT => self.reader::<FLAT>()(index as usize),
            PAGED => self.reader::<PAGED>()(index as usize),
            _ => self.reader::<HASHED>()(index as usize),
        }
    }

    /// `index`, its parent, and so on up to a start.
    pub(crate) fn ancestors(&self, index: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(index), |&index| Some(self.link(index).parent).filter(|&it| it < UNSEEN))
    }

    /// The indices that have been reached, with their links.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (usize, Link<C>)> {
        let indices = self.hashed.states().iter().map(|&index| index as usize);
        let hashed = indices.zip(self.hashed.values().iter().copied());
        let arrays = self.pages.iter().flat_map(Pages::iter).chain(self.flat.iter().copied().enumerate());
        arrays.chain(hashed).filter(|(_, link)| link.parent != UNSEEN)
    }

    /// Chooses the layout for a ranking of `size`. Without memory for another, the current one still works.
    #[cold]
    pub(crate) fn choose(&mut self, size: usize, memory: &mut Memory) {
        self.pages.take_if(|pages| !pages.covers(size)).into_iter().for_each(|pages| pages.free(memory));
        // Reused tables are never flat, since clearing them would take a short query longer than its search. Nor can a
        // frame wait for the array to be filled.
        let flat_bytes = size.saturating_mul(size_of::<Link<C>>());
        let flat_from = if self.is_reused || memory.frame_end.is_some() || flat_bytes > allowance(0, memory) {
            usize::MAX
        } else {
            repaid_from(flat_bytes)
        };
        self.choice_holds_until = if self.len < flat_from {
            self.choose_pages(size, memory).min(flat_from)
        } else {
            self.flatten(size, memory).map_or_else(|_| self.choose_pages(size, memory), |()| usize::MAX)
        };
    }

    fn flatten(&mut self, size: usize, memory: &mut Memory) -> Result {
        let mut flat = Vec::new();
        memory.reserve(&mut flat, size)?;
        flat.resize(size, Self::blank());
        self.iter().for_each(|(index, link)| flat[index] = link);
        self.pages.take().into_iter().for_each(|pages| pages.free(memory));
        std::mem::take(&mut self.hashed).free(|_| 0, memory);
        self.flat = flat;
        Ok(())
    }

    /// Chooses between hashing and pages, and returns the `len` up to which that holds.
    fn choose_pages(&mut self, size: usize, memory: &mut Memory) -> usize {
        if self.pages.is_none() {
            let bytes = directory_bytes(size);
            let paged_from =
                allowed_from(bytes, memory).max(if self.is_reused { 0 } else { repaid_from(bytes) });
            if self.len < paged_from {
                return paged_from;
            }
            self.pages = Pages::filled(size, Self::blank(), (self.iter().map(Ok), self.len), memory).ok();
            if self.pages.is_some() {
                std::mem::take(&mut self.hashed).free(|_| 0, memory);
            }
        }
        let spare = self.pages.as_ref().map_or(0, |pages| pages.spare_capacity(self.len, memory));
        if spare > 0 {
            return self.len.saturating_add(spare);
        }
        if self.pages.is_some()
            && self.hashed.reserve(self.len, memory).is_ok()
            && let Some(pages) = self.pages.take()
        {
            for (index, link) in pages.iter().filter(|(_, link)| link.parent != UNSEEN) {
                self.slot::<HASHED>(index as Id, memory).into_iter().for_each(|slot| *slot = link);
            }
            pages.free(memory);
        }
        // Far enough ahead for the failed tries to cost little.
        self.len.saturating_mul(4) + 64
    }

    /// Forgets the links, and keeps the capacity.
    pub(crate) fn clear(&mut self, memory: &mut Memory) {
        memory.free(std::mem::take(&mut self.flat));
        self.pages.iter_mut().for_each(Pages::clear);
        self.hashed.reset(memory);
        (self.len, self.choice_holds_until, self.is_reused) = (0, 0, true);
    }
}
