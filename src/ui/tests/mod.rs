//! The screens, driven by their accessible labels. The harness also fails on a widget that has none.

mod alone;
mod closing;
mod harness;
mod learning;
mod looks;
mod narrow;
mod network;
mod sandbox;
mod slips;
mod stories;
mod turns;
