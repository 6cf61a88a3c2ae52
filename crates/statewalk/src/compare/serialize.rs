//! Reports as data. A key with no value is left out.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::{Conflict, Report, Row, Summary};
use crate::outcome::{Guarantee, Status, StopReason, optional};
use crate::problem::Cost;

/// As a list of rows.
impl<C: Cost + Serialize> Serialize for Report<C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows())
    }
}

/// As `instance`, `strategy`, `status`, `stats`, `runs`, `spread_seconds` and `setup_seconds`, and those of
/// `reason`, `error`, `cost`, `best_cost`, `lower_bound`, `steps`, `guarantee`, `factor` and `conflict` that
/// it has. For a reward, the three costs are `value`, `best_value` and `upper_bound`.
impl<C: Cost + Serialize> Serialize for Row<C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("instance", self.instance())?;
        map.serialize_entry("strategy", self.strategy())?;
        map.serialize_entry("status", self.status_name())?;
        optional(&mut map, "reason", self.status().and_then(Status::stop_reason).map(StopReason::name))?;
        optional(&mut map, "error", self.error().map(ToString::to_string))?;
        let [cost, best, bound] = if C::IS_REWARD {
            ["value", "best_value", "upper_bound"]
        } else {
            ["cost", "best_cost", "lower_bound"]
        };
        optional(&mut map, cost, self.cost())?;
        optional(&mut map, best, self.best_cost())?;
        optional(&mut map, bound, self.lower_bound())?;
        optional(&mut map, "steps", self.steps())?;
        optional(&mut map, "guarantee", self.guarantee().map(Guarantee::name))?;
        optional(&mut map, "factor", self.guarantee().and_then(Guarantee::factor))?;
        optional(&mut map, "conflict", self.conflict())?;
        map.serialize_entry("stats", &self.stats())?;
        map.serialize_entry("runs", &self.runs())?;
        map.serialize_entry("spread_seconds", &self.spread().as_secs_f64())?;
        map.serialize_entry("setup_seconds", &self.setup().as_secs_f64())?;
        map.end()
    }
}

/// As `kind` and `disproved_by`.
impl Serialize for Conflict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([("kind", self.kind().name()), ("disproved_by", self.disproved_by())])
    }
}

/// As `strategy`, `instances`, `solved`, `unsolvable`, `stopped`, `errors`, `conflicts`, `best`, `expanded`,
/// `peak_bytes` and `seconds`.
impl<C: Clone> Serialize for Summary<'_, C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(11))?;
        map.serialize_entry("strategy", self.strategy())?;
        map.serialize_entry("instances", &self.rows().len())?;
        map.serialize_entry("solved", &self.solved())?;
        map.serialize_entry("unsolvable", &self.unsolvable())?;
        map.serialize_entry("stopped", &self.stopped())?;
        map.serialize_entry("errors", &self.errors())?;
        map.serialize_entry("conflicts", &self.conflicts())?;
        map.serialize_entry("best", &self.best())?;
        map.serialize_entry("expanded", &self.expanded())?;
        map.serialize_entry("peak_bytes", &self.peak_bytes())?;
        map.serialize_entry("seconds", &self.elapsed().as_secs_f64())?;
        map.end()
    }
}
