//! What several rows share of the peers.

#[cfg(any(feature = "ecs-peers", feature = "physics-peers"))]
pub mod avx2;
#[cfg(feature = "physics-peers")]
pub mod box2d;
#[cfg(feature = "physics-peers")]
pub mod physics;
#[cfg(feature = "physics-peers")]
pub mod rapier;

/// Seconds in one of Miniflow's ticks.
#[cfg(any(feature = "ecs-peers", feature = "physics-peers", feature = "query-peers"))]
pub const STEP: f32 = 1.0 / 50.0;
