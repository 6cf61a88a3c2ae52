//! Peers that are missing, do not match or panic, and strangers.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::{Barrier, Once};
use std::time::Duration;

use statewalk::CancelToken;
use statewalk::heuristic::Zero;
use statewalk::prelude::*;
use statewalk_cluster::{Cluster, ClusterError, Codec, Job, Peers};

use crate::support::{Number, SECRET, Switches, each_connected, each_rank, job, listen, peers};

fn message<T>(result: Result<T, ClusterError>) -> String {
    result.err().expect("it should fail").to_string()
}

#[track_caller]
fn assert_all_say(messages: &[String], words: &str) {
    assert!(messages.iter().all(|message| message.contains(words)), "{messages:?}");
}

#[test]
fn bad_settings_are_refused_with_their_cause() {
    let refusal = |addresses: &[&str], rank, secret| [message(Peers::new(addresses.to_vec(), rank, secret))];
    assert_all_say(&refusal(&[], 0, SECRET), "1 to 256 peers");
    assert_all_say(&refusal(&["127.0.0.1"], 0, SECRET), "not HOST:PORT");
    assert_all_say(&refusal(&["127.0.0.1:99999"], 0, SECRET), "not HOST:PORT");
    assert_all_say(&refusal(&["127.0.0.1:0", "127.0.0.1:1"], 0, SECRET), "port 0");
    assert_all_say(&refusal(&["127.0.0.1:1", "127.0.0.1:1"], 0, SECRET), "twice");
    assert_all_say(&refusal(&["127.0.0.1:1"], 1, SECRET), "no rank 1");
    assert_all_say(&refusal(&["127.0.0.1:1"], 0, ""), "at least 16 bytes");
    assert_all_say(&refusal(&["127.0.0.1:1"], 0, &SECRET[..15]), "at least 16 bytes");
    assert!(Peers::new(["127.0.0.1:1"], 0, &SECRET[..16]).is_ok());

    let (_taken, address) = listen();
    let settings = peers(&[address], 0);
    assert_all_say(&[message(settings.connect())], "cannot listen");
    assert!(!format!("{settings:?}").contains("secret"));
}

#[test]
fn a_peer_that_never_joins_is_named() {
    for (rank, other) in [(0, 1), (1, 0)] {
        let (mut listeners, addresses): (Vec<_>, Vec<_>) = (0..2).map(|_| listen()).unzip();
        let impatient = peers(&addresses, rank).connect_timeout(Duration::from_millis(50));
        let error = impatient.connect_on(listeners.remove(rank)).unwrap_err();
        assert!(matches!(error, ClusterError::Missing { rank, .. } if rank == other), "{error}");
    }
}

#[test]
fn another_secret_or_list_of_peers_is_refused_on_both_sides() {
    let own_secret = |addresses: &[String], rank| {
        Peers::new(addresses, rank, format!("the secret of rank {rank}"))
            .unwrap()
            .connect_timeout(Duration::from_secs(2))
    };
    assert_all_say(&each_connected(2, own_secret, message), "another secret");

    let (_third, extra) = listen();
    let own_list =
        |addresses: &[String], rank| peers(&[addresses, &vec![extra.clone(); rank]].concat(), rank);
    assert_all_say(&each_connected(2, own_list, message), "peers, not");
}

#[test]
fn strangers_are_dropped_and_end_nothing() {
    let ((first, address), (second, other)) = (listen(), listen());
    let addresses = [address.clone(), other];
    let count =
        |cluster: Result<Cluster, _>| cluster.unwrap().layers(job(Switches(5))).unwrap().found().states();
    std::thread::scope(|scope| {
        let rank_0 = scope.spawn(|| count(peers(&addresses, 0).connect_on(first)));
        let _silent: Vec<_> = (0..150).map(|_| TcpStream::connect(&address).unwrap()).collect();
        drop(TcpStream::connect(&address).unwrap());

        let mut babbler = TcpStream::connect(&address).unwrap();
        babbler.write_all(&[b'x'; 16]).unwrap();
        assert_eq!(babbler.read_to_end(&mut Vec::new()).unwrap(), 16, "it gets the first word and no more");
        let impostor = Peers::new(&addresses, 1, "a guess at the secret").unwrap().connect_on(listen().0);
        assert_all_say(&[message(impostor)], "another secret");

        assert_eq!((count(peers(&addresses, 1).connect_on(second)), rank_0.join().unwrap()), (32, 32));
    });
}

