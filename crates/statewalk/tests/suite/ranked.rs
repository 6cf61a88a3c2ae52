//! A problem that is indexed by a ranking gives the answers of the plain one, and a false ranking is an error.

use proptest::prelude::*;
use statewalk::index::{IndexedBy, Ranking};
use statewalk::prelude::*;

use crate::graphs::{mix, seeded};
use crate::strategies::{CHEAPEST, STORELESS, with_threads};

/// A row, a column, and the charge that is left.
pub(crate) type Drone = [usize; 3];

const FULL: usize = 2;

/// A flight uses charge, and a drone can charge anywhere. Some cells are closed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sky {
    pub(crate) side: usize,
    pub(crate) seed: u64,
    /// Steps cost less than this.
    pub(crate) costs: u64,
}

impl Sky {
    fn cost(&self, from: &Drone, to: &Drone) -> u32 {
        (mix(from.iter().chain(to).fold(self.seed, |seed, &field| mix(seed) + field as u64)) % self.costs)
            as u32
    }

    fn is_open(&self, [row, column, _]: Drone) -> bool {
        row.max(column) < self.side
            && (row == column || !mix(self.seed + (row * self.side + column) as u64).is_multiple_of(9))
    }

    fn around(&self, [row, column, _]: Drone, charge: usize) -> impl Iterator<Item = Drone> {
        let cells = [
            (row + 1, column),
            (row, column + 1),
            (row.wrapping_sub(1), column),
            (row, column.wrapping_sub(1)),
        ];
        cells.into_iter().map(move |(row, column)| [row, column, charge]).filter(|&next| self.is_open(next))
    }

    /// With a ranking that is `spare` times as wide as the map.
    pub(crate) fn indexed(self, spare: usize) -> Indexed {
        let same: (fn(&Drone) -> Drone, fn(Drone) -> Drone) = (|&drone| drone, |drone| drone);
        self.indexed_by(Fields::new([self.side, self.side * spare, FULL + 1], same.0, same.1).unwrap())
    }
}

pub(crate) type Indexed = IndexedBy<Sky, Fields<3, fn(&Drone) -> Drone, fn(Drone) -> Drone>>;

impl SearchProblem for Sky {
    type State = Drone;
    type Action = Drone;
    type Cost = u32;

    fn start(&self) -> Drone {
        [0, 0, 0]
    }

    fn is_goal(&self, drone: &Drone) -> bool {
        *drone == [self.side - 1, self.side - 1, 0]
    }

    fn successors(&self, &drone @ [row, column, charge]: &Drone, mut emit: impl FnMut(Drone, Drone, u32)) {
        let flights = charge.checked_sub(1).into_iter().flat_map(|left| self.around(drone, left));
        for next in flights.chain((charge < FULL).then_some([row, column, charge + 1])) {
            emit(next, next, self.cost(&drone, &next));
        }
    }
}

impl Reversible for Sky {
    fn goals(&self, mut emit: impl FnMut(Drone)) {
        emit([self.side - 1, self.side - 1, 0]);
    }

    fn predecessors(&self, &drone @ [row, column, charge]: &Drone, mut emit: impl FnMut(Drone, Drone, u32)) {
        let flights = self.around(drone, charge + 1).filter(|_| charge < FULL);
        for before in flights.chain(charge.checked_sub(1).map(|less| [row, column, less])) {
            emit(drone, before, self.cost(&before, &drone));
        }
    }
}

/// The cheapest step, in every other row: admissible, and seldom consistent.
fn last_step(sky: &Indexed, drone: &Drone) -> u32 {
    let mut least = u32::MAX;
    sky.successors(drone, |_, _, cost| least = least.min(cost));
    if sky.is_goal(drone) || least == u32::MAX || drone[0].is_multiple_of(2) { 0 } else { least }
}

