//! Turns an order of cleaning into a plan, one step at a time.

use std::cmp::Ordering;

use statewalk::{Halt, Meter, Path, PathOf, SearchError, SearchProblem};

use super::flood::Flood;
use super::floor::{Floor, Spot};
use super::{Command, Robot, State};
use crate::direction::Direction;

const STEP_BYTES: usize = size_of::<State>() + size_of::<Command>();

pub(super) struct Walker {
    path: PathOf<Robot>,
    /// What `path` has been charged.
    bytes: usize,
    routes: Flood,
    /// The cell that `routes` lead to.
    destination: Option<Spot>,
}

impl Walker {
    pub(super) fn new(robot: &Robot) -> Self {
        Self { path: Path::new(robot.start()), bytes: 0, routes: Flood::default(), destination: None }
    }

    pub(super) fn path(&self) -> &PathOf<Robot> {
        &self.path
    }

    /// Hands over the plan with the bytes that it has been charged, and goes back to the start.
    pub(super) fn finish(&mut self, robot: &Robot) -> (PathOf<Robot>, usize) {
        (std::mem::replace(&mut self.path, Path::new(robot.start())), std::mem::take(&mut self.bytes))
    }

    /// Cleans the dirt in `order`, and [finishes](Self::finish). After a halt, call it again with the same order.
    pub(super) fn clean_all(
        &mut self,
        robot: &Robot,
        order: &[u32],
        meter: &mut Meter<'_, State>,
    ) -> Result<(PathOf<Robot>, usize), Halt> {
        for &number in &order[order.len() - self.path.end().dirt_left()..] {
            self.clean(robot, robot.site.dirt[number as usize], meter)?;
        }
        Ok(self.finish(robot))
    }

    /// Walks to `dirt` by a shortest route, and cleans there. After a halt, call it again with the same `dirt`.
    pub(super) fn clean(
        &mut self,
        robot: &Robot,
        dirt: Spot,
        meter: &mut Meter<'_, State>,
    ) -> Result<(), Halt> {
        while self.path.end().spot() != dirt {
            let direction = self.heading(&robot.site.floor, dirt, meter)?;
            let next = self.path.end().at(self.path.end().spot().shifted(direction));
            self.step(Command::Move(direction), next, 1, meter)?;
        }
        let number = robot.site.dirt_number(dirt).ok_or(SearchError::BrokenPath)?;
        self.destination = None;
        self.step(Command::Clean, self.path.end().toggled(number), robot.cleaning(1), meter)
    }

    fn heading(
        &mut self,
        floor: &Floor,
        dirt: Spot,
        meter: &mut Meter<'_, State>,
    ) -> Result<Direction, Halt> {
        let here = self.path.end().spot();
        if floor.is_open {
            return Ok(match dirt.row.cmp(&here.row) {
                Ordering::Less => Direction::Up,
                Ordering::Greater => Direction::Down,
                Ordering::Equal if dirt.column < here.column => Direction::Left,
                Ordering::Equal => Direction::Right,
            });
        }
        if self.destination != Some(dirt) {
            self.routes.reserve(floor, meter)?;
            self.routes.restart(floor, dirt, Some(here));
            self.destination = Some(dirt);
        }
        loop {
            if let Some(direction) = self.routes.way_back(floor, here) {
                return Ok(direction);
            }
            self.routes.expand(floor, self.path.end(), meter)?.ok_or(SearchError::BrokenPath)?;
        }
    }

    fn step(
        &mut self,
        command: Command,
        next: State,
        cost: u64,
        meter: &mut Meter<'_, State>,
    ) -> Result<(), Halt> {
        meter.expand(self.path.end())?;
        let bytes = STEP_BYTES + next.heap_bytes();
        meter.reserve_bytes(bytes)?;
        self.path.push(command, next, cost).inspect_err(|_| meter.release_bytes(bytes))?;
        self.bytes += bytes;
        meter.add_generated(1);
        meter.set_stored(self.path.states().len());
        Ok(())
    }
}
