//! The store of a search by cost on a ranked problem: a cost and a parent for each index, and no states.

use super::dense::{allowed_from, repaid_from};
use super::pages::{Pages, directory_bytes};
use crate::meter::Memory;
use crate::outcome::Halt;
use crate::problem::{Cost, SearchProblem};
use crate::store::{Id, Link, NO_PARENT, Table, hash};

/// The parent of an index that has not been reached.
pub(crate) const UNSEEN: Id = NO_PARENT - 1;

/// Whether `problem` is ranked, and its indices can serve as ids.
#[inline(always)]
pub(crate) fn fits_ranks<P: SearchProblem>(problem: &P) -> bool {
    P::IS_RANKED && problem.dense_len().is_some_and(|len| len <= UNSEEN as usize)
}

/// It hashes the indices until pages repay, and again if they lie too far apart. That choice changes no search's order.
/// The methods that take `PAGED` are compiled once for each, and must be told what `is_paged` says.
pub(crate) struct RankTree<C> {
    hashed: Table<Id, Link<C>>,
    pages: Option<Pages<Link<C>>>,
    /// The number of indices that have been reached. Whoever fills a slot counts it.
    pub(crate) len: usize,
    /// The `len` from which to `choose` again.
    pub(crate) choice_holds_until: usize,
    is_reused: bool,
}

impl<C: Cost> RankTree<C> {
    pub(crate) fn new() -> Self {
        Self { hashed: Table::default(), pages: None, len: 0, choice_holds_until: 0, is_reused: false }
    }

    #[inline(always)]
    fn blank() -> Link<C> {
        Link { parent: UNSEEN, record: C::zero() }
    }

    #[inline(always)]
    pub(crate) fn is_paged(&self) -> bool {
        self.pages.is_some()
    }

    #[inline(always)]
    pub(crate) fn get<const PAGED: bool>(&self, index: Id) -> Link<C> {
        match &self.pages {
            Some(pages) if PAGED => pages.values()(index as usize),
            None if PAGED => unreachable!("it is paged"),
            _ => self
                .hashed
                .find(hash(&index), &index)
                .map_or(Self::blank(), |id| self.hashed.values()[id as usize]),
        }
    }

    /// A look-up for screening steps, with no branch on what it finds. An index beyond the pages gives `None`. A hashed
    /// one seems unseen, and its slot starts loading.
    #[inline(always)]
    pub(crate) fn screen<const PAGED: bool>(&self) -> impl Fn(usize) -> Option<Link<C>> + use<'_, PAGED, C> {
        let link_at = PAGED.then(|| self.pages.as_ref().expect("it is paged").checked_values());
        #[inline(always)]
        move |index| match &link_at {
            Some(link_at) if PAGED => link_at(index),
            _ => {
                self.hashed.prefetch_slot(hash(&(index as Id)));
                Some(Self::blank())
            }
        }
    }

    /// Where to write the link of `index`, whose parent is `UNSEEN` if it is new.
    #[inline(always)]
    pub(crate) fn slot<const PAGED: bool>(
        &mut self,
        index: Id,
        memory: &mut Memory,
    ) -> Result<&mut Link<C>, Halt> {
        if PAGED {
            return self.pages.as_mut().expect("it is paged").slot(index as usize, memory);
        }
        self.hashed.reserve(1, memory)?;
        let id = self.hashed.find(hash(&index), &index).unwrap_or_else(|vacancy| {
            self.hashed.insert(vacancy, hash(&index), index, Self::blank());
            self.hashed.len() as Id - 1
        });
        Ok(self.hashed.value_mut(id))
    }

    /// As `get`, for code that is compiled once.
    pub(crate) fn link(&self, index: Id) -> Link<C> {
        if self.is_paged() { self.get::<true>(index) } else { self.get::<false>(index) }
    }

    /// `index`, its parent, and so on up to a start.
    pub(crate) fn ancestors(&self, index: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(index), |&index| Some(self.link(index).parent).filter(|&it| it < UNSEEN))
    }

    /// The indices that have been reached, with their links.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (Id, Link<C>)> {
        let paged = self.pages.iter().flat_map(Pages::iter).map(|(index, link)| (index as Id, link));
        let hashed = self.hashed.states().iter().copied().zip(self.hashed.values().iter().copied());
        paged.chain(hashed).filter(|(_, link)| link.parent != UNSEEN)
    }

    /// Chooses between hashing and pages, for a ranking of `size`. Without memory for the one, the other still works.
    #[cold]
    pub(crate) fn choose(&mut self, size: usize, memory: &mut Memory) {
        self.pages.take_if(|pages| !pages.covers(size)).into_iter().for_each(|pages| pages.free(memory));
        if self.pages.is_none() {
            let bytes = directory_bytes(size);
            self.choice_holds_until =
                allowed_from(bytes, memory).max(if self.is_reused { 0 } else { repaid_from(bytes) });
            if self.len < self.choice_holds_until {
                return;
            }
            let links = self.iter().map(|(index, link)| Ok((index as usize, link)));
            self.pages = Pages::filled(size, Self::blank(), (links, self.len), memory).ok();
            if self.pages.is_some() {
                std::mem::take(&mut self.hashed).free(|_| 0, memory);
            }
        }
        let spare = self.pages.as_ref().map_or(0, |pages| pages.spare_capacity(self.len, memory));
        if spare == 0 {
            self.hash_pages(memory);
        }
        // After a failed try, far enough ahead for the next to cost little.
        self.choice_holds_until = self.len.saturating_add(if spare == 0 { 3 * self.len + 64 } else { spare });
    }

    fn hash_pages(&mut self, memory: &mut Memory) {
        if self.is_paged()
            && self.hashed.reserve(self.len, memory).is_ok()
            && let Some(pages) = self.pages.take()
        {
            for (index, link) in pages.iter().filter(|(_, link)| link.parent != UNSEEN) {
                let index = index as Id;
                if let Err(vacancy) = self.hashed.find(hash(&index), &index) {
                    self.hashed.insert(vacancy, hash(&index), index, link);
                }
            }
            pages.free(memory);
        }
    }

    /// Forgets the links, and keeps the capacity.
    pub(crate) fn clear(&mut self, memory: &mut Memory) {
        match &mut self.pages {
            Some(pages) => pages.clear(),
            None => self.hashed.reset(memory),
        }
        (self.len, self.choice_holds_until, self.is_reused) = (0, 0, true);
    }
}
