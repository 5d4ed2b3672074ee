//! Where a monkey walks, and how it gets there.

use crate::world::maps::{PLAYER_NAME, TRIGGER};
use crate::{Data, Entity, Game, Name, Rng, Vec2, World};
use alloc::{collections::BTreeMap, vec::Vec};

/// Pixels from a waypoint at which it counts as reached, for someone who moves slowly.
const CLOSE: f32 = 1.0;
/// Pixels between two bodies at which one is taken to be in reach of the other.
const REACH: f32 = 10.0;
/// Ticks of getting no closer, after which the way counts as blocked.
const PATIENCE: u32 = 25;
/// Ticks spent at the goal, pressing on and using it.
const STAY: u32 = 10;
/// How many entities without an `interact` hook are weighed, so that a swarm costs little.
const MOST_BYSTANDERS: usize = 32;

/// How often each goal was chosen, by a hash of its scene and of what it is.
#[derive(Clone, Default)]
pub(super) struct Errands(BTreeMap<u64, u32>);

/// A walk to a point or an entity.
#[derive(Clone)]
pub(super) struct Errand {
    player: Entity,
    goal: Entity,
    /// The waypoints that are left, the next one last.
    path: Vec<Vec2>,
    /// The least distance to the next waypoint so far, and the ticks since.
    nearest: (f32, u32),
    /// Ticks spent at the goal.
    stayed: u32,
    /// How often the way is found anew to a goal that has moved.
    chases: u32,
}

pub(super) enum Progress {
    Walk(Vec2),
    /// Face this way and interact.
    Use(Vec2),
    Done,
    Stuck,
}

impl Errands {
    /// One of the goals that were chosen least, if there is a way to it.
    pub(super) fn choose<G: Game>(&mut self, world: &World<G>, rng: &mut Rng) -> Option<Errand> {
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
        let mut bystanders = 0;
        for (me, is_interactive) in world.actors().filter(|(me, _)| me.entity() != player.entity())
        {
            bystanders += usize::from(!is_interactive);
            if is_interactive || bystanders <= MOST_BYSTANDERS {
                let weight = if is_interactive { 1.0 } else { 0.4 };
                weigh((me.table.index(), me.row).state_hash(), weight, me.position(), me.entity());
            }
        }
        let (_, key, point, goal) = best?;
        *self.0.entry(key).or_default() += 1;
        let (path, nearest) = (Vec::new(), (f32::MAX, 0));
        let mut errand =
            Errand { player: player.entity(), goal, path, nearest, stayed: 0, chases: 3 };
        errand.find_way(world, point).then_some(errand)
    }
}

impl Errand {
    fn find_way<G: Game>(&mut self, world: &World<G>, to: Vec2) -> bool {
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
                let way = gap * if is_beside { Vec2::RIGHT } else { Vec2::DOWN };
                return match self.stayed {
                    ..STAY => Progress::Walk(way),
                    STAY => Progress::Use(way),
                    _ => Progress::Done,
                };
            }
            if self.path.is_empty() && self.chases > 0 {
                self.chases -= 1;
                self.find_way(world, goal.position());
            }
        }
        let Some(next) = self.path.last() else { return Progress::Done };
        // Someone fast would step back and forth over a point for ever.
        let close = CLOSE.max(0.75 * player.velocity().length() * world.time().delta());
        let part = |gap: f32| if gap.abs() > close { gap } else { 0.0 };
        let way = Vec2::new(part(next.x - here.x), part(next.y - here.y));
        let distance = way.length();
        self.nearest = match self.nearest {
            _ if way == Vec2::ZERO => {
                self.path.pop();
                (f32::MAX, 0)
            }
            (nearest, _) if distance < nearest - 0.1 => (distance, 0),
            (_, PATIENCE..) => return Progress::Stuck,
            (nearest, ticks) => (nearest, ticks + 1),
        };
        Progress::Walk(way)
    }
}