fn sky(sides: std::ops::Range<usize>) -> impl Strategy<Value = Sky> {
    // Free steps, small buckets, more buckets, and costs that no bucket takes.
    (sides, 0..1000_u64, prop::sample::select(vec![2, 9, 200, 100_000])).prop_map(|(side, seed, costs)| Sky {
        side,
        seed,
        costs,
    })
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn every_strategy_takes_a_ranking(sky in sky(1..6)) {
        let (cheapest, shortest) = (Dijkstra::new().solve(&sky)?, Bfs::new().solve(&sky)?);
        for (name, strategy) in with_threads(&[&STORELESS[..], &["zero-one-bfs", "beam"]].concat(), last_step) {
            let outcome = strategy.solve(&sky.indexed(1))?;
            prop_assert_eq!(outcome.status(), cheapest.status(), "{}", name);
            let Some(plan) = outcome.solution() else { continue };
            prop_assert_eq!(verify(&sky, plan.actions()).unwrap().cost(), plan.cost());
            prop_assert!(!CHEAPEST.contains(&name) || outcome.cost() == cheapest.cost(), "{}", name);
            prop_assert!(name != "bfs" || plan.actions().len() == shortest.solution().unwrap().actions().len());
        }
    }

    /// The rankings suit one array, pages, hashed indices, and hashed states.
    #[test]
    fn reuse_pausing_and_the_size_of_a_ranking_change_no_answer(skies in [sky(1..40), sky(20..40)]) {
        for name in ["bfs", "dijkstra", "astar"] {
            let strategy = || with_threads(&[], last_step).into_iter().find(|it| it.0 == name).unwrap().1;
            let mut searcher = Searcher::new(strategy());
            for (sky, spare) in skies.into_iter().flat_map(|sky| [1, 300, 500_000, 1 << 40].map(|spare| (sky, spare))) {
                let problem = sky.indexed(spare);
                let whole = strategy().solve(&problem)?;
                prop_assert!(name == "bfs" || whole.cost() == Dijkstra::new().solve(&sky)?.cost());
                prop_assert!(whole.stats().peak_bytes() < 8 << 20);
                let (mut run, frame) = (searcher.begin(&problem), Limits::new().expanded(1 + sky.seed % 50));
                let paused = std::iter::repeat_with(|| run.step(&frame).unwrap()).flatten().next().unwrap();
                searcher.recycle(run);
                let gist = |it: &Outcome<Sky>| (it.solution().map(|plan| plan.states().to_vec()), it.stats().expanded());
                prop_assert_eq!(gist(&paused), gist(&whole), "{} with {}", name, spare);
                let mut run = Run::new(&strategy(), &problem);
                let mut limits = (0..).map(|step| Limits::new().memory(step * 700));
                let starved = limits.find_map(|it| Some(run.resume(&it).unwrap()).filter(|it| it.stop_reason().is_none()));
                prop_assert!(name == "bfs" || starved.unwrap().cost() == whole.cost());
            }
        }
    }

    #[test]
    fn distances_and_flow_fields_agree_with_hashed_ones(sky in sky(1..40)) {
        let indexed = sky.indexed(1);
        let (plain, dense) = (Explorer::new(&sky).distances()?.into_found(), Explorer::new(&indexed).distances()?.into_found());
        prop_assert!(plain.len() == dense.len() && plain.iter().all(|(drone, cost)| dense.get(drone) == Some(cost)));
        let field = Explorer::new(&indexed).flow_field()?.into_found();
        prop_assert_eq!(field.cost(&sky.start()), Dijkstra::new().solve(&sky)?.cost());
    }
}

#[test]
fn a_ranked_search_takes_few_bytes_for_a_state() {
    let sky = Sky { side: 150, seed: 1, costs: 9 };
    let bytes_each = |stats: statewalk::Stats| stats.peak_bytes() / stats.stored();
    assert!(bytes_each(Dijkstra::new().solve(&sky).unwrap().stats()) > 40);
    assert!(bytes_each(Dijkstra::new().solve(&sky.indexed(1)).unwrap().stats()) <= 16);
    assert!(bytes_each(Bfs::new().solve(&sky.indexed(1)).unwrap().stats()) <= 16);
}