#[test]
fn different_jobs_are_refused_by_all_and_leave_the_cluster_usable() {
    each_rank(3, |cluster| {
        let is_odd_one = cluster.rank() == 2;
        let described = Job::new([u8::from(is_odd_one)], || Switches(4), Number);
        assert_all_say(&[message(cluster.bfs(described))], "another problem");
        assert_all_say(&[message(cluster.bfs(job(Switches(4 + u32::from(is_odd_one)))))], "other states");
        let mixed = if is_odd_one {
            cluster.bfs(job(Switches(4)))
        } else {
            cluster.astar(job(Switches(4)), Zero::new())
        };
        assert_all_say(&[message(mixed)], "another kind of search");
        assert_eq!(cluster.bfs(job(Switches(4))).unwrap().cost(), Some(4));
    });
}

#[test]
fn a_codec_that_loses_states_is_an_error() {
    struct LowByte;

    impl Codec<Switches> for LowByte {
        fn encode(&self, _: &Switches, &state: &u64, out: &mut Vec<u8>) {
            out.push(state as u8);
        }

        fn decode(&self, _: &Switches, bytes: &[u8]) -> Option<u64> {
            Some(bytes[0].into())
        }
    }

    let errors = each_rank(2, |cluster| cluster.layers(Job::new("", || Switches(10), LowByte)).unwrap_err());
    assert_eq!(errors, [ClusterError::Codec, ClusterError::Codec]);
}

#[test]
fn a_message_above_the_limit_is_an_error_on_all() {
    struct Bulky;

    impl Codec<Switches> for Bulky {
        fn encode(&self, _: &Switches, &state: &u64, out: &mut Vec<u8>) {
            out.extend(vec![state as u8; if state == 1 { (64 << 20) + 1 } else { 1 }]);
        }

        fn decode(&self, _: &Switches, bytes: &[u8]) -> Option<u64> {
            Some(bytes[0].into())
        }
    }

    let messages = each_rank(2, |cluster| message(cluster.bfs(Job::new("", || Switches(1), Bulky))));
    assert!(messages.iter().any(|message| message.contains("above the limit of 64 MiB")), "{messages:?}");
}

#[test]
fn a_panic_on_one_rank_is_an_error_on_all() {
    each_rank(3, |cluster| {
        let panics = cluster.rank() == 1;
        let fail = |message: &'static str| std::panic::resume_unwind(Box::new(message));
        let factory = || if panics { fail("no problem") } else { Switches(12) };
        assert_eq!(message(cluster.bfs(Job::new("", factory, Number))), "rank 1 panicked: no problem");

        let estimate = |_: &Switches, on: &u64| {
            if panics && on.count_ones() == 6 { fail("midway").0 } else { u32::zero() }
        };
        assert_eq!(message(cluster.astar(job(Switches(12)), estimate)), "rank 1 panicked: midway");
    });
}

/// Rank 1 is silent, in the midst of the search or before it, until rank 0 has its outcome.
#[test]
fn a_silent_peer_outlasts_neither_a_time_limit_nor_cancelling_and_can_catch_up() {
    for (reason, is_silent_at_once) in [(StopReason::Time, false), (StopReason::Cancelled, true)] {
        let (token, has_outcome) = (CancelToken::new(), Barrier::new(2));
        let limits = match reason {
            StopReason::Time => Limits::new().time(Duration::from_millis(50)),
            _ => Limits::new().cancel_token(&token),
        };
        each_rank(2, |cluster| {
            let (rank, silence) = (cluster.rank(), Once::new());
            let fall_silent = || {
                silence.call_once(|| {
                    token.cancel();
                    has_outcome.wait();
                });
            };
            if rank == 1 && is_silent_at_once {
                fall_silent();
            }
            let estimate = |_: &Switches, _: &u64| {
                if rank == 1 {
                    fall_silent();
                }
                0
            };
            let limits = if rank == 0 { limits.clone() } else { Limits::new() };
            assert_eq!(
                cluster.astar(job(Switches(60)).limits(limits), estimate).unwrap().stop_reason(),
                Some(reason)
            );
            fall_silent();
            assert_eq!(cluster.bfs(job(Switches(4))).unwrap().cost(), Some(4));
        });
    }
}

#[test]
fn a_peer_that_leaves_is_lost_for_good() {
    each_rank(2, |cluster| {
        for _ in 0..2 * (1 - cluster.rank()) {
            assert!(matches!(cluster.bfs(job(Switches(4))), Err(ClusterError::Lost { rank: 1, .. })));
        }
    });
}
