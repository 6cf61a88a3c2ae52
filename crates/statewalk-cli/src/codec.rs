//! Each puzzle's states as bytes, for a cluster.

use statewalk_cluster::Codec;
use statewalk_puzzles::grid::{Grid, Point};
use statewalk_puzzles::robot::{self, Robot};
use statewalk_puzzles::snake::{Pose, Snake};
use statewalk_puzzles::tiles::{Packing, Position, Tiles};

pub(crate) struct Bytes;

impl Codec<Snake> for Bytes {
    fn encode(&self, _: &Snake, pose: &Pose, out: &mut Vec<u8>) {
        out.extend(pose.to_bits().to_le_bytes());
    }

    fn decode(&self, _: &Snake, bytes: &[u8]) -> Option<Pose> {
        Some(Pose::from_bits(u32::from_le_bytes(bytes.try_into().ok()?)))
    }
}

impl Codec<Robot> for Bytes {
    fn encode(&self, robot: &Robot, state: &robot::State, out: &mut Vec<u8>) {
        robot.encode_state(state, out);
    }

    fn decode(&self, robot: &Robot, bytes: &[u8]) -> Option<robot::State> {
        robot.decode_state(bytes)
    }
}

impl<W: Packing> Codec<Tiles<W>> for Bytes {
    fn encode(&self, _: &Tiles<W>, position: &Position<W>, out: &mut Vec<u8>) {
        out.extend_from_slice(&position.to_bits().to_le_bytes()[..size_of::<W>()]);
    }

    fn decode(&self, _: &Tiles<W>, bytes: &[u8]) -> Option<Position<W>> {
        let mut widened = [0; 16];
        widened[..size_of::<W>()].copy_from_slice(bytes.get(..size_of::<W>())?);
        Some(Position::from_bits(u128::from_le_bytes(widened)))
    }
}

impl Codec<Grid> for Bytes {
    fn encode(&self, _: &Grid, point: &Point, out: &mut Vec<u8>) {
        out.extend(point.to_bits().to_le_bytes());
    }

    fn decode(&self, _: &Grid, bytes: &[u8]) -> Option<Point> {
        Some(Point::from_bits(u64::from_le_bytes(bytes.try_into().ok()?)))
    }
}
