//! Where a monkey walks, and how it gets there.

use crate::world::maps::{PLAYER_NAME, TRIGGER};
use crate::{Data, Entity, Game, Name, Rng, Vec2, World};
use alloc::{collections::BTreeMap, vec::Vec};

/// Pixels from a waypoint at which it counts as reached, for someone who moves slowly.
const WAYPOINT_RADIUS: f32 = 1.0;
/// Pixels between two bodies at which one is taken to be in reach of the other.
const REACH: f32 = 10.0;
/// Ticks of getting no closer, after which the way counts as blocked.
const STUCK_TICKS: u32 = 25;
/// Ticks spent at the goal, pressing on and using it.
const TICKS_AT_GOAL: u32 = 10;
/// How many entities without an `interact` hook are weighed, so that a swarm costs little.
const MAX_PASSIVE_GOALS: usize = 32;

/// How often each goal was chosen, by a hash of its scene and of what it is.
#[derive(Clone, Default)]
pub(super) struct GoalCounts(BTreeMap<u64, u32>);

/// A walk to a point or an entity.
#[derive(Clone)]
pub(super) struct Trip {
    player: Entity,
    goal: Entity,
    /// The waypoints that are left, the next one last.
    path: Vec<Vec2>,
    /// The least distance to the next waypoint so far, and the ticks since.
    nearest: (f32, u32),
    /// Ticks spent at the goal.
    stayed: u32,
    /// How often the way is found anew to a goal that has moved.
    repaths_left: u32,
}

pub(super) enum Progress {
    Walk(Vec2),
    /// Face this way and interact.
    Use(Vec2),
    Done,
    Stuck,
}

impl GoalCounts {
    /// One of the goals that were chosen least, if there is a way to it.
    pub(super) fn choose<G: Game>(&mut self, world: &World<G>, rng: &mut Rng) -> Option<Trip> {
        let player = world.find(PLAYER_NAME)?.0;
        let scene = Name::from(world.scene_name()).state_hash();
        let mut best: Option<(f32, u64, Vec2, Entity)> = None;
        let mut weigh = |id: u64, weight: f32, point: Vec2, entity: Entity| {
            let key = (scene, id).state_hash();
            let tries = self.0.get(&key).copied().unwrap_or(0) as f32;
            let score = weight * rng.range(0.2..1.0) / (1.0 + tries);
            if best.is_none_or(|(best, ..)| score > best) {
                best = Some((score, key, point, entity));
            }
        };
        if let Some(level) = world.level() {
            for (layer, object) in level.objects().filter(|(_, it)| it.class == TRIGGER) {
                weigh(
                    object.id.into(),
                    1.0,
                    level.object_bounds(layer, object).center(),
                    Entity::NONE,
                );
            }
        }
        let mut passive_goals = 0;
        for (me, is_interactive) in world.actors().filter(|(me, _)| me.entity() != player.entity())
        {
            passive_goals += usize::from(!is_interactive);
            if is_interactive || passive_goals <= MAX_PASSIVE_GOALS {
                let weight = if is_interactive { 1.0 } else { 0.4 };
                weigh((me.table.index(), me.row).state_hash(), weight, me.position(), me.entity());
            }
        }
        let (_, key, point, goal) = best?;
        *self.0.entry(key).or_default() += 1;
        let (path, nearest) = (Vec::new(), (f32::MAX, 0));
        let mut trip =
            Trip { player: player.entity(), goal, path, nearest, stayed: 0, repaths_left: 3 };
        trip.find_path(world, point).then_some(trip)
    }
}

impl Trip {
    fn find_path<G: Game>(&mut self, world: &World<G>, to: Vec2) -> bool {
        let Some(player) = world.body(self.player).map(|it| it.0) else { return false };
        let is_found =
            world.space().find_path(player.body(), player.position(), to, &mut self.path);
        self.path.reverse();
        is_found
    }

    pub(super) fn follow<G: Game>(&mut self, world: &World<G>) -> Progress {
        let Some(player) = world.body(self.player) else { return Progress::Done };
        let (here, goal) = (player.position(), world.body(self.goal));
        if let Some(goal) = goal {
            let gap = goal.position() - here;
            let is_near = goal.bounds().grow(REACH).intersects(player.bounds());
            if is_near || (self.path.is_empty() && gap.length() < 3.0 * REACH) {
                self.stayed += 1;
                let is_beside = gap.x.abs() > gap.y.abs();
                let direction = gap * if is_beside { Vec2::RIGHT } else { Vec2::DOWN };
                return match self.stayed {
                    ..TICKS_AT_GOAL => Progress::Walk(direction),
                    TICKS_AT_GOAL => Progress::Use(direction),
                    _ => Progress::Done,
                };
            }
            if self.path.is_empty() && self.repaths_left > 0 {
                self.repaths_left -= 1;
                self.find_path(world, goal.position());
            }
        }
        let Some(next) = self.path.last() else { return Progress::Done };
        // Someone fast would step back and forth over a point for ever.
        let close = WAYPOINT_RADIUS.max(0.75 * player.velocity().length() * world.time().delta());
        let part = |gap: f32| if gap.abs() > close { gap } else { 0.0 };
        let direction = Vec2::new(part(next.x - here.x), part(next.y - here.y));
        let distance = direction.length();
        self.nearest = match self.nearest {
            _ if direction == Vec2::ZERO => {
                self.path.pop();
                (f32::MAX, 0)
            }
            (nearest, _) if distance < nearest - 0.1 => (distance, 0),
            (_, STUCK_TICKS..) => return Progress::Stuck,
            (nearest, ticks) => (nearest, ticks + 1),
        };
        Progress::Walk(direction)
    }
}
