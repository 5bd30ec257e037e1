//! The screens, driven by their accessible labels. The harness also fails on a widget that has none.

mod alone;
mod closing;
mod drops;
mod frames;
mod harness;
mod learning;
mod links;
mod lists;
mod looks;
mod narrow;
mod network;
mod sandbox;
mod slips;
mod stories;
mod touch;
mod turns;
