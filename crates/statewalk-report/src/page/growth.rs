//! How work grows with size. Every instance is on the curves, or in a group that says why it is not.

use serde::Serialize;
use statewalk::Guarantee;

use super::instance::Instance;
use super::work::Work;
use crate::text::{counted, grouped, shortened};

/// More sizes than this are pooled.
const MOST_POINTS: usize = 24;
const MOST_NAMES: usize = 20;

const NO_CURVES: &str =
    "There are no curves: they need instances of two sizes, or proved plans of two lengths.";

/// What `data.js` calls `Growth`.
#[derive(Serialize)]
pub(super) struct Growth<'p> {
    axis: &'p str,
    points: Vec<Point<'p>>,
    pub(super) apart: Vec<Group<'p>>,
    /// What the curves show, or why there are none.
    #[serde(skip)]
    pub(super) hint: String,
}

#[derive(Serialize)]
struct Point<'p> {
    least: usize,
    most: usize,
    instances: usize,
    work: Vec<Work<'p>>,
}

/// Instances that are kept off the curves.
#[derive(Serialize)]
pub(super) struct Group<'p> {
    #[serde(skip)]
    pub(super) heading: String,
    #[serde(skip)]
    pub(super) hint: String,
    work: Vec<Work<'p>>,
}

impl<'p> Growth<'p> {
    /// By `sizes`, which has an axis and a size for each instance. If they are all the same, it is by the
    /// length of a proved plan: any other says more of the strategy than of the instance.
    pub(super) fn of(instances: &'p [Instance], sizes: Option<(&'p str, &[usize])>) -> Self {
        let sizes =
            sizes.filter(|(_, sizes)| sizes.len() == instances.len() && sizes.iter().any(|&s| s != sizes[0]));
        let (mut sized, mut unsolvable, mut unproved) = (Vec::new(), Vec::new(), Vec::new());
        for (index, instance) in instances.iter().enumerate() {
            let size = sizes.map(|(_, sizes)| sizes[index]).or(instance.proved_steps.map(|(steps, _)| steps));
            match size {
                _ if instance.is_unsolvable => unsolvable.push(instance),
                Some(size) => sized.push((size, instance)),
                None => unproved.push(instance),
            }
        }
        let groups = [
            Group::new(
                &unsolvable,
                "with no plan",
                "Proving that there is no plan is other work than finding one.",
            ),
            Group::new(&unproved, "with no proved length", "No strategy proved a plan optimal or shortest."),
        ];
        let (points, is_pooled) = points(&mut sized);
        let drawn = sized.iter().filter(|(_, instance)| instance.begun().next().is_some()).count();
        let all = counted(instances.len(), "instance");
        let pooling =
            if is_pooled { " Neighbouring sizes are pooled, and labelled with their range." } else { "" };
        let hint = match points.len() {
            0 => NO_CURVES.into(),
            _ if drawn == instances.len() => format!("Medians at each size, of all {all}.{pooling}"),
            _ => format!("Medians at each size, of {} of the {all}.{pooling}", grouped(drawn)),
        };
        let axis = sizes.map_or_else(|| proved_axis(&sized), |(axis, _)| axis);
        Self { axis, points, apart: groups.into_iter().flatten().collect(), hint }
    }

    pub(super) fn has_curves(&self) -> bool {
        !self.points.is_empty()
    }
}

/// At least two points or none, and whether any pools several sizes.
fn points<'p>(sized: &mut [(usize, &'p Instance)]) -> (Vec<Point<'p>>, bool) {
    sized.sort_by_key(|&(size, _)| size);
    let by_size: Vec<_> = sized.chunk_by(|a, b| a.0 == b.0).collect();
    if by_size.len() < 2 {
        return (Vec::new(), false);
    }
    let point = |pool: &[&[(usize, &'p Instance)]]| Point {
        least: pool[0][0].0,
        most: pool[pool.len() - 1][0].0,
        instances: pool.iter().map(|sized| sized.len()).sum(),
        work: Work::medians(
            &pool.iter().copied().flatten().map(|&(_, instance)| instance).collect::<Vec<_>>(),
        ),
    };
    (by_size.chunks(by_size.len().div_ceil(MOST_POINTS)).map(point).collect(), by_size.len() > MOST_POINTS)
}

fn proved_axis(sized: &[(usize, &Instance)]) -> &'static str {
    let has =
        |proof| sized.iter().any(|(_, instance)| instance.proved_steps.is_some_and(|(_, by)| by == proof));
    match (has(Guarantee::Cheapest), has(Guarantee::FewestSteps)) {
        (_, true) if has(Guarantee::Best) => "steps in the best or shortest plan",
        (_, false) if has(Guarantee::Best) => "steps in the best plan",
        (true, true) => "steps in the cheapest or shortest plan",
        (true, false) => "steps in the cheapest plan",
        (false, _) => "steps in the shortest plan",
    }
}

impl<'p> Group<'p> {
    fn new(instances: &[&'p Instance], kind: &str, reason: &str) -> Option<Self> {
        let name = |instance: &&Instance| shortened(instance.table.title(), 40);
        let mut names: Vec<String> = instances.iter().take(MOST_NAMES).map(name).collect();
        names.extend(
            (instances.len() > MOST_NAMES)
                .then(|| format!("and {} more", grouped(instances.len() - MOST_NAMES))),
        );
        (!instances.is_empty()).then(|| Self {
            heading: format!("Kept apart: {} {kind}", counted(instances.len(), "instance")),
            hint: format!("{reason} These are the medians of {}.", names.join(", ")),
            work: Work::medians(instances),
        })
    }
}
