//! Outcomes, solutions and paths as data. A key with no value is left out.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::outcome::{Answer, Overestimate, Path, Solution, StopReason};
use crate::problem::Cost;

pub(crate) fn optional<M: SerializeMap>(
    map: &mut M,
    key: &str,
    value: Option<impl Serialize>,
) -> Result<(), M::Error> {
    value.map_or(Ok(()), |value| map.serialize_entry(key, &value))
}

/// As `cost` (for a reward, `value`), `steps`, `actions` and `states`.
impl<S: Serialize, A: Serialize, C: Cost + Serialize> Serialize for Path<S, A, C> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        let mut map = serializer.serialize_map(None)?;
        path_entries(&mut map, self)?;
        map.end()
    }
}

/// As the keys of its [`Path`], with `guarantee`, `factor` if that is `bounded`, and any `overestimated_state`.
impl<S: Serialize, A: Serialize, C: Cost + Serialize> Serialize for Solution<S, A, C> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        let mut map = serializer.serialize_map(None)?;
        solution_entries(&mut map, self)?;
        map.end()
    }
}

/// As `status` and `stats`, the keys of its [`Solution`], and those of `reason`, `lower_bound`,
/// `proof_needs_memory` and `partial_path` that it has. For a reward, the bound is `upper_bound`.
impl<S: Serialize, A: Serialize, C: Cost + Serialize> Serialize for Answer<S, A, C> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("status", self.status().name())?;
        optional(&mut map, "reason", self.stop_reason().map(StopReason::name))?;
        self.solution().map_or(Ok(()), |solution| solution_entries(&mut map, solution))?;
        optional(&mut map, if C::IS_REWARD { "upper_bound" } else { "lower_bound" }, self.lower_bound())?;
        optional(&mut map, "proof_needs_memory", self.proof_needs_memory().then_some(true))?;
        optional(&mut map, "partial_path", self.partial_path())?;
        map.serialize_entry("stats", &self.stats())?;
        map.end()
    }
}

fn solution_entries<M: SerializeMap, S: Serialize, A: Serialize, C: Cost + Serialize>(
    map: &mut M,
    solution: &Solution<S, A, C>,
) -> Result<(), M::Error> {
    map.serialize_entry("guarantee", solution.guarantee().name())?;
    optional(map, "factor", solution.guarantee().factor())?;
    optional(map, "overestimated_state", solution.overestimate().map(Overestimate::state))?;
    path_entries(map, solution.path())
}

fn path_entries<M: SerializeMap, S: Serialize, A: Serialize, C: Cost + Serialize>(
    map: &mut M,
    path: &Path<S, A, C>,
) -> Result<(), M::Error> {
    map.serialize_entry(if C::IS_REWARD { "value" } else { "cost" }, &path.cost())?;
    map.serialize_entry("steps", &path.actions().len())?;
    map.serialize_entry("actions", path.actions())?;
    map.serialize_entry("states", path.states())
}
