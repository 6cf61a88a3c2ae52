//! Outcomes, solutions and paths as data. A key with no value is left out.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::cost::Cost;
use crate::outcome::Outcome;
use crate::overestimate::Overestimate;
use crate::path::Path;
use crate::problem::SearchProblem;
use crate::solution::Solution;
use crate::stop_reason::StopReason;

pub(crate) fn optional<M: SerializeMap>(
    map: &mut M,
    key: &str,
    value: Option<impl Serialize>,
) -> Result<(), M::Error> {
    value.map_or(Ok(()), |value| map.serialize_entry(key, &value))
}

/// As `cost` (for a reward, `value`), `steps`, `actions` and `states`.
impl<P: SearchProblem<State: Serialize, Action: Serialize, Cost: Serialize>> Serialize for Path<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        path_entries(&mut map, self)?;
        map.end()
    }
}

/// As the keys of its [`Path`], with `guarantee`, `factor` if that is `bounded`, and any `overestimated_state`.
impl<P: SearchProblem<State: Serialize, Action: Serialize, Cost: Serialize>> Serialize for Solution<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        solution_entries(&mut map, self)?;
        map.end()
    }
}

/// As `status` and `stats`, the keys of its [`Solution`], and those of `reason`, `lower_bound` and `partial_path`
/// that it has. For a reward, the bound is `upper_bound`.
impl<P: SearchProblem<State: Serialize, Action: Serialize, Cost: Serialize>> Serialize for Outcome<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("status", self.status().name())?;
        optional(&mut map, "reason", self.stop_reason().map(StopReason::name))?;
        self.solution().map_or(Ok(()), |solution| solution_entries(&mut map, solution))?;
        optional(
            &mut map,
            if P::Cost::IS_REWARD { "upper_bound" } else { "lower_bound" },
            self.lower_bound(),
        )?;
        optional(&mut map, "partial_path", self.partial_path())?;
        map.serialize_entry("stats", &self.stats())?;
        map.end()
    }
}

fn solution_entries<M: SerializeMap, P>(map: &mut M, solution: &Solution<P>) -> Result<(), M::Error>
where
    P: SearchProblem<State: Serialize, Action: Serialize, Cost: Serialize>,
{
    map.serialize_entry("guarantee", solution.guarantee().name())?;
    optional(map, "factor", solution.guarantee().factor())?;
    optional(map, "overestimated_state", solution.overestimate().map(Overestimate::state))?;
    path_entries(map, solution.path())
}

fn path_entries<M: SerializeMap, P>(map: &mut M, path: &Path<P>) -> Result<(), M::Error>
where
    P: SearchProblem<State: Serialize, Action: Serialize, Cost: Serialize>,
{
    map.serialize_entry(if P::Cost::IS_REWARD { "value" } else { "cost" }, &path.cost())?;
    map.serialize_entry("steps", &path.actions().len())?;
    map.serialize_entry("actions", path.actions())?;
    map.serialize_entry("states", path.states())
}
