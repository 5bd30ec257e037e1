//! Matches between runners that talk through a simulated network, on a fake clock.

mod breaks;
mod fouls;
mod stories;
mod world;
