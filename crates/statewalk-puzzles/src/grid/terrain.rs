//! The kinds of cell on a map.

/// What covers a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Terrain {
    /// Connects to ground.
    Ground,
    /// Connects to water only.
    Water,
    /// Cannot be entered.
    Blocked,
}
