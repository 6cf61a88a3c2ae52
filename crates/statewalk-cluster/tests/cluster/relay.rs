//! Two processes with a relay between them, which reads or alters their traffic.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::Duration;

use statewalk_cluster::{ClusterError, Codec, Job};

use crate::support::{Switches, listen, peers};

/// The bytes of the handshake from rank 1, the caller, and from rank 0.
const HANDSHAKE: [usize; 2] = [116, 100];
const MARK: &[u8] = b"a state follows";

struct Marked;

impl Codec<Switches> for Marked {
    fn encode(&self, _: &Switches, &state: &u64, out: &mut Vec<u8>) {
        out.extend([MARK, &[state as u8]].concat());
    }

    fn decode(&self, _: &Switches, bytes: &[u8]) -> Option<u64> {
        bytes.last().map(|&state| state.into())
    }
}

/// Passes on all that comes, with the byte at `flipped` altered, and returns it.
fn forward(mut from: &TcpStream, mut to: &TcpStream, flipped: Option<usize>) -> Vec<u8> {
    let (mut seen, mut chunk) = (Vec::new(), [0; 4096]);
    while let Ok(count @ 1..) = from.read(&mut chunk) {
        let start = seen.len();
        seen.extend(&chunk[..count]);
        if let Some(at) = flipped.filter(|at| (start..seen.len()).contains(at)) {
            seen[at] ^= 1;
        }
        let _ = to.write_all(&seen[start..]);
    }
    let _ = to.shutdown(Shutdown::Write);
    seen
}

type Answer = Result<Option<u32>, ClusterError>;

/// Each rank's answer, and the traffic that it was sent. `flipped` is the receiver's rank and a place in its traffic.
fn relayed(flipped: Option<(usize, usize)>) -> [(Answer, Vec<u8>); 2] {
    let [(first, behind), (second, other), (relay, address)] = [(); 3].map(|()| listen());
    let patience = if flipped.is_some_and(|(rank, at)| at < HANDSHAKE[rank]) { 1 } else { 30 };
    let addresses = [address, other];
    let search = |rank, listener| {
        let mut cluster =
            peers(&addresses, rank).connect_timeout(Duration::from_secs(patience)).connect_on(listener)?;
        Ok(cluster.bfs(Job::new("", || Switches(6), Marked))?.cost())
    };
    let flipped = |receiver| flipped.filter(|&(rank, _)| rank == receiver).map(|(_, at)| at);
    std::thread::scope(|scope| {
        let ranks = [scope.spawn(|| search(0, first)), scope.spawn(|| search(1, second))];
        let (caller, listener) = (relay.accept().unwrap().0, TcpStream::connect(behind).unwrap());
        [&caller, &listener].iter().for_each(|stream| stream.set_nodelay(true).unwrap());
        let mut traffic = std::thread::scope(|scope| {
            let back = scope.spawn(|| forward(&listener, &caller, flipped(1)));
            [forward(&caller, &listener, flipped(0)), back.join().unwrap()].into_iter()
        });
        ranks.map(|rank| (rank.join().unwrap(), traffic.next().unwrap()))
    })
}

#[test]
fn a_relay_reads_no_state() {
    for (answer, traffic) in relayed(None) {
        assert_eq!(answer, Ok(Some(6)));
        assert!(traffic.len() > 32 * MARK.len() && !traffic.windows(MARK.len()).any(|bytes| bytes == MARK));
    }
}

#[test]
fn a_flipped_byte_in_a_length_a_tag_or_a_message_is_an_error_that_says_so() {
    for rank in 0..2 {
        for offset in [0, 1, 2, 17, 18, 50, 500, 2000] {
            let results = relayed(Some((rank, HANDSHAKE[rank] + offset)));
            assert!(
                matches!(results[rank].0, Err(ClusterError::Altered { .. })),
                "{offset}: {:?}",
                results[rank].0
            );
            assert!(
                matches!(results[1 - rank].0, Err(ClusterError::Lost { .. })),
                "{offset}: {:?}",
                results[1 - rank].0
            );
        }
    }
}

#[test]
fn a_flipped_byte_in_any_message_of_the_handshake_leaves_no_cluster() {
    std::thread::scope(|scope| {
        for flipped in [(0, 3), (0, 20), (0, 60), (0, 115), (1, 15), (1, 20), (1, 99)] {
            scope
                .spawn(move || assert!(relayed(Some(flipped)).iter().all(|it| it.0.is_err()), "{flipped:?}"));
        }
    });
}

#[test]
fn a_replayed_connection_is_a_stranger() {
    let ([(_, recording), _], (listener, address)) = (relayed(None), listen());
    let mut replay = TcpStream::connect(&address).unwrap();
    replay.write_all(&recording[..HANDSHAKE[0]]).unwrap();
    let impatient = peers(&[address, listen().1], 0).connect_timeout(Duration::from_secs(1));
    assert!(impatient.connect_on(listener).unwrap_err().to_string().contains("turned away"));
}