#[test]
fn an_observer_sees_real_states() {
    let problem = Sky { side: 5, seed: 1, costs: 9 }.indexed(1);
    for (name, strategy) in
        with_threads(&[], last_step).into_iter().take(4).filter(|it| it.0 != "zero-one-bfs")
    {
        let mut seen = Vec::new();
        let outcome = strategy.solve_observed(
            &problem,
            &Limits::new(),
            &mut Observer::new().on_expand(|&it| seen.push(it)),
        );
        assert_eq!((seen[0], seen.len() as u64), ([0, 0, 0], outcome.unwrap().stats().expanded()), "{name}");
    }
}

/// The messages of the three searches that store indices, and of one that stores states.
fn faults(ranking: impl Ranking<Item = Drone>) -> [String; 4] {
    let problem = Sky { side: 6, seed: 1, costs: 9 }.indexed_by(ranking);
    let zero = heuristic::Zero::new();
    [
        Bfs::new().solve(&problem),
        Dijkstra::new().solve(&problem),
        AStar::new(zero).solve(&problem),
        Dfs::new().solve(&problem),
    ]
    .map(|result| result.unwrap_err().to_string())
}

#[test]
fn a_field_out_of_range_or_a_false_way_back_is_an_error_that_names_the_state() {
    type Closures = (fn(&Drone) -> Drone, fn(Drone) -> Drone);
    let fields = |sizes, (to, back): Closures| Fields::new(sizes, to, back).unwrap();
    for message in faults(fields([6, 6, 2], (|&it| it, |it| it))) {
        assert!(
            message.contains("2 is not below its size of 2") && message.contains("the state (3, "),
            "{message}"
        );
    }
    let false_ways: [Closures; 2] =
        [(|&it| it, |[row, column, charge]| [column, row, charge]), (|it| [it[0], it[1], 0], |it| it)];
    for message in false_ways.into_iter().flat_map(|closures| faults(fields([6, 6, 3], closures))) {
        assert!(message.contains("the way back"), "{message}");
    }
}

#[test]
fn a_ranking_of_your_own_that_forgets_a_field_is_an_error() {
    #[derive(Clone)]
    struct Forgetful;

    impl Ranking for Forgetful {
        type Item = Drone;

        fn size(&self) -> usize {
            36
        }

        fn rank(&self, drone: &Drone) -> usize {
            drone[0] * 6 + drone[1]
        }

        fn unrank(&self, index: usize) -> Drone {
            [index / 6, index % 6, 0]
        }
    }

    for message in faults(Forgetful) {
        assert!(message.contains("gives back") || message.contains("share the dense index"), "{message}");
    }
}

#[test]
fn overflows_invalid_costs_and_overestimates_are_noticed_on_ranks() {
    let line = |step: i8, goal| {
        FnProblem::weighted(0, move |&n: &usize| (n < 9).then_some((n + 1, step)), move |&n| n == goal)
            .indexed_by(..10)
    };
    assert_eq!(Dijkstra::new().solve(&line(127, 1)).unwrap().cost(), Some(127));
    assert_eq!(Dijkstra::new().solve(&line(100, 2)).unwrap_err(), SearchError::CostOverflow);
    assert_eq!(Dijkstra::new().solve(&line(-1, 2)).unwrap_err(), SearchError::InvalidCost);
    let too_high = AStar::new(heuristic::from_state(|&n: &usize| 5 * n.abs_diff(3) as i8));
    assert_eq!(too_high.solve(&line(1, 3)).unwrap().solution().unwrap().guarantee(), Guarantee::None);
    assert_eq!(too_high.solve(&line(1, 99)).unwrap().nearest_path().unwrap().end(), &3);
}

#[test]
fn unranking_is_exact_at_the_top_of_a_huge_ranking() {
    for sizes in [[3, 65_537, 65_521], [1, 7, 1 << 31], [(1 << 30) + 1, 3, (1 << 31) - 1]] {
        let fields = Fields::new(sizes, |&it: &Drone| it, |it| it).unwrap();
        for index in (1..2000)
            .map(|back| fields.size() - back * 1_000_003 % fields.size() - 1)
            .chain([fields.size() - 1])
        {
            assert_eq!(fields.rank(&fields.unrank(index)), index);
        }
    }
}
