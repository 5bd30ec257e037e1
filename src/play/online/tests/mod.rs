//! Matches between runners that talk through a simulated network, on a fake clock.

mod breaks;
mod drops;
mod fouls;
mod limits;
mod results;
mod sequels;
mod stories;
mod tricks;
mod turns;
mod world;
