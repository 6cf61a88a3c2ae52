//! The library's behaviour, through its public API. One binary, so that it links once.

mod abilities;
mod best_paths;
mod checker;
mod closures;
mod dominance;
mod driver;
mod exploring;
mod fallible;
mod games;
mod graphs;
mod indices;
mod large_searches;
mod listing_paths;
mod oracle;
mod pareto_front;
#[cfg(feature = "petgraph")]
mod petgraph_adaptors;
#[cfg(feature = "petgraph")]
mod petgraph_bridge;
mod pitfalls;
mod printing;
mod promptness;
mod ranked;
mod reopening;
mod rewards;
mod rounding;
mod searcher;
mod skipping;
mod slips;
mod stopping;
mod strategies;
mod table_files;
mod tables;
#[cfg(feature = "rayon")]
mod threads;
#[cfg(feature = "rayon")]
mod threads_driver;
mod toolkit;
mod undirected_layers;
mod warm_start;
mod weighted_tables;
mod wide_beams;
