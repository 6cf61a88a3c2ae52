//! The 18 turns of a face, and which of them are pointless after which.

use std::fmt;

/// Each face is three places from the one opposite.
pub(crate) const FACES: [char; 6] = ['U', 'R', 'F', 'D', 'L', 'B'];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Turn {
    face: u8,
    /// Clockwise, from 1 to 3.
    quarters: u8,
}

impl Turn {
    pub(crate) const COUNT: usize = 18;

    pub(crate) fn new(face: usize, quarters: usize) -> Self {
        Self { face: face as u8, quarters: quarters as u8 }
    }

    /// The turn that has this place in a table of turns. The first nine are those of U, R and F.
    #[inline]
    pub(crate) fn numbered(number: usize) -> Self {
        Self::new(number / 3, number % 3 + 1)
    }

    #[inline]
    pub(crate) fn number(self) -> usize {
        3 * self.face() + self.quarters() - 1
    }

    #[inline]
    pub(crate) fn face(self) -> usize {
        self.face.into()
    }

    #[inline]
    pub(crate) fn quarters(self) -> usize {
        self.quarters.into()
    }

    /// Two turns of a face are one or none. Opposite faces commute, so they are tried in one order only.
    #[inline]
    pub(crate) fn is_redundant_after(self, previous: Self) -> bool {
        self.face == previous.face || self.face + 3 == previous.face
    }
}

impl fmt::Debug for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", FACES[self.face()], ["", "2", "'"][self.quarters() - 1])
    }
}
